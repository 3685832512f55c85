/* Formatting: what "diorama fmt" does. There is one style, so the editor's options are not read. */
#include "lsp/answers.h"
#include "syntax/tidy.h"

bool answer_formatting(const Query *query, JsonWriter *json, Error *error)
{
    const Source *source = query->reading->source;
    Diagnostics diagnostics = {0};
    Text tidy = {0};
    const bool ok = tidy_text(source, &tidy, &diagnostics);
    if (ok) {
        write_text_edits(json, "result", source, &tidy);
    } else {
        const Diagnostic *first = diagnostics_first_error(&diagnostics);
        error_fill(error, FAULT_INPUT, "nothing was formatted, because of line %u: %s", first->line,
                   first->message);
    }
    text_release(&tidy);
    diagnostics_release(&diagnostics);
    return ok;
}
