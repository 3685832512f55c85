#include "render/raster/patches.h"

#include "render/raster/sections.h"

static MeshPass begin(GpuResource *depth, const PassContext *context, const Geometry *geometry)
{
    MeshPass meshes =
        mesh_pass_begin(context, MESHES_FOR_PATCHES, &context->frame->camera, geometry);
    meshes.target.depth = depth;
    return meshes;
}

GpuResource *patches_draw_opaque(PatchesPass *pass, const PassContext *context,
                                 const Geometry *geometry, Culler *culler)
{
    const FrameData *frame = context->frame;
    if (frame->openness.radius == 0 && frame->shadows.soft_count == 0) {
        return NULL;
    }
    GpuResource *depth = pass_full_target(context, &pass->depth, "patches", GPU_DEPTH);
    gpu_clear(context->gpu, depth, NULL);
    if (frame->opaque.count) {
        MeshPass meshes = begin(depth, context, geometry);
        sections_draw_occluded(culler, &meshes, &frame->opaque, &pass->hidden);
    }
    return depth;
}

void patches_add_sorted(GpuResource *depth, const PassContext *context, const Geometry *geometry,
                        Culler *culler)
{
    const FrameData *frame = context->frame;
    if (frame->shadows.soft_count && frame->sorted.count) {
        MeshPass meshes = begin(depth, context, geometry);
        sections_draw(culler, &meshes, &frame->sorted);
    }
}

void patches_dispatch(const PassContext *context, Program program, const GpuBindings *bindings)
{
    const View *view = &context->frame->camera.view;
    pass_dispatch(context, (Variant){.program = program}, bindings,
                  groups_for(view->width, PIXEL_GROUP_SIDE),
                  groups_for(view->height, PIXEL_GROUP_SIDE));
}
