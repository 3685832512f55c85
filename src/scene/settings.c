/* A scene's settings as they are at a time. */
#include "scene/scene.h"

#include <math.h>

RenderSettings render_at_time(const Scene *scene, double time)
{
    RenderSettings render = scene->file.render;
    fields_at_time(&render_table, &render, time, scene->raw);
    fields_at_time(&ambient_occlusion_table, &render.ambient_occlusion, time, scene->raw);
    return render;
}

RenderSettings render_at_most(const Scene *scene)
{
    RenderSettings render = scene->file.render;
    fields_at_most(&render_table, &render);
    return render;
}

Environment environment_at_time(const Scene *scene, double time)
{
    Environment environment = scene->file.environment;
    fields_at_time(&environment_table, &environment, time, scene->raw);
    fields_at_time(&gradient_table, &environment.gradient, time, scene->raw);

    Fog *fog = &environment.fog;
    fields_at_time(&fog_table, fog, time, scene->raw);
    if (!GIVEN(fog_table, fog, color)) {
        fog->color = environment.background;
    }
    fog->end = fmaxf(fog->end, nextafterf(fog->start + 1e-9F, INFINITY)); /* Keys may cross. */
    return environment;
}
