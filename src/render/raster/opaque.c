#include "render/raster/opaque.h"

#include "render/raster/sections.h"

void opaque_draw(OpaquePass *opaque, const PassContext *context, const Geometry *geometry,
                 const Lighting *lighting, Culler *culler, const SceneTarget *target)
{
    if (context->frame->opaque.count) {
        MeshPass pass = mesh_pass_for_picture(context, geometry, lighting, target);
        sections_draw_occluded(culler, &pass, &context->frame->opaque, &opaque->occlusion);
    }
}

static bool has_glass(const DrawList *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (material_is_glass(list->items[i].group->batches->material)) {
            return true;
        }
    }
    return false;
}

void opaque_draw_on_top(const PassContext *context, const Geometry *geometry,
                        const Lighting *lighting, Culler *culler, BackdropsPass *backdrops,
                        const SceneTarget *target)
{
    const DrawList *list = &context->frame->on_top;
    if (!list->count) {
        return;
    }
    MeshPass pass = mesh_pass_for_picture(context, geometry, lighting, target);
    if (has_glass(list)) {
        backdrops_copy(backdrops, context, target, BACKDROP_ON_TOP);
        backdrops_bind(backdrops, context, BACKDROP_ON_TOP, &pass.bindings);
    }
    sections_draw(culler, &pass, list);
}
