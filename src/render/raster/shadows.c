#include "render/raster/shadows.h"

#include "render/raster/sections.h"

static GpuRect tile_of(const ShadowView *shadow)
{
    return (GpuRect){.x = (int32_t)shadow->x,
                     .y = (int32_t)shadow->y,
                     .width = (int32_t)shadow->side,
                     .height = (int32_t)shadow->side};
}

static GpuRect backs_of(const ShadowView *shadow)
{
    GpuRect rect = tile_of(shadow);
    rect.y += (int32_t)shadow->backs_offset;
    return rect;
}

static GpuTarget target_in(GpuResource *atlas, GpuRect rect)
{
    return (GpuTarget){.depth = atlas, .viewport = rect, .scissor = rect};
}

static bool is_kept(const uint64_t *kept_keys, const ShadowView *shadow)
{
    return shadow->key != NEVER_KEPT && kept_keys[shadow->tile] == shadow->key;
}

/* One clear of the whole is far quicker than one for each tile. */
static void clear_what_changed(Gpu *gpu, GpuResource *atlas, const uint64_t *kept_keys,
                               const FrameShadows *shadows)
{
    bool keeps_any = false;
    for (size_t i = 0; i < shadows->views.count; i++) {
        keeps_any = keeps_any || is_kept(kept_keys, &shadows->views.items[i]);
    }
    if (!keeps_any) {
        gpu_clear(gpu, atlas, NULL);
        return;
    }
    for (size_t i = 0; i < shadows->views.count; i++) {
        const ShadowView *shadow = &shadows->views.items[i];
        if (is_kept(kept_keys, shadow)) {
            continue;
        }
        gpu_clear_depth_in(gpu, atlas, tile_of(shadow));
        if (shadow->backs_offset > 0) {
            gpu_clear_depth_in(gpu, atlas, backs_of(shadow));
        }
    }
}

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
    clear_what_changed(context->gpu, atlas, pass->keys, shadows);

    /* A tile that this frame lacks is forgotten, since another may have been drawn over it. */
    uint64_t keys[MAX_SHADOW_TILES] = {0};
    for (size_t i = 0; i < shadows->views.count; i++) {
        const ShadowView *shadow = &shadows->views.items[i];
        keys[shadow->tile] = shadow->key;
        if (is_kept(pass->keys, shadow)) {
            continue;
        }
        MeshPass fronts = mesh_pass_begin(context, MESHES_FOR_SHADOW, &shadow->view, geometry);
        fronts.target = target_in(atlas, tile_of(shadow));
        sections_draw_occluded(culler, &fronts, &shadow->casters, &pass->occlusions[shadow->tile]);
        if (shadow->backs_offset > 0) {
            MeshPass backs = mesh_pass_begin(context, MESHES_FOR_BACKS, &shadow->view, geometry);
            backs.target = target_in(atlas, backs_of(shadow));
            sections_draw(culler, &backs, &shadow->casters);
        }
    }
    /* After a pipeline has failed, some casters are missing. */
    if (pipelines_have_failed(context->pipelines)) {
        memset(keys, 0, sizeof keys);
    }
    memcpy(pass->keys, keys, sizeof keys);
    return atlas;
}
