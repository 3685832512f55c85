#include "render/raster/identity.h"

#include "render/raster/sections.h"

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
    sections_draw(culler, &meshes, &frame->visible);
    return meshes.target.color;
}
