/* The account of changes and saves, and when that lets the window close. */
#include "viewer/closing.h"

#include "support/near.h"

#include <stdlib.h>

typedef struct Fixture {
    Changes changes;
    Closing closing;
} Fixture;

static void change(Fixture *fixture, float fov)
{
    Assignments assignments = {0};
    assignments_add_number(&assignments, "camera", "fov", fov);
    Notices notices = {0};
    changes_apply(&fixture->changes, &assignments, &(Document){0}, &notices);
    notices_release(&notices);
    assignments_release(&assignments);
}

/* Each test starts with one unsaved change. */
static int set_up(void **state)
{
    Fixture *fixture = NEW(Fixture, 1);
    changes_open(&fixture->changes, NULL, 0);
    change(fixture, 50);
    *state = fixture;
    return 0;
}

static int tear_down(void **state)
{
    Fixture *fixture = *state;
    changes_release(&fixture->changes);
    free(fixture);
    return 0;
}

static bool is_due(const Fixture *fixture)
{
    return closing_is_due(&fixture->closing, &fixture->changes);
}

static void the_changes_of_one_gesture_are_undone_together(void **state)
{
    Fixture *fixture = *state;
    change(fixture, 51);
    changes_begin_gesture(&fixture->changes);
    change(fixture, 52);
    assert_int_equal(history_unsaved_count(&fixture->changes.history), 2);
}

static void with_nothing_unsaved_no_save_starts(void **state)
{
    Fixture *fixture = *state;
    history_undo(&fixture->changes.history);
    assert_false(changes_ask_for_save(&fixture->changes));
}

static void a_save_asked_for_during_another_starts_after_it(void **state)
{
    Fixture *fixture = *state;
    Changes *changes = &fixture->changes;
    const Revision *first = changes->history.current;
    assert_true(changes_ask_for_save(changes));
    change(fixture, 60);
    assert_false(changes_ask_for_save(changes));
    assert_true(changes_finish_save(changes, first));
    assert_false(changes_finish_save(changes, changes->history.current));
    assert_false(changes_are_unsaved(changes));
}

static void a_failed_save_is_not_tried_again_unasked(void **state)
{
    Changes *changes = &((Fixture *)*state)->changes;
    changes_ask_for_save(changes);
    changes_ask_for_save(changes);
    assert_false(changes_finish_save(changes, NULL));
    assert_false(changes_are_saving(changes));
    assert_true(changes_are_unsaved(changes));
}

static void with_nothing_unsaved_the_window_closes_at_once(void **state)
{
    Fixture *fixture = *state;
    history_undo(&fixture->changes.history);
    assert_false(is_due(fixture));
    closing_request(&fixture->closing, &fixture->changes);
    assert_true(is_due(fixture));
}

static void unsaved_changes_need_an_answer_however_often_it_is_closed(void **state)
{
    Fixture *fixture = *state;
    closing_request(&fixture->closing, &fixture->changes);
    closing_request(&fixture->closing, &fixture->changes);
    assert_true(fixture->closing.is_asking);
    assert_false(is_due(fixture));
    closing_discard(&fixture->closing);
    assert_true(is_due(fixture));
}

static void closing_during_a_save_waits_for_it(void **state)
{
    Fixture *fixture = *state;
    changes_ask_for_save(&fixture->changes);
    closing_request(&fixture->closing, &fixture->changes);
    assert_false(fixture->closing.is_asking);
    assert_false(is_due(fixture));
    changes_finish_save(&fixture->changes, fixture->changes.history.current);
    assert_true(is_due(fixture));
}

static void a_failed_save_calls_the_closing_off(void **state)
{
    Fixture *fixture = *state;
    closing_await_save(&fixture->closing);
    closing_note_failed_save(&fixture->closing);
    history_undo(&fixture->changes.history);
    assert_false(is_due(fixture));
}

static void a_blind_window_closes_once_nothing_is_unsaved_even_after_a_failed_save(void **state)
{
    Fixture *fixture = *state;
    closing_note_blindness(&fixture->closing);
    closing_note_failed_save(&fixture->closing);
    assert_false(is_due(fixture));
    history_undo(&fixture->changes.history);
    assert_true(is_due(fixture));
}

static void closing_a_blind_window_twice_discards_its_changes(void **state)
{
    Fixture *fixture = *state;
    closing_request(&fixture->closing, &fixture->changes); /* Before it went blind: no answer. */
    closing_note_blindness(&fixture->closing);
    closing_request(&fixture->closing, &fixture->changes);
    assert_false(is_due(fixture));
    closing_request(&fixture->closing, &fixture->changes);
    assert_true(is_due(fixture));
}

#define TEST(function) cmocka_unit_test_setup_teardown(function, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_changes_of_one_gesture_are_undone_together),
        TEST(with_nothing_unsaved_no_save_starts),
        TEST(a_save_asked_for_during_another_starts_after_it),
        TEST(a_failed_save_is_not_tried_again_unasked),
        TEST(with_nothing_unsaved_the_window_closes_at_once),
        TEST(unsaved_changes_need_an_answer_however_often_it_is_closed),
        TEST(closing_during_a_save_waits_for_it),
        TEST(a_failed_save_calls_the_closing_off),
        TEST(a_blind_window_closes_once_nothing_is_unsaved_even_after_a_failed_save),
        TEST(closing_a_blind_window_twice_discards_its_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
