/* Undo, redo and saving over real files, with no window. */
#define _POSIX_C_SOURCE 200809L
#include "edit/history.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SCENE(fov, exposure) \
    "{\"camera\": {\"fov\": " fov "}, \"render\": {\"exposure\": " exposure "}}"

typedef struct Fixture {
    char path[40];
    History history;
    uint32_t gesture;
    Text conflicts;
} Fixture;

static void write_elsewhere(const Fixture *fixture, const char *text)
{
    Error error;
    assert_true(system_write_file(fixture->path, text, strlen(text), WRITE_OUTPUT, &error));
}

static int set_up(void **state)
{
    Fixture *fixture = NEW(Fixture, 1);
    *fixture = (Fixture){.path = "/tmp/diorama-history-XXXXXX"};
    close(mkstemp(fixture->path));
    write_elsewhere(fixture, SCENE("40.0", "1"));
    history_init(&fixture->history);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    unlink(fixture->path);
    history_release(&fixture->history);
    text_release(&fixture->conflicts);
    free(fixture);
    return 0;
}

static void change(Fixture *fixture, const char *path, const char *json)
{
    history_change(&fixture->history, ++fixture->gesture, path, json);
}

static Route make_drafts(const Fixture *fixture, Drafts *drafts)
{
    const Route route = route_between(fixture->history.saved, fixture->history.current);
    Diagnostics diagnostics = {0};
    assert_true(route_follow(&route, fixture->path, OVERRIDE_HERE, drafts, &diagnostics));
    diagnostics_release(&diagnostics);
    return route;
}

static void assert_preview(const Fixture *fixture, const char *expected)
{
    Drafts drafts = {0};
    Error error;
    free(make_drafts(fixture, &drafts).items);
    assert_true(drafts_begin_from_disk(&drafts, fixture->path, &error));
    assert_string_equal(drafts_find(&drafts, fixture->path)->text, expected);
    drafts_release(&drafts);
}

/* Returns false at a conflict. */
static bool save(Fixture *fixture)
{
    Drafts drafts = {0};
    Error error;
    const Route route = make_drafts(fixture, &drafts);
    const bool conflicts = route_take_conflicts(&route, &fixture->conflicts);
    if (!conflicts) {
        assert_int_equal(drafts_write(&drafts, &error), DRAFTS_WRITTEN);
        route_note_saved(&route);
        history_note_saved(&fixture->history, fixture->history.current);
    }
    free(route.items);
    drafts_release(&drafts);
    return !conflicts;
}

static void one_gesture_is_undone_at_once(void **state)
{
    Fixture *fixture = *state;
    history_change(&fixture->history, 1, "camera.fov", "50");
    history_change(&fixture->history, 1, "render.exposure", "2");
    history_change(&fixture->history, 1, "camera.fov", "60");
    assert_preview(fixture, SCENE("60", "2"));
    assert_true(history_undo(&fixture->history));
    assert_preview(fixture, SCENE("40.0", "1"));
    assert_false(history_undo(&fixture->history));
}

static void undo_and_redo_cross_saves_exactly(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "guides.axes", "true");
    assert_true(save(fixture));
    change(fixture, "guides.axes", "null");
    assert_true(save(fixture));
    history_undo(&fixture->history);
    history_undo(&fixture->history);
    assert_int_equal(history_unsaved_count(&fixture->history), 2);
    assert_preview(fixture, SCENE("40.0", "1"));
    assert_true(save(fixture));
    assert_true(history_redo(&fixture->history));
    assert_int_equal(history_unsaved_count(&fixture->history), 1);
    assert_true(history_touches(&fixture->history, "guides"));
}

static void a_change_touches_whole_steps_of_its_path(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "guides.axes", "true");
    assert_true(history_touches(&fixture->history, "guides"));
    assert_false(history_touches(&fixture->history, "guide"));
}

static void a_new_change_after_undoing_a_saved_one_replaces_it(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "camera.fov", "50");
    assert_true(save(fixture));
    history_undo(&fixture->history);
    change(fixture, "render.exposure", "2");
    assert_false(history_redo(&fixture->history));
    assert_preview(fixture, SCENE("40.0", "2"));
    assert_true(history_revert(&fixture->history));
    assert_preview(fixture, SCENE("50", "1"));
}

static void undoing_a_save_keeps_what_was_edited_elsewhere_since(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "camera.fov", "50");
    assert_true(save(fixture));
    write_elsewhere(fixture, "// Mine.\n" SCENE("50", "7"));
    history_undo(&fixture->history);
    assert_preview(fixture, "// Mine.\n" SCENE("40.0", "7"));
    assert_true(save(fixture));
}

