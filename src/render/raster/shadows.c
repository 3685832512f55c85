#include "render/raster/shadows.h"

GpuResource *shadows_draw(ShadowsPass *pass, const PassContext *context, const Geometry *geometry,
                          Culler *culler)
{
    const FrameShadows *shadows = &context->frame->shadows;
    if (!shadows->views.count) {
        return NULL;
    }
    const GpuTextureDesc desc = {.label = "shadow atlas",
                                 .width = shadows->atlas_width,
                                 .height = shadows->atlas_height,
                                 .format = GPU_DEPTH};
    GpuResource *atlas = pass_texture(context, &pass->atlas, &desc);
    gpu_clear(context->gpu, atlas, NULL);
    for (size_t i = 0; i < shadows->views.count; i++) {
        const ShadowView *shadow = &shadows->views.items[i];
        const GpuRect tile = {.x = (int32_t)shadow->x,
                              .y = (int32_t)shadow->y,
                              .width = (int32_t)shadow->side,
                              .height = (int32_t)shadow->side};
        MeshPass meshes = mesh_pass_begin(context, MESHES_FOR_SHADOW, &shadow->view, geometry);
        meshes.target = (GpuTarget){.depth = atlas, .viewport = tile, .scissor = tile};
        cull_draw_list(culler, &meshes, &shadow->casters);
    }
    return atlas;
}
