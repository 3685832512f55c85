#include "shader/findings.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_ERRORS = 5 };

typedef struct Finding {
    Severity severity;
    size_t line; /* Of the flat text, from 1; 0 for none. */
    const char *message;
    size_t message_size;
} Finding;

/* Reads one, and moves `rest` past it. */
static Finding read_finding(const Flat *flat, const char **rest)
{
    char *after_number = NULL;
    const size_t line = strtoul(*rest + 1, &after_number, 10);
    Finding finding = {.severity = **rest == 'E' ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING,
                       .line = MIN(line, flat->lines.count),
                       .message = after_number + strspn(after_number, " ")};
    finding.message_size = strcspn(finding.message, "\n");
    *rest = finding.message + finding.message_size;
    *rest += strspn(*rest, "\n");
    return finding;
}

static bool follows_user_part(const Flat *flat, Finding finding)
{
    return flat->user_lines && finding.line > flat->user_lines;
}

bool findings_blame_ours(const Flat *flat, const char *findings)
{
    while (*findings) {
        const Finding finding = read_finding(flat, &findings);
        if (finding.severity == DIAGNOSTIC_ERROR) {
            return follows_user_part(flat, finding);
        }
    }
    return false;
}

/* At the name that the message quotes, if the line has it. */
static Place place_in_line(Arena *arena, const FlatLine *line, const char *message)
{
    const size_t size = source_line_end(line->source, line->offset) - line->offset;
    const char *text = arena_copy(arena, line->source->text + line->offset, size);
    const char *quote = strpbrk(message, "\"'");
    const char *name = quote ? arena_copy(arena, quote + 1, strcspn(quote + 1, "\"'")) : NULL;
    const char *found = name ? strstr(text, name) : NULL;
    const size_t column = found ? (size_t)(found - text) : strspn(text, " \t");
    return (Place){.source = line->source, .offset = line->offset + (uint32_t)column};
}

/* Just past the last code in the lines before `index`; it has no source if there is none. */
static Place end_of_code_before(const Flat *flat, size_t index)
{
    while (index--) {
        const FlatLine *line = &flat->lines.items[index];
        const char *text = line->source->text;
        uint32_t end = line->offset;
        for (uint32_t at = end; !strchr("#\r\n", text[at]) && strncmp(text + at, "//", 2) != 0;
             at++) {
            end = strchr(" \t", text[at]) ? end : at + 1;
        }
        if (end > line->offset) {
            return (Place){.source = line->source, .offset = end};
        }
    }
    return flat->culprit;
}

static bool user_part_lacks_brace(const Flat *flat)
{
    int open_braces = 0;
    for (size_t i = 0; i < flat->lines.items[flat->user_lines - 1].end; i++) {
        open_braces += (flat->text.data[i] == '{') - (flat->text.data[i] == '}');
    }
    return open_braces > 0;
}

/* A compiler meets a missing semicolon at the next line's first word, and a missing brace in the
 * built-in code that follows the user's. Returns whether it was one of those. */
static bool report_omission(const Flat *flat, Finding finding, const char *message,
                            Diagnostics *diagnostics)
{
    if (!finding.line || !strstr(message, "syntax error")) {
        return false;
    }
    if (follows_user_part(flat, finding) && user_part_lacks_brace(flat)) {
        diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, end_of_code_before(flat, flat->user_lines),
                        "the file ends too soon; a } is missing");
        return true;
    }
    const Place end = end_of_code_before(flat, finding.line - 1);
    const bool wants_semicolon = strstr(message, "';'") && !strstr(message, "unexpected ';'");
    if (!wants_semicolon || !end.source || !end.offset ||
        strchr(";{,(+-*/?:=&|", end.source->text[end.offset - 1])) {
        return false;
    }
    diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, end, "a ; seems to be missing here");
    return true;
}

static void report(Flat *flat, Finding finding, const char *message, bool ours_is_sound,
                   Diagnostics *diagnostics)
{
    const bool is_users_doing = follows_user_part(flat, finding) && ours_is_sound;
    if (is_users_doing && strstr(message, "syntax error")) {
        diagnostics_add(diagnostics, finding.severity, end_of_code_before(flat, flat->user_lines),
                        "the file ends too soon: %s", message);
    } else if (is_users_doing || !finding.line) {
        diagnostics_add(diagnostics, finding.severity, flat->culprit, "%s", message);
    } else {
        const FlatLine *line = &flat->lines.items[finding.line - 1];
        diagnostics_add(diagnostics, finding.severity, place_in_line(&flat->arena, line, message),
                        "%s", message);
    }
}

void findings_report(Flat *flat, const char *findings, bool ours_is_sound, Diagnostics *diagnostics)
{
    size_t errors = 0;
    while (*findings && errors < MAX_ERRORS) {
        const Finding finding = read_finding(flat, &findings);
        const char *message = arena_copy(&flat->arena, finding.message, finding.message_size);
        const bool is_error = finding.severity == DIAGNOSTIC_ERROR;
        const bool is_first_error = is_error && !errors;
        if (is_first_error && report_omission(flat, finding, message, diagnostics)) {
            return;
        }
        /* A mistake in a user's file makes more of them in ours, which follows it. */
        if (is_first_error || !follows_user_part(flat, finding)) {
            report(flat, finding, message, ours_is_sound, diagnostics);
            errors += is_error;
        }
    }
}