static void undoing_over_a_value_that_was_edited_elsewhere_is_a_conflict(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "camera.fov", "50");
    assert_true(save(fixture));
    write_elsewhere(fixture, SCENE("70", "1"));
    history_undo(&fixture->history);
    assert_false(save(fixture));
    assert_string_equal(fixture->conflicts.data,
                        "camera.fov: yours is 40.0, and the file now has 70. ");
    assert_true(save(fixture));
    assert_preview(fixture, SCENE("40.0", "1"));
}

static void an_unnamed_item_that_has_moved_within_its_line_is_a_conflict(void **state)
{
    Fixture *fixture = *state;
    write_elsewhere(fixture, "{\"entities\": [{\"mesh\": \"cube\"}]}");
    change(fixture, "entities.0.scale", "2");
    assert_preview(fixture, "{\"entities\": [{\"mesh\": \"cube\", \"scale\": 2}]}");
    write_elsewhere(fixture, "{\"entities\": [{\"mesh\": \"cone\"}, {\"mesh\": \"cube\"}]}");
    assert_false(save(fixture));
}

#define ITEM(mesh, rest) "  {\"mesh\": \"" mesh "\"" rest "},\n"
#define LIST(items) "{\"entities\": [\n" items "]}\n"

static void a_change_follows_an_unnamed_item_by_its_line_and_so_does_its_undo(void **state)
{
    Fixture *fixture = *state;
    write_elsewhere(fixture, LIST(ITEM("cube", "")));
    change(fixture, "entities.0.scale", "2");
    assert_preview(fixture, LIST(ITEM("cube", ", \"scale\": 2")));
    write_elsewhere(fixture, LIST(ITEM("cone", "") ITEM("cube", "")));
    assert_true(save(fixture));
    assert_preview(fixture, LIST(ITEM("cone", "") ITEM("cube", ", \"scale\": 2")));
    history_undo(&fixture->history);
    assert_preview(fixture, LIST(ITEM("cone", "") ITEM("cube", "")));
}

static void delete_first_cube(Fixture *fixture)
{
    write_elsewhere(fixture, LIST(ITEM("cube", "") ITEM("quad", "")));
    history_record(&fixture->history, 1, (EditOp){.kind = EDIT_DELETE, .path = "entities.0"});
    assert_preview(fixture, LIST(ITEM("quad", "")));
}

static void a_deletion_follows_an_unnamed_item_by_its_line(void **state)
{
    delete_first_cube(*state);
    write_elsewhere(*state, LIST(ITEM("cone", "") ITEM("cube", "") ITEM("quad", "")));
    assert_preview(*state, LIST(ITEM("cone", "") ITEM("quad", "")));
}

static void an_unnamed_item_that_cannot_be_found_again_is_not_deleted(void **state)
{
    Fixture *fixture = *state;
    delete_first_cube(fixture);
    write_elsewhere(fixture, LIST(ITEM("cone", "") ITEM("torus", "") ITEM("quad", "")));
    const Route route = route_between(fixture->history.saved, fixture->history.current);
    Drafts drafts = {0};
    Diagnostics diagnostics = {0};
    assert_false(route_follow(&route, fixture->path, OVERRIDE_HERE, &drafts, &diagnostics));
    assert_non_null(strstr(diagnostics_first_error(&diagnostics)->message, "has no name"));
    diagnostics_release(&diagnostics);
    drafts_release(&drafts);
    free(route.items);
}

/* A hinge's door, and its material. */
#define HALL(hinge, door, oak, angle, gloss)                       \
    "{\"materials\": {\"" oak "\": {\"shininess\": " gloss "}},\n" \
    "\"entities\": [{\"name\": \"" hinge "\", \"children\": [\n"   \
    "{\"name\": \"" door "\", \"material\": \"" oak "\", \"rotation\": [0, " angle ", 0]}]}]}"

static void turn_door(Fixture *fixture)
{
    write_elsewhere(fixture, HALL("hinge", "door", "oak", "0", "5"));
    change(fixture, "entities.hinge.children.door.rotation.1", "90");
    assert_preview(fixture, HALL("hinge", "door", "oak", "90", "5"));
}

static void changes_follow_each_rename_made_elsewhere(void **state)
{
    turn_door(*state);
    change(*state, "materials.oak.shininess", "9");
    assert_preview(*state, HALL("hinge", "door", "oak", "90", "9"));
    write_elsewhere(*state, HALL("pin", "7", "oak", "0", "5"));
    assert_preview(*state, HALL("pin", "7", "oak", "90", "9"));
    write_elsewhere(*state, HALL("pin", "7", "a.sh", "0", "5"));
    assert_preview(*state, HALL("pin", "7", "a.sh", "90", "9"));
    assert_true(save(*state));
}

