#include "viewer/notices.h"

#include "base/console.h"

#include <stdio.h>
#include <string.h>

static void add_diagnostics(Text *out, const Diagnostics *diagnostics)
{
    const bool colored = false;
    const size_t size_before = out->size;
    diagnostics_write_text(diagnostics, colored, out);
    if (strstr(text_string(out) + size_before, "--at-source")) {
        text_add(out, "In the window, that is File > Save at source.\n");
    }
}

static void replace_status(Notices *notices, const char *format, va_list arguments)
{
    text_truncate(&notices->status, 0);
    text_format_list(&notices->status, format, arguments);
    console_message("%s", notices->status.data);
    notices->has_news = true;
}

void notices_say(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace_status(notices, format, arguments);
    va_end(arguments);
    notices->status_is_good_news = false;
}

void notices_confirm(Notices *notices, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    replace_status(notices, format, arguments);
    va_end(arguments);
    notices->status_is_good_news = true;
}

void notices_warn(Notices *notices, const Diagnostics *warnings)
{
    console_diagnostics(warnings);
    add_diagnostics(&notices->status, warnings);
    add_diagnostics(&notices->warnings, warnings);
    notices->problem_count += warnings->warnings;
    notices->status_is_good_news = false;
    notices->has_warned = true;
    notices->has_news = true;
}

void notices_dismiss_status(Notices *notices)
{
    text_truncate(&notices->status, 0);
}

void notices_set_problem(Notices *notices, const char *message)
{
    text_truncate(&notices->problems, 0);
    text_add(&notices->problems, message);
}

void notices_offer_problem(Notices *notices, const Error *error)
{
    if (notices->problems.size == 0) {
        console_error(error);
        notices_set_problem(notices, error->message);
    }
}

static const char *advice_on_changes(const LoadOutcome *outcome)
{
    const CodeSet of_an_edit = CODE_BIT(CODE_BAD_PATH) | CODE_BIT(CODE_EDIT_REFUSED);
    if (outcome->changes_do_not_fit && (outcome->diagnostics->codes & of_an_edit)) {
        return "Your unsaved changes are kept, but do not fit the file as it is. Put back what "
               "they need there, step out of them with undo or redo, or revert.";
    }
    return outcome->from_disk ? "Your unsaved changes are kept, and apply on top of the file."
                              : "This is with your unsaved changes; Ctrl+Z undoes the last.";
}

void notices_take_load(Notices *notices, const LoadOutcome *outcome)
{
    const Diagnostics *diagnostics = outcome->diagnostics;
    const bool has_warnings = diagnostics->warnings > 0;
    if (outcome->from_disk) {
        console_diagnostics(diagnostics);
    }
    text_truncate(&notices->warnings, 0);
    if (diagnostics->errors == 0) {
        add_diagnostics(&notices->warnings, diagnostics);
    }
    const bool has_more_warnings = diagnostics->warnings > notices->problem_count;
    notices->problem_count = diagnostics->errors + diagnostics->warnings;
    text_truncate(&notices->problems, 0);
    if (diagnostics->errors > 0) {
        add_diagnostics(&notices->problems, diagnostics);
        if (outcome->has_unsaved_changes) {
            text_add(&notices->problems, advice_on_changes(outcome));
        }
    } else if ((outcome->from_disk && (has_warnings || notices->has_warned)) ||
               (outcome->is_new_structure && has_more_warnings)) {
        text_truncate(&notices->status, 0);
        add_diagnostics(&notices->status, diagnostics);
        notices->status_is_good_news = false;
        notices->has_warned = has_warnings;
    }
    notices->has_news = true;
}

bool notices_set_busy(Notices *notices, const char *sign)
{
    if (strcmp(sign, notices->busy) == 0) {
        return false;
    }
    snprintf(notices->busy, sizeof notices->busy, "%s", sign);
    notices->has_news = true;
    return true;
}

void notices_release(Notices *notices)
{
    text_release(&notices->problems);
    text_release(&notices->warnings);
    text_release(&notices->status);
}
