#include "render/raster/sky.h"

void sky_draw(const PassContext *context, const Lighting *lighting, const SceneTarget *target)
{
    if (!context->frame->shows_sky) {
        return;
    }
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    lighting_bind(lighting, &bindings);
    ScreenDraw draw = {.pixel.program = PROGRAM_SKY,
                       .target = target->images,
                       .state = target->state,
                       .bindings = &bindings};
    draw.pixel.features = context->frame->lights.constants.sky_blur > 0 ? FEATURE_SKY : 0;
    draw.state.depth = GPU_DEPTH_TEST;
    pass_draw_screen(context, &draw);
}