static void a_renamed_thing_that_is_then_edited_elsewhere_is_a_conflict(void **state)
{
    Fixture *fixture = *state;
    turn_door(fixture);
    write_elsewhere(fixture, HALL("hinge", "gate", "oak", "0", "5"));
    assert_preview(fixture, HALL("hinge", "gate", "oak", "90", "5"));
    write_elsewhere(fixture, HALL("hinge", "gate", "oak", "45", "5"));
    assert_false(save(fixture));
    assert_non_null(strstr(fixture->conflicts.data, "gate.rotation.1: yours is 90"));
}

static void undoing_a_save_follows_a_rename_made_elsewhere(void **state)
{
    Fixture *fixture = *state;
    turn_door(fixture);
    assert_true(save(fixture));
    write_elsewhere(fixture, HALL("hinge", "gate", "oak", "90", "5"));
    history_undo(&fixture->history);
    assert_preview(fixture, HALL("hinge", "gate", "oak", "0", "5"));
}

static void assert_changes_do_not_fit(const Fixture *fixture)
{
    const Route route = route_between(fixture->history.saved, fixture->history.current);
    Drafts drafts = {0};
    Diagnostics diagnostics = {0};
    assert_false(route_follow(&route, fixture->path, OVERRIDE_HERE, &drafts, &diagnostics));
    diagnostics_release(&diagnostics);
    drafts_release(&drafts);
    free(route.items);
}

static void another_thing_in_the_place_of_one_that_has_gone_is_not_changed(void **state)
{
    turn_door(*state);
    write_elsewhere(*state, HALL("hinge", "lamp", "oak", "30", "5"));
    assert_changes_do_not_fit(*state);
}

#define MATERIALS(members) "{\"materials\": {" members "}}"

static void nothing_else_is_taken_for_a_thing_that_has_gone(void **state)
{
    static const char *const edits[] = {
        MATERIALS("\"a\": {}, \"c\": {}"),
        MATERIALS("\"z\": {}, \"a\": {}, \"c\": {}"),
        MATERIALS("\"a\": {}, \"c\": {}, \"d\": {}"),
        MATERIALS("\"a\": {}, \"z\": {\"shading\": \"pbr\"}, \"c\": {}"),
    };
    write_elsewhere(*state, MATERIALS("\"a\": {}, \"b\": {}, \"c\": {}"));
    change(*state, "materials.b.opacity", "0");
    assert_preview(*state, MATERIALS("\"a\": {}, \"b\": {\"opacity\": 0}, \"c\": {}"));
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        write_elsewhere(*state, edits[i]);
        assert_changes_do_not_fit(*state);
    }
}

static void a_gestures_own_rename_is_not_followed_back(void **state)
{
    Fixture *fixture = *state;
    write_elsewhere(fixture, MATERIALS("\"a\": {}"));
    const EditOp rename = {.kind = EDIT_RENAME, .path = "materials.a", .value = "b"};
    history_record(&fixture->history, 1, rename);
    history_change(&fixture->history, 1, "materials.b.opacity", "0");
    assert_preview(fixture, MATERIALS("\"b\": {\"opacity\": 0}"));
    write_elsewhere(fixture, MATERIALS("\"a\": {}") "\n");
    assert_preview(fixture, MATERIALS("\"b\": {\"opacity\": 0}") "\n");
}

static void drafts_are_not_written_over_a_newer_file(void **state)
{
    Fixture *fixture = *state;
    change(fixture, "camera.fov", "50");
    Drafts drafts = {0};
    Error error;
    free(make_drafts(fixture, &drafts).items);
    write_elsewhere(fixture, SCENE("40.0", "7"));
    assert_int_equal(drafts_write(&drafts, &error), DRAFTS_OUTDATED);
    drafts_release(&drafts);
    assert_preview(fixture, SCENE("50", "7"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(one_gesture_is_undone_at_once),
        TEST(undo_and_redo_cross_saves_exactly),
        TEST(a_change_touches_whole_steps_of_its_path),
        TEST(a_new_change_after_undoing_a_saved_one_replaces_it),
        TEST(undoing_a_save_keeps_what_was_edited_elsewhere_since),
        TEST(undoing_over_a_value_that_was_edited_elsewhere_is_a_conflict),
        TEST(an_unnamed_item_that_has_moved_within_its_line_is_a_conflict),
        TEST(a_change_follows_an_unnamed_item_by_its_line_and_so_does_its_undo),
        TEST(a_deletion_follows_an_unnamed_item_by_its_line),
        TEST(an_unnamed_item_that_cannot_be_found_again_is_not_deleted),
        TEST(changes_follow_each_rename_made_elsewhere),
        TEST(a_renamed_thing_that_is_then_edited_elsewhere_is_a_conflict),
        TEST(undoing_a_save_follows_a_rename_made_elsewhere),
        TEST(another_thing_in_the_place_of_one_that_has_gone_is_not_changed),
        TEST(nothing_else_is_taken_for_a_thing_that_has_gone),
        TEST(a_gestures_own_rename_is_not_followed_back),
        TEST(drafts_are_not_written_over_a_newer_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
