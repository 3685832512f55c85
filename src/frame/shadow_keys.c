/* Sums up all that a shadow's depths depend on, so that one that has not changed can be kept. */
#include "frame/framing.h"

/* What holes or displacement take from a material. A user's shader never gets this far. */
static uint64_t hash_material(uint64_t seed, const Scenery *scenery, const GpuMaterial *material)
{
    uint64_t key = HASH_VALUE(seed, scenery->material_constants[material->index]);
    if (material->keys) {
        key = fields_hash(key, &material_table, &material->values);
    }
    if (scenery->layer_constants[material->index]) {
        key = HASH_VALUE(key, *scenery->layer_constants[material->index]);
    }
    for (MapKind map = 0; map < MAP_COUNT; map++) {
        if (material->maps[map]) {
            key = HASH_VALUE(key, material->maps[map]->shared.key);
            key = HASH_VALUE(key, material->sampling[map]);
        }
    }
    return key;
}

uint64_t shadow_hash_casters(const Scenery *scenery)
{
    const uint64_t whole[] = {scenery->entities->shared.key, scenery->layout_key,
                              scenery->shaders->key, scenery->motion.key};
    uint64_t key = HASH_VALUE(0, whole);
    key = hash_bytes(key, scenery->rigs.parts.items,
                     scenery->rigs.parts.count * sizeof(struct PosedPart));
    key = hash_bytes(key, scenery->parts.items, scenery->parts.count * sizeof(struct Transform));
    for (size_t i = 0; i < scenery->batch_count; i++) {
        const Batch *batch = &scenery->batches[i];
        const GpuMaterial *material = batch->material;
        const uint64_t facts[] = {batch->mesh->shared.key, scenery->tables.batches.items[i].flags,
                                  batch->mirrored, batch->moves};
        key = HASH_VALUE(key, facts);
        if (material_cuts_out(material) || material_moves_vertices(material)) {
            key = hash_material(key, scenery, material);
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
    const uint32_t place[] = {frame->shadows.atlas_width, frame->shadows.atlas_height, shadow->x,
                              shadow->y, shadow->side};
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
