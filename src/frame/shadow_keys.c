/* Sums up all that a shadow's depths depend on, so that one that has not changed can be kept. */
#include "frame/framing.h"

uint64_t shadow_hash_casters(const Scenery *scenery)
{
    uint64_t key = HASH_VALUE(scenery_hash_placing(scenery), scenery->shaders->key);
    for (size_t i = 0; i < scenery->batch_count; i++) {
        const Batch *batch = &scenery->batches[i];
        const GpuMaterial *material = batch->material;
        const uint64_t facts[] = {batch->mesh->shared.key, scenery->tables.batches.items[i].flags,
                                  batch->mirrored, batch->moves};
        key = HASH_VALUE(key, facts);
        if (material_cuts_out(material) || material_moves_vertices(material)) {
            key = scenery_hash_material(key, scenery, material);
        }
    }
    return key;
}

bool shadow_casters_move(const ShadowView *shadow)
{
    for (size_t i = 0; i < shadow->casters.count; i++) {
        const Group *group = shadow->casters.items[i].group;
        const Box moving = group->moving_caster_bounds;
        if (!box_is_empty(moving) && (group->unbounded || view_sees(&shadow->view.view, moving))) {
            return true;
        }
    }
    return false;
}

static bool has_user_shader(const ShadowView *shadow)
{
    for (size_t i = 0; i < shadow->casters.count; i++) {
        const GpuMaterial *material = shadow->casters.items[i].group->batches->material;
        if (material->surface.file || material->deform.file) {
            return true;
        }
    }
    return false;
}

uint64_t shadow_key(const FrameData *frame, const ShadowView *shadow)
{
    if (!frame->culls || has_user_shader(shadow)) {
        return NEVER_KEPT;
    }
    const struct ViewConstants *view = &shadow->view.constants;
    const uint32_t place[] = {
        frame->shadows.atlas_width, frame->shadows.atlas_height, shadow->x, shadow->y, shadow->side,
        shadow->backs_offset};
    uint64_t key = HASH_VALUE(HASH_VALUE(frame->scenery->casters_key, place), frame->lod_error);
    key = HASH_VALUE(HASH_VALUE(key, view->clip_rows), view->eye);
    key = HASH_VALUE(HASH_VALUE(key, shadow->view.region), frame->epoch);
    if (shadow_casters_move(shadow)) {
        key = HASH_VALUE(key, view->spin_time);
        key = HASH_VALUE(HASH_VALUE(key, view->player_offset), view->player_yaw);
        key = HASH_VALUE(key, view->player);
        if (frame->scenery->stage->scene.document.schedule.has_any || frame->scenery->motion.key) {
            const Moment *moment = &frame->moment;
            const double times[] = {moment->time, moment->walk_time, moment->walk_share};
            key = HASH_VALUE(key, times);
        }
    }
    return key;
}
