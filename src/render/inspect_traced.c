/* Says where a traced pixel's light came from. The fixed frame has said what the pixel shows. */
#include "render/inspect.h"

#include <stdlib.h>

/* A light that is turned away or out of reach is so for both methods. Their shadows differ. */
static void take_shares(const Vec3 *shares, LightShare *light)
{
    const bool could_reach = light->reason == LIGHT_REACHES || light->reason == LIGHT_IN_SHADOW;
    light->diffuse = shares[SHARE_DIFFUSE];
    light->specular = shares[SHARE_SPECULAR];
    light->bounced = shares[SHARE_BOUNCED];

    const Vec3 direct = glms_vec3_add(light->diffuse, light->specular);
    if (vec3_is_zero(direct)) {
        light->reason = could_reach ? LIGHT_IN_SHADOW : light->reason;
        return;
    }
    light->reason = LIGHT_REACHES;
}

static void take_sources(const Inspection *inspection, const TracedPixel *pixel, Probe *probe)
{
    const Vec3 *sources = pixel->sources;
    probe->is_traced = true;
    probe->sky = sources[SOURCE_SKY];
    probe->ambient = sources[SOURCE_AMBIENT];
    probe->emissive = sources[SOURCE_EMISSIVE];
    probe->glow = sources[SOURCE_GLOW];
    probe->fog = sources[SOURCE_FOG];
    probe->transmitted = VEC3(0, 0, 0); /* What shows through is under its own source. */
    probe->openness = 1;
    probe->opacity = pixel->cover;
    probe->linear = VEC3(0, 0, 0);
    for (size_t i = 0; i < tracer_source_count(inspection->context.frame); i++) {
        probe->linear = glms_vec3_add(probe->linear, sources[i]);
    }

    const Scene *scene = &inspection->stage->scene;
    const Vec3 *shares = &sources[SOURCE_LIGHTS];
    for (size_t i = 0; i < scene->lights.count; i++) {
        if (scene->lights.items[i].def->enabled) {
            take_shares(shares, &probe->lights[i]);
            shares += SHARES_OF_LIGHT;
        }
    }
}

bool inspect_traced_light(const Inspection *inspection, uint2 at, Probe *probe, Error *error)
{
    const PassContext *context = &inspection->context;
    TracedPixel pixel = {.at = at, .sources = NEW(Vec3, tracer_source_count(context->frame))};
    const bool ok = tracer_explain(&inspection->passes->tracer, context,
                                   &inspection->drawn->geometry, &pixel, error);
    if (ok) {
        take_sources(inspection, &pixel, probe);
    }
    free(pixel.sources);
    return ok;
}
