/* What the window says, and for how long. */
#include "viewer/notices.h"

#include "support/near.h"

#include <string.h>

static const LoadOutcome from_disk = {.from_disk = true};
static const LoadOutcome after_a_change = {.has_unsaved_changes = true};

static void load_cleanly(Notices *notices, LoadOutcome outcome)
{
    outcome.diagnostics = &(Diagnostics){0};
    notices_take_load(notices, &outcome);
}

static void load_with(Notices *notices, LoadOutcome outcome, Code code)
{
    Diagnostics diagnostics = {0};
    diagnostics_add(&diagnostics, code, (Place){.file = "s.json"}, "it is odd");
    outcome.diagnostics = &diagnostics;
    notices_take_load(notices, &outcome);
    diagnostics_release(&diagnostics);
}

static bool holds(const Text *text, const char *part)
{
    return strstr(text_string(text), part) != NULL;
}

static void errors_stay_until_a_load_has_none(void **unused)
{
    (void)unused;
    Notices notices = {0};
    load_with(&notices, from_disk, CODE_BAD_VALUE);
    notices_dismiss_status(&notices);
    assert_true(holds(&notices.problems, "s.json: error: it is odd"));
    assert_false(holds(&notices.problems, "Ctrl+Z"));
    load_cleanly(&notices, from_disk);
    assert_int_equal(notices.problems.size, 0);
    notices_release(&notices);
}

static void errors_with_unsaved_changes_offer_undo(void **unused)
{
    (void)unused;
    Notices notices = {0};
    load_with(&notices, after_a_change, CODE_BAD_VALUE);
    assert_true(holds(&notices.problems, "Ctrl+Z undoes the last"));
    notices_release(&notices);
}

static void errors_that_come_from_disk_are_not_blamed_on_unsaved_changes(void **unused)
{
    (void)unused;
    Notices notices = {0};
    load_with(&notices, (LoadOutcome){.from_disk = true, .has_unsaved_changes = true},
              CODE_BAD_VALUE);
    assert_false(holds(&notices.problems, "Ctrl+Z"));
    assert_true(holds(&notices.problems, "Your unsaved changes are kept"));
    notices_release(&notices);
}

static void changes_that_no_longer_fit_are_not_said_to_apply(void **unused)
{
    (void)unused;
    const LoadOutcome stuck = {
        .from_disk = true, .has_unsaved_changes = true, .changes_do_not_fit = true};
    Notices notices = {0};
    load_with(&notices, stuck, CODE_BAD_PATH);
    assert_true(holds(&notices.problems, "do not fit the file"));
    load_with(&notices, stuck, CODE_SYNTAX); /* They will fit again once that is mended. */
    assert_true(holds(&notices.problems, "apply on top of the file"));
    notices_release(&notices);
}

static void warnings_go_when_the_file_is_mended(void **unused)
{
    (void)unused;
    Notices notices = {0};
    load_with(&notices, from_disk, CODE_NO_EFFECT);
    assert_true(holds(&notices.status, "s.json: warning: it is odd"));
    load_cleanly(&notices, from_disk);
    assert_int_equal(notices.status.size, 0);
    notices_release(&notices);
}

static void warnings_do_not_come_back_with_each_change(void **unused)
{
    (void)unused;
    Notices notices = {0};
    load_with(&notices, after_a_change, CODE_NO_EFFECT);
    assert_int_equal(notices.status.size, 0);
    notices_release(&notices);
}

static void word_of_a_save_outlasts_the_load_that_follows(void **unused)
{
    (void)unused;
    Notices notices = {0};
    notices_say(&notices, "Saved %s", "s.json");
    load_cleanly(&notices, from_disk);
    assert_string_equal(text_string(&notices.status), "Saved s.json");
    notices_release(&notices);
}

static void the_first_problem_is_not_replaced_by_what_follows_from_it(void **unused)
{
    (void)unused;
    Notices notices = {0};
    notices_offer_problem(&notices, &(Error){.fault = FAULT_INPUT, .message = "first"});
    notices_offer_problem(&notices, &(Error){.fault = FAULT_INPUT, .message = "second"});
    assert_string_equal(text_string(&notices.problems), "first");
    notices_release(&notices);
}

static void a_busy_sign_needs_drawing_only_when_it_changes(void **unused)
{
    (void)unused;
    Notices notices = {0};
    assert_true(notices_set_busy(&notices, "Loading"));
    assert_true(notices.has_news);
    notices.has_news = false;
    assert_false(notices_set_busy(&notices, "Loading"));
    assert_false(notices.has_news);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_stay_until_a_load_has_none),
        cmocka_unit_test(errors_with_unsaved_changes_offer_undo),
        cmocka_unit_test(errors_that_come_from_disk_are_not_blamed_on_unsaved_changes),
        cmocka_unit_test(changes_that_no_longer_fit_are_not_said_to_apply),
        cmocka_unit_test(warnings_go_when_the_file_is_mended),
        cmocka_unit_test(warnings_do_not_come_back_with_each_change),
        cmocka_unit_test(word_of_a_save_outlasts_the_load_that_follows),
        cmocka_unit_test(the_first_problem_is_not_replaced_by_what_follows_from_it),
        cmocka_unit_test(a_busy_sign_needs_drawing_only_when_it_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
