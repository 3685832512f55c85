#include "base/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum { EXCERPT_REACH = 90, LONGEST_MESSAGE = 1500 };

static uint32_t character_start(const Source *source, uint32_t offset, uint32_t lowest)
{
    while (offset > lowest && (source->text[offset] & 0xc0) == 0x80) {
        offset--;
    }
    return offset;
}

static const char *make_excerpt(Arena *arena, const Source *source, uint32_t offset)
{
    const uint32_t start = source_line_start(source, offset), end = source_line_end(source, offset);
    const uint32_t from = offset - start > EXCERPT_REACH
                              ? character_start(source, offset - EXCERPT_REACH, start)
                              : start;
    const uint32_t to = end - offset > EXCERPT_REACH
                            ? character_start(source, offset + EXCERPT_REACH, offset)
                            : end;
    Text line = {0}, caret = {0};
    text_add(&line, from > start ? "  ..." : "  ");
    text_add_printable(&line, source->text + from, offset - from);
    for (size_t i = 0; i < line.size;) {
        uint32_t c = 0;
        i += utf8_decode(line.data + i, line.size - i, &c);
        text_add_bytes(&caret, c == '\t' ? "\t" : "  ", (size_t)utf8_columns(c));
    }
    text_add_printable(&line, source->text + offset, to - offset);
    text_format(&line, "%s\n%s^", to < end ? "..." : "", text_string(&caret));
    text_release(&caret);
    return arena_take_text(arena, &line);
}

const Diagnostic *diagnostics_first_error(const Diagnostics *diagnostics)
{
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        if (diagnostics->list.items[i]->severity == DIAGNOSTIC_ERROR) {
            return diagnostics->list.items[i];
        }
    }
    return NULL;
}

Fault diagnostics_fault(const Diagnostics *diagnostics)
{
    return diagnostics->blames_machine ? FAULT_MACHINE : FAULT_INPUT;
}

bool diagnostics_is_full(const Diagnostics *diagnostics, Severity severity)
{
    if (severity == DIAGNOSTIC_NOTE) {
        return !diagnostics->open;
    }
    return (severity == DIAGNOSTIC_ERROR ? diagnostics->errors : diagnostics->warnings) >=
           MAX_DIAGNOSTICS;
}

static Diagnostic *create(Arena *arena, Severity severity, Place place, Text *message)
{
    if (message->size > LONGEST_MESSAGE) {
        text_truncate(message, LONGEST_MESSAGE);
        text_add(message, "...");
    }
    Diagnostic *diagnostic = ARENA_NEW(arena, Diagnostic, 1);
    diagnostic->severity = severity;
    diagnostic->file = arena_copy_string(arena, place.source ? place.source->name : place.file);
    const bool synthetic = place.source && place.source->synthetic;
    diagnostic->path = arena_copy_string(arena, place.path && !synthetic ? place.path : "");
    diagnostic->message = arena_take_text(arena, message);
    if (place.source && !synthetic) {
        diagnostic->line = source_line(place.source, place.offset);
        diagnostic->column = source_column(place.source, place.offset);
        diagnostic->excerpt = make_excerpt(arena, place.source, place.offset);
    }
    return diagnostic;
}

static bool is_repeat(Diagnostics *diagnostics, Severity severity, uint64_t key)
{
    if (severity == DIAGNOSTIC_NOTE || !map_get(&diagnostics->seen, key)) {
        return false;
    }
    diagnostics->open = NULL;
    return true;
}

/* `added` is null for one that there is no room for, which is only counted. */
static void keep(Diagnostics *diagnostics, Severity severity, Diagnostic *added)
{
    if (added && severity == DIAGNOSTIC_NOTE) {
        diagnostics->open->note = added;
    } else if (added) {
        map_put(&diagnostics->seen, added->key, added);
        ARRAY_PUSH(diagnostics->list, added);
    }
    diagnostics->open = added;
    diagnostics->errors += severity == DIAGNOSTIC_ERROR;
    diagnostics->warnings += severity == DIAGNOSTIC_WARNING;
}

