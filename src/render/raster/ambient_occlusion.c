#include "render/raster/ambient_occlusion.h"

#include "render/raster/sections.h"

static GpuResource *draw_depth(AmbientOcclusionPass *pass, const PassContext *context,
                               const Geometry *geometry, Culler *culler)
{
    const FrameData *frame = context->frame;
    GpuResource *depth = pass_full_target(context, &pass->depth, "occluders", GPU_DEPTH);
    gpu_clear(context->gpu, depth, NULL);
    if (frame->opaque.count) {
        MeshPass meshes = mesh_pass_begin(context, MESHES_FOR_OPENNESS, &frame->camera, geometry);
        meshes.target.depth = depth;
        sections_draw_occluded(culler, &meshes, &frame->opaque, &pass->hidden);
    }
    return depth;
}

static void run(const PassContext *context, Program program, const GpuBindings *bindings)
{
    const View *view = &context->frame->camera.view;
    pass_dispatch(context, (Variant){.program = program}, bindings,
                  groups_for(view->width, OPENNESS_GROUP_SIDE),
                  groups_for(view->height, OPENNESS_GROUP_SIDE));
}

GpuResource *ambient_occlusion_find(AmbientOcclusionPass *pass, const PassContext *context,
                                    const Geometry *geometry, Culler *culler)
{
    const FrameData *frame = context->frame;
    if (frame->lights.constants.occlusion_radius == 0) {
        return NULL;
    }
    GpuResource *rough = pass_full_image(context, &pass->rough, "rough openness", GPU_R32F);
    GpuResource *smooth = pass_full_image(context, &pass->smooth, "smooth openness", GPU_R32U);
    GpuResource *pairs = pass_full_image(context, &pass->pairs, "openness", GPU_RGBA32U);
    GpuBindings bindings = pass_bindings(context, &frame->camera);
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, frame->openness);
    bindings.resources[SLOT_INPUT] = draw_depth(pass, context, geometry, culler);
    bindings.resources[SLOT_SECOND_INPUT] = rough;
    bindings.writable[WRITABLE_ROUGH_OPENNESS] = rough;
    bindings.resources[SLOT_THIRD_INPUT] = smooth;
    bindings.writable[WRITABLE_SMOOTH_OPENNESS] = smooth;
    bindings.writable[WRITABLE_OPENNESS] = pairs;
    run(context, PROGRAM_HORIZONS, &bindings);
    run(context, PROGRAM_SMOOTH_OPENNESS, &bindings);
    run(context, PROGRAM_PAIR_OPENNESS, &bindings);
    return pairs;
}
