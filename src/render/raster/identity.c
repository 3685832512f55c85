#include "render/raster/identity.h"

#include <assert.h>

static_assert(sizeof(struct Identity) == sizeof(uint4), "it is one texel");

static GpuTarget clear_target(IdentityPass *pass, const PassContext *context, GpuRect area)
{
    GpuTarget target = {.viewport = viewport_from(&context->frame->camera.view, area.x, area.y)};
    GpuTextureDesc desc = {.label = "identity",
                           .width = (uint32_t)area.width,
                           .height = (uint32_t)area.height,
                           .format = GPU_RGBA32U};
    target.color = pass_texture(context, &pass->identities, &desc);
    desc.format = GPU_DEPTH;
    target.depth = pass_texture(context, &pass->depth, &desc);
    gpu_clear(context->gpu, target.color, NULL);
    gpu_clear(context->gpu, target.depth, NULL);
    return target;
}

GpuResource *identity_draw(IdentityPass *pass, const PassContext *context, const Geometry *geometry,
                           Culler *culler, GpuRect area)
{
    const FrameData *frame = context->frame;
    MeshPass meshes = mesh_pass_begin(context, MESHES_FOR_IDENTITY, &frame->camera, geometry);
    meshes.target = clear_target(pass, context, area);
    meshes.state.format = GPU_RGBA32U;
    for (size_t i = 0; i < frame->visible.count; i++) {
        const DrawItem *item = &frame->visible.items[i];
        const struct IdentityConstants constants = {
            .batch = (uint32_t)(item->batch - frame->scenery->batches)};
        meshes.bindings.constants[CONSTANTS_INSPECT] = PASS_CONSTANTS(context, constants);
        cull_draw_item(culler, &meshes, item);
    }
    return meshes.target.color;
}
