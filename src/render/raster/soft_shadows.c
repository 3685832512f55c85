#include "render/raster/soft_shadows.h"

#include "render/raster/patches.h"
#include "shared/penumbra.h"

static GpuResource *keep_penumbras(SoftShadowsPass *pass, const PassContext *context)
{
    const FrameData *frame = context->frame;
    const GpuTextureDesc desc = {.label = "penumbras",
                                 .width = frame->camera.view.width,
                                 .height = frame->camera.view.height,
                                 .format = GPU_R32U,
                                 .layer_count = 1 + frame->shadows.soft_count,
                                 .writable = true};
    return pass_texture(context, &pass->penumbras, &desc);
}

static void fill_layer(const PassContext *context, const struct GpuLight *light,
                       GpuBindings *bindings)
{
    const struct LightingConstants alone = {.light_count = 1, .unlisted = {*light}};
    bindings->constants[CONSTANTS_LIGHTING] = PASS_CONSTANTS(context, alone);
    patches_dispatch(context, PROGRAM_PENUMBRA_RAYS, bindings);
    patches_dispatch(context, PROGRAM_PENUMBRA_AVERAGE, bindings);
}

GpuResource *soft_shadows_find(SoftShadowsPass *pass, const PassContext *context,
                               GpuResource *depth, GpuResource *atlas)
{
    const FrameData *frame = context->frame;
    if (frame->shadows.soft_count == 0) {
        return NULL;
    }
    GpuResource *rough = pass_full_image(context, &pass->rough, "rough penumbra", GPU_R32U);
    GpuResource *penumbras = keep_penumbras(pass, context);
    GpuBindings bindings = pass_bindings(context, &frame->camera);
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, frame->shadows.constants);
    bindings.resources[SLOT_INPUT] = depth;
    bindings.resources[SLOT_SHADOWS] = atlas;
    bindings.resources[SLOT_SECOND_INPUT] = rough;
    bindings.writable[WRITABLE_ROUGH_PENUMBRA] = rough;
    bindings.writable[WRITABLE_PENUMBRAS] = penumbras;
    patches_dispatch(context, PROGRAM_PENUMBRA_DEPTHS, &bindings);
    for (size_t i = 0; i < frame->lights.rows.count; i++) {
        const struct GpuLight *light = &frame->lights.rows.items[i];
        if (light->first_shadow >= 0 && light->size > 0) {
            fill_layer(context, light, &bindings);
        }
    }
    return penumbras;
}
