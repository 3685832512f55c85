/* Cuts the ordered batches into groups and sections, as groups.h describes them. */
#include "stage/staging.h"

enum {
    /* With no more batches than this, the CPU culls and draws the small ones sooner than a driver
     * could build the pipelines that cull. */
    MOST_BATCHES_ON_CPU = 256,
    /* A disjoint batch with one in so many of the stage's triangles is a section by itself. */
    SHARE_TO_STAND_ALONE = 4,
    LIKELY_LEVEL_TRIANGLES = 128, /* Of one instance among many. */
    MOST_BESIDE_CROWD = 256,      /* Each other sorted instance cuts a crowd's draw in two. */
};

typedef struct Grouper {
    Stage *stage;
    uint64_t triangle_count;
} Grouper;

static bool is_picked(const Stage *stage, const Batch *batch)
{
    return stage->batches.count > MOST_BATCHES_ON_CPU || batch_is_large(batch);
}

static bool stands_alone(const Grouper *grouper, const Batch *batch)
{
    const bool is_heavy =
        batch_triangle_count(batch) >= grouper->triangle_count / SHARE_TO_STAND_ALONE;
    return batch->disjoint && batch_is_large(batch) && is_heavy &&
           material_queue(batch->material) == QUEUE_OPAQUE;
}

static bool starts_section(const Grouper *grouper, const Batch *batch)
{
    const Stage *stage = grouper->stage;
    if (batch == stage->batches.items) {
        return true;
    }
    const Batch *before = batch - 1;
    return material_queue(before->material) != material_queue(batch->material) ||
           is_picked(stage, before) != is_picked(stage, batch) || stands_alone(grouper, before) ||
           stands_alone(grouper, batch);
}

static void start_section(const Grouper *grouper, const Batch *batch)
{
    Stage *stage = grouper->stage;
    const Section section = {.is_picked = is_picked(stage, batch),
                             .is_disjoint = stands_alone(grouper, batch),
                             .first_instance = batch->first_instance,
                             .first_command = (uint32_t)stage->commands.count,
                             .index = (uint32_t)stage->sections.count};
    ARRAY_PUSH(stage->sections, section);
}

static void start_group(Stage *stage, const Batch *batch)
{
    const Group group = {.batches = batch,
                         .section = (uint32_t)stage->sections.count - 1,
                         .first_command = (uint32_t)stage->commands.count,
                         .bounds = box_empty(),
                         .caster_bounds = box_empty(),
                         .moving_caster_bounds = box_empty()};
    ARRAY_PUSH(stage->groups, group);
}

static void add_to_group(Group *group, const Batch *batch)
{
    group->batch_count++;
    group->instance_count += batch->instance_count;
    group->mixes_materials |= batch->material != group->batches->material;
    group->unbounded |= batch->unbounded || batch->mesh->topology == TOPOLOGY_POINTS;
    group->bounds = box_union(group->bounds, batch->bounds);
    if (batch_casts_shadows(batch)) {
        group->caster_bounds = box_union(group->caster_bounds, batch->bounds);
    }
    if (batch_casts_shadows(batch) && batch->moves) {
        group->moving_caster_bounds = box_union(group->moving_caster_bounds, batch->bounds);
    }
}

static void add_to_section(Section *section, const Batch *batch)
{
    const Mesh *mesh = batch->mesh;
    const uint32_t full = mesh_triangle_count(mesh);
    const bool is_one_of_many = mesh->level_count > 1 && batch->instance_count > 1;
    const uint32_t likely = is_one_of_many ? MIN(full, LIKELY_LEVEL_TRIANGLES) : full;
    section->instance_count += batch->instance_count;
    section->placing_features |= batch_placing_features(batch);
    section->level_count = MAX(section->level_count, mesh->level_count);
    section->triangle_count += batch_triangle_count(batch);
    section->likely_triangle_count += (uint64_t)likely * batch->instance_count;
}

static void add_to_commands(Stage *stage, Section *section, Group *group, const Batch *batch)
{
    const uint32_t level_count = batch->mesh->level_count;
    const bool has_new_mesh = batch == group->batches || batch[-1].mesh != batch->mesh;
    for (uint32_t level = 0; has_new_mesh && level < level_count; level++) {
        ARRAY_PUSH(stage->commands, ((DrawCommand){.batch = batch, .level = level}));
        group->command_count++;
        section->command_count++;
    }
    for (size_t i = stage->commands.count - level_count; i < stage->commands.count; i++) {
        stage->commands.items[i].instance_count += batch->instance_count;
    }
}

static bool can_be_crowd(const Group *group)
{
    const Batch *batch = group->batches;
    const bool has_one_mesh = group->command_count == batch->mesh->level_count;
    return has_one_mesh && group->instance_count >= FEWEST_IN_CROWD &&
           !batch_draws_sides_apart(batch);
}

/* Glass needs the CPU to know what lies behind it. */
static const Group *find_crowd(const Stage *stage)
{
    const Group *crowd = NULL;
    uint32_t others = 0;
    for (size_t i = 0; i < stage->groups.count; i++) {
        const Group *group = &stage->groups.items[i];
        const GpuMaterial *material = group->batches->material;
        if (material_queue(material) != QUEUE_SORTED) {
            continue;
        }
        if (material_is_glass(material)) {
            return NULL;
        }
        if (!crowd && can_be_crowd(group)) {
            crowd = group;
        } else {
            others += group->instance_count;
        }
    }
    return others <= MOST_BESIDE_CROWD ? crowd : NULL;
}

void stage_group_batches(Stage *stage)
{
    Grouper grouper = {.stage = stage};
    for (size_t i = 0; i < stage->batches.count; i++) {
        grouper.triangle_count += batch_triangle_count(&stage->batches.items[i]);
    }
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        const bool is_first = starts_section(&grouper, batch);
        if (is_first) {
            start_section(&grouper, batch);
        }
        Section *section = &stage->sections.items[stage->sections.count - 1];
        if (is_first || !section->is_picked || !batches_share_call(batch - 1, batch)) {
            start_group(stage, batch);
        }
        Group *group = &stage->groups.items[stage->groups.count - 1];
        add_to_group(group, batch);
        add_to_section(section, batch);
        if (section->is_picked) {
            add_to_commands(stage, section, group, batch);
        }
    }
    stage->crowd = find_crowd(stage);
}
