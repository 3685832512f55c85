/* The list of a scene's items, and what is selected among them. */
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

static void each_written_thing_is_one_item_however_many_copies_it_makes(void **state)
{
    Items items;
    items_init(&items, &load_shelf(state)->scene);
    const char *const paths[] = {
        "lights.lamps", "materials.clay",
        "environment",  "render",
        "guides",       "camera",
        "other.json",   "entities.row",
        "entities.arm", "entities.arm.children.hand",
    };
    assert_int_equal(items.all.count, COUNT_OF(paths));
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_string_equal(items.all.items[i].path, paths[i]);
    }
    items_release(&items);
}

static void a_search_matches_any_part_of_a_path_in_any_case(void **unused)
{
    (void)unused;
    const Item item = {.path = "entities.Table"};
    assert_true(item_matches(&item, ""));
    assert_true(item_matches(&item, "S.tab"));
    assert_true(item_matches(&item, "ble"));
    assert_false(item_matches(&item, "tables"));
}

static void an_item_knows_its_line_unless_no_file_writes_it(void **state)
{
    Items items;
    items_init(&items, &load_shelf(state)->scene);
    FileLine source;
    assert_true(item_find_source(items_find(&items, "entities.arm"), &source));
    assert_string_equal(source.file, "scene.json");
    assert_int_equal(source.line, 5);
    assert_true(item_find_source(items_find(&items, "other.json"), &source));
    assert_int_equal(source.line, 1);
    assert_false(item_find_source(items_find(&items, "guides"), &source));
    items_release(&items);
}

static void a_selection_lasts_into_the_next_stage(void **state)
{
    Selection selection = {0};
    selection_set_path(&selection, &load_shelf(state)->scene, "entities.arm");
    selection_forget_scene(&selection);
    const Scene *next = &stages_load(state, "{'entities': [{'name': 'arm'}]}")->scene;
    selection_refresh(&selection, next);
    assert_non_null(selection.item);
    assert_ptr_equal(selection.item->placement, next->placements.items[0]);
    selection_release(&selection);
}

static void a_selection_that_the_next_stage_lacks_has_no_item(void **state)
{
    Selection selection = {0};
    selection_set_path(&selection, &load_shelf(state)->scene, "entities.arm");
    selection_forget_scene(&selection);
    selection_refresh(&selection, &stages_load(state, "{}")->scene);
    assert_null(selection.item);
    assert_int_equal(selection_entities(&selection).count, 0);
    selection_release(&selection);
}

static void a_path_selects_every_copy(void **state)
{
    Selection selection = {0};
    selection_set_path(&selection, &load_shelf(state)->scene, "entities.row");
    assert_int_equal(selection_entities(&selection).count, 3);
    selection_release(&selection);
}

static void the_name_of_a_copy_selects_that_one(void **state)
{
    const Stage *stage = load_shelf(state);
    Selection selection = {0};
    assert_false(selection_set_copy_name(&selection, &stage->scene, "row"));
    assert_false(selection_set_copy_name(&selection, &stage->scene, "row[3,0,0]"));
    assert_true(selection_set_copy_name(&selection, &stage->scene, "row[2,0,0]"));
    assert_string_equal(selection.path.data, "entities.row");

    /* Three cubes of side 1 stand 2 apart about the origin. */
    const Box box = selection_bounds(&selection, stage, &(Moment){0});
    assert_near3(box.low.raw, 1.5, -0.5, -0.5, 1e-5);
    assert_near3(box.high.raw, 2.5, 0.5, 0.5, 1e-5);
    selection_release(&selection);
}

static void the_bounds_of_an_entity_hold_its_children(void **state)
{
    const Stage *stage = load_shelf(state);
    Selection selection = {0};
    selection_set_path(&selection, &stage->scene, "entities.arm");
    const Box box = selection_bounds(&selection, stage, &(Moment){0});
    assert_near3(box.low.raw, 0.5, 9.5, -0.5, 1e-5);
    assert_near3(box.high.raw, 1.5, 10.5, 0.5, 1e-5);
    selection_release(&selection);
}

static void a_probe_selects_and_explains_what_it_hit(void **state)
{
    const Scene *scene =
        &stages_load(state, "{'lights': [], 'entities': [{'name': 'box', 'mesh': 'cube'}]}")->scene;
    LightShare shares[1] = {0};
    assert_true(scene->lights.count <= COUNT_OF(shares));
    Selection selection = {0};
    selection_set_probe(&selection, scene, &(Probe){.entity = 0, .lights = shares});
    assert_string_equal(selection.path.data, "entities.box");
    assert_string_equal(selection.clicked_material.data, "entities.box.material");
    assert_non_null(strstr(selection.explanation.data, "box  scene.json:1"));

    selection_set_probe(&selection, scene, &(Probe){.entity = NO_ENTITY});
    assert_null(selection.item);
    assert_int_equal(selection.explanation.size, 0);
    selection_release(&selection);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_written_thing_is_one_item_however_many_copies_it_makes),
        cmocka_unit_test(a_search_matches_any_part_of_a_path_in_any_case),
        cmocka_unit_test(an_item_knows_its_line_unless_no_file_writes_it),
        cmocka_unit_test(a_selection_lasts_into_the_next_stage),
        cmocka_unit_test(a_selection_that_the_next_stage_lacks_has_no_item),
        cmocka_unit_test(a_path_selects_every_copy),
        cmocka_unit_test(the_name_of_a_copy_selects_that_one),
        cmocka_unit_test(the_bounds_of_an_entity_hold_its_children),
        cmocka_unit_test(a_probe_selects_and_explains_what_it_hit),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
