#include "studio/testing/cause_lists.h"

#include "base/annotations.h"
#include "base/console.h"

#include <stdlib.h>

/* Of changes, and of the tests that share one. JSON has them all. */
enum { MOST_LISTED_CHANGES = 20, MOST_LISTED_TESTS = 3 };

/* One change, and the failed tests whose references it came after. */
typedef struct Cause {
    const char *words;
    const char *source; /* Its "file:line", or null. */
    const Result *first_tests[MOST_LISTED_TESTS];
    size_t test_count;
    size_t order; /* In which it was met. */
} Cause;

typedef struct Causes {
    Arena arena;
    ARRAY(Cause *) list;
} Causes;

static int compare_causes(const void *a, const void *b)
{
    const Cause *first = *(const Cause *const *)a;
    const Cause *second = *(const Cause *const *)b;
    if (first->test_count != second->test_count) {
        return first->test_count > second->test_count ? -1 : 1;
    }
    return first->order < second->order ? -1 : 1;
}

/* Each once, those that most tests share first. */
static Causes gather_causes(const Results *results)
{
    Causes causes = {0};
    Map by_words = {0};
    Text words = {0};
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = &results->items[i];
        for (size_t c = 0; c < result->change_count; c++) {
            text_truncate(&words, 0);
            value_change_add_text(&words, &result->changes[c]);
            Cause *cause = map_get(&by_words, hash_string(0, words.data));
            if (!cause) {
                cause = ARENA_NEW(&causes.arena, Cause, 1);
                cause->words = arena_copy_string(&causes.arena, words.data);
                cause->source = result->changes[c].source;
                cause->order = ARRAY_PUSH(causes.list, cause);
                map_put(&by_words, hash_string(0, words.data), cause);
            }
            if (cause->test_count < MOST_LISTED_TESTS) {
                cause->first_tests[cause->test_count] = result;
            }
            cause->test_count++;
        }
    }
    if (causes.list.count > 0) {
        qsort(causes.list.items, causes.list.count, sizeof(Cause *), compare_causes);
    }
    text_release(&words);
    map_release(&by_words);
    return causes;
}

static void add_sharing_tests(Text *out, const Cause *cause)
{
    text_format(out, "    in %zu failed %s: ", cause->test_count,
                cause->test_count == 1 ? "test" : "tests");
    for (size_t i = 0; i < MIN(cause->test_count, MOST_LISTED_TESTS); i++) {
        const Result *result = cause->first_tests[i];
        text_format(out, "%s%s: %s", i > 0 ? "; " : "", result->file, result->name);
    }
    text_add(out, cause->test_count > MOST_LISTED_TESTS ? "; ...\n" : "\n");
}

static void add_count_of_unlisted(Text *out, size_t change_count)
{
    if (change_count > MOST_LISTED_CHANGES) {
        text_format(out, "... and %zu more\n", change_count - MOST_LISTED_CHANGES);
    }
}

void shared_causes_describe(const Results *results, Text *out)
{
    Causes causes = gather_causes(results);
    for (size_t i = 0; i < MIN(causes.list.count, MOST_LISTED_CHANGES); i++) {
        text_format(out, "%s\n", causes.list.items[i]->words);
        add_sharing_tests(out, causes.list.items[i]);
    }
    add_count_of_unlisted(out, causes.list.count);
    free(causes.list.items);
    arena_release(&causes.arena);
}

static void annotate_cause(Arena *arena, const Cause *cause)
{
    /* GitHub shows only ten of each severity, and the failed tests are errors. */
    Diagnostic change = {
        .severity = DIAGNOSTIC_WARNING, .file = "", .path = "", .message = cause->words};
    const char *colon = cause->source ? strrchr(cause->source, ':') : NULL;
    if (colon) {
        change.file = arena_copy(arena, cause->source, (size_t)(colon - cause->source));
        change.line = (uint32_t)strtoul(colon + 1, NULL, 10);
        change.end_line = change.line;
    }
    console_annotate(&change, arena_format(arena, "Changed in %zu failed %s", cause->test_count,
                                           cause->test_count == 1 ? "test" : "tests"));
}

void shared_causes_annotate(const Results *results)
{
    if (!annotations_are_wanted()) {
        return;
    }
    Causes causes = gather_causes(results);
    for (size_t i = 0; i < MIN(causes.list.count, MOST_LISTED_CHANGES); i++) {
        annotate_cause(&causes.arena, causes.list.items[i]);
    }
    free(causes.list.items);
    arena_release(&causes.arena);
}

void own_causes_describe(const Result *result, Text *out)
{
    for (size_t i = 0; i < MIN(result->change_count, MOST_LISTED_CHANGES); i++) {
        value_change_add_text(out, &result->changes[i]);
        text_add(out, "\n");
    }
    add_count_of_unlisted(out, result->change_count);
}
