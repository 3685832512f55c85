/* Which rows the tree has. */
#include "viewer/outline.h"

#include "support/near.h"
#include "support/stages.h"

static const char shelf[] =
    "{'include': ['other.json'], 'materials': {'clay': {}},"
    " 'lights': [{'name': 'lamps', 'type': 'point', 'ring': {'count': 3}}],"
    " 'entities': [{'name': 'row', 'mesh': 'cube', 'grid': {'count': [3, 1, 1]}},"
    "              {'name': 'arm', 'children': [{'name': 'Hand'}, {'mesh': 'cone'}]}]}";

#define BEFORE_ENTITIES "Environment|Render|Guides|Cameras|-Main camera|Lights|-lamps|Entities|"
#define AFTER_ENTITIES "Materials|-clay|Includes|-other.json|"

/* Each has a dash for each level of its depth. It releases the outline. */
static void assert_rows(Outline *outline, const char *expected)
{
    Text text = {0};
    for (size_t i = 0; i < outline->rows.count; i++) {
        const OutlineRow *row = &outline->rows.items[i];
        text_format(&text, "%.*s%s|", (int)row->depth, "----",
                    row->title ? row->title : item_label(&row->item));
    }
    assert_string_equal(text_string(&text), expected);
    text_release(&text);
    outline_release(outline);
}

static void each_written_thing_is_one_row_however_many_copies_it_makes(void **state)
{
    Outline outline = {0};
    outline_list(&outline, stages_load(state, shelf));
    assert_rows(&outline, BEFORE_ENTITIES "-row|-arm|" AFTER_ENTITIES);
}

static void a_selected_child_is_revealed_and_stays_so_in_the_next_stage(void **state)
{
    const Stage *stage = stages_load(state, shelf);
    Item hand;
    assert_true(item_find(stage, "entities.arm.children.Hand", &hand));
    Outline outline = {0};
    const size_t index = outline_reveal(&outline, stage, &hand);
    assert_string_equal(outline.rows.items[index].item.name, "Hand");
    outline_list(&outline, stages_load(state, shelf));
    assert_rows(&outline, BEFORE_ENTITIES "-row|-arm|--Hand|--cone|" AFTER_ENTITIES);
}

static void a_folded_folder_hides_what_it_holds(void **state)
{
    const Stage *stage = stages_load(state, shelf);
    Outline outline = {0};
    outline_toggle(&outline,
                   &(OutlineRow){.title = "Entities", .item.kind = ITEM_ENTITY, .is_open = true});
    outline_list(&outline, stage);
    assert_rows(&outline, BEFORE_ENTITIES AFTER_ENTITIES);
}

static void a_search_finds_labels_in_any_case_and_at_any_depth(void **state)
{
    Outline outline = {.search = "hAN"};
    outline_list(&outline, stages_load(state, shelf));
    assert_rows(&outline, "Hand|");
}

static void a_search_with_a_dot_matches_paths(void **state)
{
    Outline outline = {.search = "arm.child"};
    outline_list(&outline, stages_load(state, shelf));
    assert_rows(&outline, "Hand|cone|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_written_thing_is_one_row_however_many_copies_it_makes),
        cmocka_unit_test(a_selected_child_is_revealed_and_stays_so_in_the_next_stage),
        cmocka_unit_test(a_folded_folder_hides_what_it_holds),
        cmocka_unit_test(a_search_finds_labels_in_any_case_and_at_any_depth),
        cmocka_unit_test(a_search_with_a_dot_matches_paths),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
