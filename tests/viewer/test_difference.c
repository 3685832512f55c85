/* The pending change, as the lines that a save would alter. */
#include "support/fixture.h"
#include "support/near.h"

static void set(Fixture *fixture, const char *path, const char *json)
{
    Assignments assignments = {0};
    assignments_add_at(&assignments, path, json);
    controller_assign(&fixture->controller, &assignments);
    assignments_release(&assignments);
    await_every_edit(fixture);
}

/* Each changed line is its sign, its number, and the part of it that differs. */
static void assert_changed_lines(const Controller *controller, const char *expected)
{
    Text text = {0};
    for (size_t i = 0; i < controller->difference.lines.count; i++) {
        const DiffLine *line = &controller->difference.lines.items[i];
        if (line->kind == DIFF_FILE) {
            text_format(&text, "%s:", path_name(line->text));
        } else if (line->kind == DIFF_ADDED || line->kind == DIFF_REMOVED) {
            text_format(&text, " %c%u %.*s", line->kind == DIFF_ADDED ? '+' : '-', line->number,
                        (int)(line->changed_to - line->changed_from),
                        line->text + line->changed_from);
        }
    }
    assert_string_equal(text_string(&text), expected);
    text_release(&text);
}

static const char shelf[] = "{'entities': [\r\n"
                            "  {'name': 'a', 'scale': 2},\r\n"
                            "  {'name': 'b', 'scale': 3},\r\n"
                            "  {'name': 'c', 'scale': 4}\r\n"
                            "]}\r\n";

static void two_changes_leave_the_line_between_them_alone(void **state)
{
    const Controller *controller = opened(state, shelf);
    set(*state, "entities.a.scale", "7");
    set(*state, "entities.c.scale", "9");
    assert_changed_lines(controller, "first.json: -2 2 +2 7 -4 4 +4 9");
}

static void a_number_is_marked_whole(void **state)
{
    const Controller *controller = opened(state, "{'render': {'exposure': 0.125}}");
    set(*state, "render.exposure", "0.175");
    assert_changed_lines(controller, "first.json: -1 0.125 +1 0.175");
}

static void a_deleted_line_moves_the_numbers_of_the_new_text(void **state)
{
    Controller *controller = opened(state, shelf);
    selection_set_path(&controller->selection, "entities.a");
    perform(controller, ACTION_DELETE);
    await_every_edit(*state);
    set(*state, "entities.c.scale", "9");
    assert_changed_lines(controller, "first.json: -2  -4 4 +3 9");
}

static void a_save_empties_it_and_undo_then_shows_the_way_back(void **state)
{
    Controller *controller = opened(state, shelf);
    set(*state, "entities.b.scale", "7");
    perform(controller, ACTION_SAVE);
    await_save(*state);
    while (controller->difference.lines.count > 0) {
        await_load(*state);
    }
    perform(controller, ACTION_UNDO);
    await_every_edit(*state);
    assert_changed_lines(controller, "first.json: -3 7 +3 3");
}

static void a_change_at_source_names_the_included_file(void **state)
{
    Controller *controller = opened(state, "{'include': ['second.json']}");
    perform(controller, ACTION_TOGGLE_AT_SOURCE);
    set(*state, "entities.box.position", "[8, 0, 0]");
    assert_changed_lines(controller, "second.json: -2 2 +2 8");
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(two_changes_leave_the_line_between_them_alone),
        TEST(a_number_is_marked_whole),
        TEST(a_deleted_line_moves_the_numbers_of_the_new_text),
        TEST(a_save_empties_it_and_undo_then_shows_the_way_back),
        TEST(a_change_at_source_names_the_included_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
