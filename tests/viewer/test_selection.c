/* What is selected among a scene's items. */
#include "viewer/selection.h"

#include "support/near.h"
#include "support/stages.h"

#include <string.h>

static const char shelf[] =
    "{'include': ['other.json'],\n"
    " 'materials': {'clay': {}},\n"
    " 'lights': [{'name': 'lamps', 'type': 'point', 'ring': {'count': 3}}],\n"
    " 'entities': [{'name': 'row', 'mesh': 'cube', 'grid': {'count': [3, 1, 1], 'spacing': 2}},\n"
    "              {'name': 'arm', 'position': [0, 10, 0],\n"
    "               'children': [{'name': 'hand', 'mesh': 'cube', 'position': [1, 0, 0]}]}]}";

static const Stage *load_shelf(void **state)
{
    return stages_load(state, shelf);
}

static Selection selecting(const Stage *stage, const char *path)
{
    Selection selection = {0};
    selection_set_stage(&selection, stage);
    selection_set_path(&selection, path);
    return selection;
}

static bool find_source(const Stage *stage, const char *path, FileLine *out)
{
    Item item;
    assert_true(item_find(stage, path, &item));
    return item_find_source(&item, out);
}

static void an_item_knows_its_line_unless_no_file_writes_it(void **state)
{
    const Stage *stage = load_shelf(state);
    FileLine source;
    assert_true(find_source(stage, "entities.arm", &source));
    assert_string_equal(source.file, "scene.json");
    assert_int_equal(source.line, 5);
    assert_true(find_source(stage, "other.json", &source));
    assert_int_equal(source.line, 1);
    assert_false(find_source(stage, "guides", &source));
}

static void a_selection_lasts_into_the_next_stage(void **state)
{
    Selection selection = selecting(load_shelf(state), "entities.arm");
    const Stage *next = stages_load(state, "{'entities': [{'name': 'arm'}]}");
    selection_set_stage(&selection, next);
    assert_non_null(selection.item);
    assert_ptr_equal(selection.item->placement, next->scene.placements.items[0]);
    selection_release(&selection);
}

static void a_selection_that_the_next_stage_lacks_has_no_item(void **state)
{
    Selection selection = selecting(load_shelf(state), "entities.arm");
    selection_set_stage(&selection, stages_load(state, "{}"));
    assert_null(selection.item);
    assert_int_equal(selection_count(&selection), 0);
    selection_release(&selection);
}

static void a_path_selects_every_copy(void **state)
{
    Selection selection = selecting(load_shelf(state), "entities.row");
    assert_int_equal(chosen_entities(selection.chosen.items).count, 3);
    selection_release(&selection);
}

static void shift_adds_to_the_selection_and_then_takes_away(void **state)
{
    Selection selection = selecting(load_shelf(state), "entities.row");
    selection_choose(&selection, "entities.arm", CHOOSE_ALSO);
    assert_int_equal(selection_count(&selection), 2);
    assert_string_equal(selection.item->name, "arm");
    selection_choose(&selection, "entities.arm", CHOOSE_ALSO);
    assert_int_equal(selection_count(&selection), 1);
    assert_string_equal(selection.item->name, "row");
    selection_release(&selection);
}

static void the_name_of_a_copy_selects_that_one(void **state)
{
    Selection selection = selecting(load_shelf(state), "render");
    assert_false(selection_set_copy_name(&selection, "row"));
    assert_false(selection_set_copy_name(&selection, "row[3,0,0]"));
    assert_true(selection_set_copy_name(&selection, "row[2,0,0]"));
    assert_string_equal(selection.item->name, "row");

    /* Three cubes of side 1 stand 2 apart about the origin. */
    const Box box = selection_bounds(&selection, &(Moment){0});
    assert_near3(box.low.raw, 1.5, -0.5, -0.5, 1e-5);
    assert_near3(box.high.raw, 2.5, 0.5, 0.5, 1e-5);
    selection_release(&selection);
}

static void the_bounds_of_an_entity_hold_its_children(void **state)
{
    Selection selection = selecting(load_shelf(state), "entities.arm");
    const Box box = selection_bounds(&selection, &(Moment){0});
    assert_near3(box.low.raw, 0.5, 9.5, -0.5, 1e-5);
    assert_near3(box.high.raw, 1.5, 10.5, 0.5, 1e-5);
    selection_release(&selection);
}

static void a_probe_selects_and_explains_what_it_hit(void **state)
{
    const Stage *stage =
        stages_load(state, "{'lights': [], 'entities': [{'name': 'box', 'mesh': 'cube'}]}");
    LightShare shares[1] = {0};
    assert_true(stage->scene.lights.count <= COUNT_OF(shares));
    Selection selection = selecting(stage, "render");
    selection_set_probe(&selection, &(Probe){.entity = 0, .lights = shares}, CHOOSE_ALONE);
    assert_string_equal(selection.item->name, "box");
    assert_string_equal(selection.clicked_material.data, "entities.box.material");
    assert_non_null(strstr(selection.explanation.data, "box  scene.json:1"));

    selection_set_probe(&selection, &(Probe){.entity = NO_ENTITY}, CHOOSE_ALONE);
    assert_null(selection.item);
    assert_int_equal(selection.explanation.size, 0);
    selection_release(&selection);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_knows_its_line_unless_no_file_writes_it),
        cmocka_unit_test(a_selection_lasts_into_the_next_stage),
        cmocka_unit_test(a_selection_that_the_next_stage_lacks_has_no_item),
        cmocka_unit_test(a_path_selects_every_copy),
        cmocka_unit_test(shift_adds_to_the_selection_and_then_takes_away),
        cmocka_unit_test(the_name_of_a_copy_selects_that_one),
        cmocka_unit_test(the_bounds_of_an_entity_hold_its_children),
        cmocka_unit_test(a_probe_selects_and_explains_what_it_hit),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
