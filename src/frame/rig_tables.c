/* Tells the GPU where each part finds its pose, and each mesh that bends its rig. */
#include "frame/framing.h"

#include <assert.h>

static_assert(sizeof(struct PosedPart) == POSED_PART_ROWS * sizeof(uint4), "it is whole rows");

typedef struct Rigger {
    RigTables tables;
    Arena arena;
    Map first_rows; /* By binding. */
} Rigger;

static uint32_t first_row_of(Rigger *rigger, const Binding *binding)
{
    uint32_t *first = map_get(&rigger->first_rows, hash_pointer(binding));
    if (!first) {
        RigTables *tables = &rigger->tables;
        first = ARENA_NEW(&rigger->arena, uint32_t, 1);
        *first = tables->row_count;
        map_put(&rigger->first_rows, hash_pointer(binding), first);
        ARRAY_PUSH(tables->bindings, binding);
        tables->row_count += (uint32_t)binding->rows.count;
        tables->key = HASH_VALUE(tables->key, binding->shared.key);
    }
    return *first;
}

static uint32_t slot_of(const struct ActorRow *actor, uint32_t output)
{
    return output == NO_SLOT ? NO_SLOT : actor->first_slots.raw[STEP_OUTPUTS] + output;
}

static struct PosedPart describe_part(Rigger *rigger, const MotionTables *motion, const Part *part)
{
    struct PosedPart row = {.side = part->side,
                            .bone = NO_SLOT,
                            .first_joint = NO_SLOT,
                            .first_weight = NO_SLOT,
                            .box = NO_SLOT};
    if (!part->actor) {
        return row;
    }
    const struct ActorRow *actor = &motion->actors.items[part->actor->index];
    row.first_entity = part->actor->placement->first;
    if (part->actor->pose_count > 1) {
        row.stride = actor->counts.raw[STEP_OUTPUTS];
        row.box_stride = actor->counts.raw[STEP_BOXES];
    }
    row.bone = slot_of(actor, part->bone);
    const Bend *bend = part->bend;
    if (bend) {
        row.first_joint = slot_of(actor, bend->first_joint);
        row.first_weight = slot_of(actor, bend->first_weight);
        row.first_rig_row = first_row_of(rigger, bend->binding);
        row.influence_rows = bend->binding->influence_rows;
    }
    if (bend_is_skinned(bend)) {
        row.box = actor->first_slots.raw[STEP_BOXES] + bend->skinned_index;
    }
    return row;
}

static bool any_batch_is_posed(const Stage *stage)
{
    for (size_t i = 0; i < stage->batches.count; i++) {
        if (stage->batches.items[i].is_posed) {
            return true;
        }
    }
    return false;
}

RigTables rig_tables_make(const Stage *stage, const MotionTables *motion)
{
    Rigger rigger = {0};
    const size_t count = any_batch_is_posed(stage) ? stage->parts.count : 0;
    for (size_t i = 0; i < count; i++) {
        const struct PosedPart row = describe_part(&rigger, motion, &stage->parts.items[i]);
        ARRAY_PUSH(rigger.tables.parts, row);
    }
    map_release(&rigger.first_rows);
    arena_release(&rigger.arena);
    return rigger.tables;
}
