/* Myers's greedy search, from "An O(ND) Difference Algorithm and Its Variations" (1986).
 *
 * A path goes right to drop an old line, down to add a new one, and along a diagonal over lines
 * that are equal. Round d finds how far right each diagonal k = x - y gets with d such changes. */
#include "base/line_diff.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CHANGES = 1000 };

/* The lines between those that the two texts start and end with. */
typedef struct Search {
    const Line *old_lines, *new_lines;
    int64_t old_count, new_count;
    ARRAY(int64_t) reaches; /* Round d has d + 1 of them, for k = -d, -d + 2, ..., d. */
} Search;

static Lines split_lines(Line text)
{
    Lines lines = {0};
    size_t start = 0;
    for (size_t i = 0; i < text.size; i++) {
        const bool is_last = i + 1 == text.size;
        const bool is_lone_return = text.text[i] == '\r' && (is_last || text.text[i + 1] != '\n');
        if (text.text[i] == '\n' || is_lone_return || is_last) {
            ARRAY_PUSH(lines, (Line){.text = text.text + start, .size = i + 1 - start});
            start = i + 1;
        }
    }
    return lines;
}

static bool lines_are_equal(Line a, Line b)
{
    return a.size == b.size && memcmp(a.text, b.text, a.size) == 0;
}

static int64_t reach_of(const Search *search, int64_t round, int64_t diagonal)
{
    const int64_t earlier_rounds = round * (round + 1) / 2;
    return search->reaches.items[earlier_rounds + (diagonal + round) / 2];
}

/* Whether the best path to this diagonal ends by adding a line, and not by dropping one. */
static bool comes_by_adding(const Search *search, int64_t round, int64_t diagonal)
{
    if (diagonal == -round || diagonal == round) {
        return diagonal == -round;
    }
    return reach_of(search, round - 1, diagonal - 1) < reach_of(search, round - 1, diagonal + 1);
}

static int64_t extend_path(const Search *search, int64_t round, int64_t diagonal)
{
    int64_t x = 0;
    if (round > 0 && comes_by_adding(search, round, diagonal)) {
        x = reach_of(search, round - 1, diagonal + 1);
    } else if (round > 0) {
        x = reach_of(search, round - 1, diagonal - 1) + 1;
    }
    while (x < search->old_count && x - diagonal < search->new_count &&
           lines_are_equal(search->old_lines[x], search->new_lines[x - diagonal])) {
        x++;
    }
    return x;
}

/* Returns how many lines have to change, or -1 if too many. */
static int64_t count_changes(Search *search)
{
    for (int64_t round = 0; round <= MOST_CHANGES; round++) {
        for (int64_t diagonal = -round; diagonal <= round; diagonal += 2) {
            const int64_t x = extend_path(search, round, diagonal);
            ARRAY_PUSH(search->reaches, x);
            if (x == search->old_count && x - diagonal == search->new_count) {
                return round;
            }
        }
    }
    return -1;
}

/* The changes of single lines, from the top. Release with free. */
static Hunk *trace_back(const Search *search, int64_t change_count)
{
    Hunk *changes = NEW(Hunk, (size_t)change_count);
    int64_t diagonal = search->old_count - search->new_count;
    for (int64_t round = change_count; round > 0; round--) {
        const bool adds = comes_by_adding(search, round, diagonal);
        diagonal += adds ? 1 : -1;
        const int64_t x = reach_of(search, round - 1, diagonal);
        changes[round - 1] = (Hunk){.old_first = (size_t)x,
                                    .old_count = adds ? 0 : 1,
                                    .new_first = (size_t)(x - diagonal),
                                    .new_count = adds ? 1 : 0};
    }
    return changes;
}

/* `change` counts its lines from `skipped`. It joins the last hunk if it touches that. */
static void add_change(LineDiff *diff, Hunk change, size_t skipped)
{
    change.old_first += skipped;
    change.new_first += skipped;
    Hunk *last = diff->hunks.count ? &diff->hunks.items[diff->hunks.count - 1] : NULL;
    if (last && last->old_first + last->old_count == change.old_first) {
        last->old_count += change.old_count;
        last->new_count += change.new_count;
    } else {
        ARRAY_PUSH(diff->hunks, change);
    }
}

LineDiff line_diff(Line old_text, Line new_text)
{
    LineDiff diff = {.old_lines = split_lines(old_text), .new_lines = split_lines(new_text)};
    const Line *old_lines = diff.old_lines.items;
    const Line *new_lines = diff.new_lines.items;
    size_t old_end = diff.old_lines.count;
    size_t new_end = diff.new_lines.count;
    size_t first = 0;
    while (first < MIN(old_end, new_end) && lines_are_equal(old_lines[first], new_lines[first])) {
        first++;
    }
    while (first < MIN(old_end, new_end) &&
           lines_are_equal(old_lines[old_end - 1], new_lines[new_end - 1])) {
        old_end--;
        new_end--;
    }
    const Hunk whole = {.old_count = old_end - first, .new_count = new_end - first};
    if (whole.old_count == 0 || whole.new_count == 0) {
        if (whole.old_count + whole.new_count > 0) {
            add_change(&diff, whole, first);
        }
        return diff;
    }

    Search search = {.old_lines = old_lines + first,
                     .new_lines = new_lines + first,
                     .old_count = (int64_t)whole.old_count,
                     .new_count = (int64_t)whole.new_count};
    const int64_t change_count = count_changes(&search);
    if (change_count < 0) {
        add_change(&diff, whole, first);
    } else {
        Hunk *changes = trace_back(&search, change_count);
        for (int64_t i = 0; i < change_count; i++) {
            add_change(&diff, changes[i], first);
        }
        free(changes);
    }
    free(search.reaches.items);
    return diff;
}

void line_diff_release(LineDiff *diff)
{
    free(diff->old_lines.items);
    free(diff->new_lines.items);
    free(diff->hunks.items);
}
