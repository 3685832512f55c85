#include "edit/difference.h"

#include "base/line_diff.h"

#include <stdlib.h>

enum { MOST_LINES = 2000 };
enum { CONTEXT_LINES = 1 };
enum { LONGEST_LINE_BYTES = 400, BYTES_BEFORE_CHANGE = 60 };

typedef struct Span {
    size_t from, to;
} Span;

static Line without_ending(Line line)
{
    while (line.size > 0 &&
           (line.text[line.size - 1] == '\n' || line.text[line.size - 1] == '\r')) {
        line.size--;
    }
    return line;
}

static size_t character_start(Line line, size_t offset)
{
    while (offset > 0 && offset < line.size && utf8_is_continuation(line.text[offset])) {
        offset--;
    }
    return offset;
}

static bool is_of_word(char c)
{
    return ascii_is_letter(c) || ascii_is_digit(c) || c == '.';
}

/* What is left of `line` without the words and numbers that it starts and ends with as `other`
 * does. */
static Span find_change(Line line, Line other)
{
    const size_t shorter = MIN(line.size, other.size);
    size_t start = 0;
    while (start < shorter && line.text[start] == other.text[start]) {
        start++;
    }
    size_t tail = 0;
    while (start + tail < shorter &&
           line.text[line.size - 1 - tail] == other.text[other.size - 1 - tail]) {
        tail++;
    }
    size_t end = line.size - tail;
    while (start > 0 && start < end && is_of_word(line.text[start]) &&
           is_of_word(line.text[start - 1])) {
        start--;
    }
    while (start < end && end < line.size && is_of_word(line.text[end - 1]) &&
           is_of_word(line.text[end])) {
        end++;
    }
    while (end < line.size && utf8_is_continuation(line.text[end])) {
        end++;
    }
    return (Span){.from = character_start(line, start), .to = end};
}

static void add_line(Difference *difference, DiffLineKind kind, size_t index, Line line,
                     Span change)
{
    if (difference->lines.count >= MOST_LINES) {
        return;
    }
    Span shown = {.from = 0, .to = line.size};
    if (line.size > LONGEST_LINE_BYTES) {
        shown.from = character_start(line, change.from - MIN(change.from, BYTES_BEFORE_CHANGE));
        shown.to = character_start(line, MIN(shown.from + LONGEST_LINE_BYTES, line.size));
    }
    const size_t change_end = MIN(change.to, shown.to);

    DiffLine added = {.kind = kind, .number = (uint32_t)index + 1};
    Text text = {0};
    text_add(&text, shown.from > 0 ? "..." : "");
    text_add_printable(&text, line.text + shown.from, change.from - shown.from);
    added.changed_from = (uint32_t)text.size;
    text_add_printable(&text, line.text + change.from, change_end - change.from);
    added.changed_to = (uint32_t)text.size;
    text_add_printable(&text, line.text + change_end, shown.to - change_end);
    text_add(&text, shown.to < line.size ? "..." : "");
    added.text = arena_take_text(&difference->arena, &text);
    ARRAY_PUSH(difference->lines, added);
}

static void add_note(Difference *difference, DiffLineKind kind, const char *text)
{
    add_line(difference, kind, 0, (Line){.text = text, .size = strlen(text)}, (Span){0});
}

static void add_kept(Difference *difference, const LineDiff *diff, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        add_line(difference, DIFF_KEPT, i, without_ending(diff->new_lines.items[i]), (Span){0});
    }
}

/* One side of a hunk. */
typedef struct Side {
    DiffLineKind kind;
    const Lines *lines;
    size_t first, count;
} Side;

/* The lines of the two sides are taken to pair up from the top. */
static void add_side(Difference *difference, Side side, Side other)
{
    for (size_t i = 0; i < side.count; i++) {
        const Line line = without_ending(side.lines->items[side.first + i]);
        Span change = {0};
        if (i < other.count) {
            change = find_change(line, without_ending(other.lines->items[other.first + i]));
        }
        add_line(difference, side.kind, side.first + i, line, change);
    }
}

static void add_hunk(Difference *difference, const LineDiff *diff, Hunk hunk)
{
    const Side removed = {.kind = DIFF_REMOVED,
                          .lines = &diff->old_lines,
                          .first = hunk.old_first,
                          .count = hunk.old_count};
    const Side added = {.kind = DIFF_ADDED,
                        .lines = &diff->new_lines,
                        .first = hunk.new_first,
                        .count = hunk.new_count};
    add_side(difference, removed, added);
    add_side(difference, added, removed);
    difference->removed_count += hunk.old_count;
    difference->added_count += hunk.new_count;
}

static void add_hunks(Difference *difference, const LineDiff *diff)
{
    size_t done = 0; /* Of the new lines. */
    for (size_t i = 0; i < diff->hunks.count; i++) {
        const Hunk hunk = diff->hunks.items[i];
        const size_t context = MAX(done, hunk.new_first - MIN(hunk.new_first, CONTEXT_LINES));
        if (i > 0 && context > done) {
            add_note(difference, DIFF_GAP, "");
        }
        add_kept(difference, diff, context, hunk.new_first);
        add_hunk(difference, diff, hunk);

        const bool is_last = i + 1 == diff->hunks.count;
        const size_t next = is_last ? diff->new_lines.count : diff->hunks.items[i + 1].new_first;
        const size_t end = hunk.new_first + hunk.new_count;
        done = MIN(end + CONTEXT_LINES, next);
        add_kept(difference, diff, end, done);
    }
}

Difference difference_of(const Drafts *drafts)
{
    Difference difference = {0};
    for (size_t i = 0; i < drafts->files.count; i++) {
        const Draft before = drafts_original(drafts, i);
        const Draft *after = &drafts->files.items[i];
        LineDiff diff = line_diff((Line){.text = before.text, .size = before.size},
                                  (Line){.text = after->text, .size = after->size});
        if (diff.hunks.count > 0) {
            add_note(&difference, DIFF_FILE, after->path);
            add_hunks(&difference, &diff);
        }
        line_diff_release(&diff);
    }
    if (difference.lines.count == MOST_LINES) {
        ARRAY_PUSH(difference.lines,
                   (DiffLine){.kind = DIFF_GAP, .text = "The rest is not shown."});
    }
    return difference;
}

void difference_release(Difference *difference)
{
    arena_release(&difference->arena);
    free(difference->lines.items);
    *difference = (Difference){0};
}
