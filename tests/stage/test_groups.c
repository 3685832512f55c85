/* Which batches share a draw call, a pool and levels of detail, and which the GPU sorts. */
#include "support/near.h"
#include "support/stages.h"

#include <stdlib.h>

enum { MANY = 300, FEW = 40 };

/* Each entity is `even` or `odd` in turn. Each of those has one %d, for its number. */
static const Stage *load_taking_turns(void **state, int count, const char *even, const char *odd)
{
    Text text = {0};
    text_add(&text, "{'entities': [");
    for (int i = 1; i <= count; i++) {
        const char *entity = i % 2 ? odd : even;
        const char *number = strstr(entity, "%d");
        text_format(&text, "%.*s%d%s%s", (int)(number - entity), entity, i, number + 2,
                    i < count ? "," : "]}");
    }
    const Stage *stage = stages_load(state, text.data);
    text_release(&text);
    return stage;
}

static const Stage *load_each(void **state, int count, const char *entity)
{
    return load_taking_turns(state, count, entity, entity);
}

static uint32_t entity_of_batch(const Stage *stage, size_t batch)
{
    return stage->batches.items[batch].first_range->first_entity;
}

#define SHINY "{'mesh': 'cube', 'material': {'shininess': %d}}"
#define TWO_SIDED "{'mesh': 'cube', 'material': {'shininess': %d, 'double_sided': true}}"

static void many_materials_of_one_mesh_are_one_command(void **state)
{
    const Stage *stage = load_each(state, MANY, SHINY);
    assert_int_equal(stage->groups.count, 1);
    assert_int_equal(stage->commands.count, 1);
    assert_true(stage->groups.items[0].mixes_materials);
}

static void a_few_batches_are_left_to_the_cpu(void **state)
{
    const Stage *stage = load_each(state, FEW, SHINY);
    assert_int_equal(stage->groups.count, FEW);
    assert_int_equal(stage->commands.count, 0);
}

static void a_few_materials_keep_their_own_constants(void **state)
{
    const Stage *stage = load_each(state, FEW,
                                   "{'mesh': 'cube', 'material': {'shininess': %d}, 'grid': "
                                   "{'count': [32, 32, 1], 'spacing': 0.5}}");
    assert_int_equal(stage->groups.count, FEW);
}

static void many_meshes_are_one_call_from_one_pool(void **state)
{
    const Stage *stage = load_each(state, MANY, "{'mesh': {'shape': 'cylinder', 'height': %d}}");
    assert_int_equal(stage->groups.count, 1);
    assert_int_equal(stage->commands.count, MANY);
    assert_int_equal(stage->pools.count, 1);
}

static void a_large_mesh_is_not_sent_again_when_a_small_one_changes(void **state)
{
#define BESIDE_LARGE(height)                                       \
    "{'render': {'lod': false}, 'entities': [{'mesh': 'cube'},"    \
    "{'mesh': {'shape': 'sphere', 'slices': 512, 'stacks': 512}}," \
    "{'mesh': {'shape': 'cylinder', 'height': " height "}}]}"
    const Stage *before = stages_load(state, BESIDE_LARGE("1"));
    const Stage *after = stages_load(state, BESIDE_LARGE("2"));
    assert_int_equal(after->pools.count, 2);
    assert_int_not_equal(after->pools.items[0].key, before->pools.items[0].key);
    assert_int_equal(after->pools.items[1].key, before->pools.items[1].key);
}

static void materials_that_take_turns_are_gathered_when_they_are_many(void **state)
{
    assert_int_equal(load_taking_turns(state, MANY, SHINY, TWO_SIDED)->groups.count, 2);
}

static void the_written_order_is_kept_while_it_takes_few_calls(void **state)
{
    const Stage *stage =
        load_taking_turns(state, MANY, SHINY, "{'mesh': 'sphere', 'material': {'shininess': %d}}");
    for (uint32_t i = 0; i < MANY; i++) {
        assert_int_equal(entity_of_batch(stage, i), i);
    }
}

static void what_ignores_depth_keeps_its_order_however_many_calls_it_takes(void **state)
{
    const Stage *stage = load_taking_turns(
        state, MANY, "{'mesh': 'cube', 'material': {'shininess': %d, 'depth_test': false}}",
        "{'mesh': 'cube', 'material': {'shininess': %d, 'depth_test': false, 'double_sided': "
        "true}}");
    for (uint32_t i = 0; i < MANY; i++) {
        assert_int_equal(entity_of_batch(stage, i), i);
    }
}

/* A sphere of the default size has about 2,200 triangles. */
static void a_mesh_gets_levels_for_its_instances_in_all_materials(void **state)
{
    const char *sphere =
        "{'mesh': 'sphere', 'material': {'shininess': %d}, 'grid': {'count': [3, 1, 1]}}";
    assert_int_equal(load_each(state, FEW, sphere)->batches.items[0].mesh->level_count, 1);
    assert_true(load_each(state, MANY, sphere)->batches.items[0].mesh->level_count > 1);
}

static void in_a_heavy_stage_a_mesh_gets_levels_for_a_few_instances(void **state)
{
    const char *spheres =
        "{'mesh': {'shape': 'sphere', 'radius': %d}, 'grid': {'count': [4, 4, 1]}}";
    assert_int_equal(load_each(state, FEW, spheres)->batches.items[0].mesh->level_count, 1);
    assert_true(load_each(state, 4 * FEW, spheres)->batches.items[0].mesh->level_count > 1);
}

#define BUBBLES(members) \
    "{'mesh': 'cube', 'material': {'opacity': 0.5" members "}, 'grid': {'count': [11, 11, 11]}}"

static void many_blended_instances_are_a_crowd(void **state)
{
    assert_non_null(stages_load(state, "{'entities': [" BUBBLES("") "]}")->crowd);
    assert_non_null(
        stages_load(state, "{'entities': [" BUBBLES(", 'double_sided': true") "]}")->crowd);
}

static void there_is_no_crowd_beside_glass(void **state)
{
    const char *text = "{'entities': [" BUBBLES(
        "") ","
            "{'mesh': 'cube', 'material': {'shading': 'pbr', 'transmission': 1}}]}";
    assert_null(stages_load(state, text)->crowd);
}

static void there_is_no_crowd_beside_many_other_blended_things(void **state)
{
    const char *text = "{'entities': [" BUBBLES("") "," BUBBLES(", 'shading': 'unlit'") "]}";
    assert_null(stages_load(state, text)->crowd);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_materials_of_one_mesh_are_one_command),
        cmocka_unit_test(a_few_batches_are_left_to_the_cpu),
        cmocka_unit_test(a_few_materials_keep_their_own_constants),
        cmocka_unit_test(many_meshes_are_one_call_from_one_pool),
        cmocka_unit_test(a_large_mesh_is_not_sent_again_when_a_small_one_changes),
        cmocka_unit_test(materials_that_take_turns_are_gathered_when_they_are_many),
        cmocka_unit_test(the_written_order_is_kept_while_it_takes_few_calls),
        cmocka_unit_test(what_ignores_depth_keeps_its_order_however_many_calls_it_takes),
        cmocka_unit_test(a_mesh_gets_levels_for_its_instances_in_all_materials),
        cmocka_unit_test(in_a_heavy_stage_a_mesh_gets_levels_for_a_few_instances),
        cmocka_unit_test(many_blended_instances_are_a_crowd),
        cmocka_unit_test(there_is_no_crowd_beside_glass),
        cmocka_unit_test(there_is_no_crowd_beside_many_other_blended_things),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