void diagnostics_add(Diagnostics *diagnostics, Severity severity, Place place, const char *format,
                     ...)
{
    if (diagnostics_is_full(diagnostics, severity)) {
        keep(diagnostics, severity, NULL);
        return;
    }
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&message, format, arguments);
    va_end(arguments);
    const uint64_t key = hash_string(hash_string(place.offset, message.data),
                                     place.source ? place.source->name : place.file);
    if (!is_repeat(diagnostics, severity, key)) {
        Diagnostic *added = create(&diagnostics->arena, severity, place, &message);
        added->key = key;
        keep(diagnostics, severity, added);
    }
    text_release(&message);
}

static Diagnostic *copy_of(Arena *arena, const Diagnostic *diagnostic)
{
    Diagnostic *copy = ARENA_NEW(arena, Diagnostic, 1);
    *copy = *diagnostic;
    copy->file = arena_copy_string(arena, diagnostic->file);
    copy->path = arena_copy_string(arena, diagnostic->path);
    copy->message = arena_copy_string(arena, diagnostic->message);
    copy->excerpt = diagnostic->excerpt ? arena_copy_string(arena, diagnostic->excerpt) : NULL;
    copy->note = NULL;
    return copy;
}

void diagnostics_merge(Diagnostics *diagnostics, const Diagnostics *other)
{
    for (size_t i = 0; i < other->list.count; i++) {
        for (const Diagnostic *d = other->list.items[i]; d; d = d->note) {
            if (!is_repeat(diagnostics, d->severity, d->key)) {
                const bool has_room = !diagnostics_is_full(diagnostics, d->severity);
                keep(diagnostics, d->severity, has_room ? copy_of(&diagnostics->arena, d) : NULL);
            }
        }
    }
    diagnostics->blames_machine |= other->blames_machine;
}

/* Each one goes before the first of its file that it precedes. The list is short. */
void diagnostics_sort(Diagnostics *diagnostics)
{
    Diagnostic **list = diagnostics->list.items;
    for (size_t i = 1; i < diagnostics->list.count; i++) {
        Diagnostic *moved = list[i];
        for (size_t j = 0; j < i; j++) {
            if (strcmp(list[j]->file, moved->file) == 0 &&
                (list[j]->line > moved->line ||
                 (list[j]->line == moved->line && list[j]->column > moved->column))) {
                memmove(list + j + 1, list + j, (i - j) * sizeof(Diagnostic *));
                list[j] = moved;
                break;
            }
        }
    }
}

void diagnostics_release(Diagnostics *diagnostics)
{
    arena_release(&diagnostics->arena);
    map_release(&diagnostics->seen);
    free(diagnostics->list.items);
    *diagnostics = (Diagnostics){0};
}

const char *severity_name(Severity severity)
{
    static const char *const names[] = {"error", "warning", "note"};
    return names[severity];
}

void diagnostics_write_text(const Diagnostics *diagnostics, bool colored, Text *out)
{
    static const char *const colors[] = {"\x1b[1;31m", "\x1b[1;35m", "\x1b[1;36m"};
    for (size_t i = 0; i < diagnostics->list.count; i++) {
        for (const Diagnostic *d = diagnostics->list.items[i]; d; d = d->note) {
            text_add(out, colored ? "\x1b[1m" : "");
            text_add_printable(out, d->file, strlen(d->file));
            if (d->line) {
                text_format(out, ":%u:%u", d->line, d->column);
            }
            text_format(out, ": %s%s:%s ", colored ? colors[d->severity] : "",
                        severity_name(d->severity), colored ? "\x1b[0m" : "");
            text_add_printable(out, d->path, strlen(d->path));
            text_add(out, *d->path ? ": " : "");
            text_add_printable(out, d->message, strlen(d->message));
            text_format(out, "\n%s%s", d->excerpt ? d->excerpt : "", d->excerpt ? "\n" : "");
        }
    }
    const size_t hidden = diagnostics->errors + diagnostics->warnings - diagnostics->list.count;
    if (hidden) {
        text_format(out, "... and %zu more\n", hidden);
    }
}
