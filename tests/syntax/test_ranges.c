/* Parses random JSON, to check the byte ranges of its nodes and that comments change nothing. */
#include "base/text.h"
#include "edit/restate.h"
#include "syntax/json.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { DOCUMENT_COUNT = 2000, MOST_DEPTH = 4, MOST_ITEMS = 3 };

typedef enum Kind { SCALAR, LIST, OBJECT, KIND_COUNT } Kind;

/* Writes each value twice: plainly, and with comments, spacing and trailing commas. */
typedef struct Generator {
    uint32_t state;
    Text plain, noisy;
} Generator;

/* The linear congruential generator of "Numerical Recipes", whose high bits are the good ones. */
static uint32_t pick(Generator *generator, uint32_t count)
{
    generator->state = generator->state * 1664525U + 1013904223U;
    return (generator->state >> 16) % count;
}

static void add_blank(Generator *generator)
{
    static const char *const blanks[] = {"", " ", "\r\n\t", "/* ] , */", "// \" }\n"};
    text_add(&generator->noisy, blanks[pick(generator, COUNT_OF(blanks))]);
}

static void add_token(Generator *generator, const char *token)
{
    text_add(&generator->plain, token);
    add_blank(generator);
    text_add(&generator->noisy, token);
    add_blank(generator);
}

static void add_value(Generator *generator, int depth)
{
    static const char *const scalars[] = {
        "0", "-1.5e3", "true", "null", "\"a // b\"", "\"\\\"\\u00e9\"",
    };
    static const char *const keys[MOST_ITEMS] = {"\"a\"", "\"b\"", "\"c\""};

    const Kind kind = depth < MOST_DEPTH ? (Kind)pick(generator, KIND_COUNT) : SCALAR;
    if (kind == SCALAR) {
        add_token(generator, scalars[pick(generator, COUNT_OF(scalars))]);
        return;
    }
    add_token(generator, kind == LIST ? "[" : "{");
    const uint32_t count = pick(generator, MOST_ITEMS + 1);
    for (uint32_t i = 0; i < count; i++) {
        if (kind == OBJECT) {
            add_token(generator, keys[i]);
            add_token(generator, ":");
        }
        add_value(generator, depth + 1);
        if (i + 1 < count) {
            add_token(generator, ",");
        } else if (pick(generator, 2)) {
            text_add(&generator->noisy, ",");
        }
    }
    add_token(generator, kind == LIST ? "]" : "}");
}

static const Node *parse(Arena *arena, const char *text)
{
    const Node *node = json_try(arena, "", text);
    assert_non_null(node);
    return node;
}

static void assert_same_value(Arena *arena, const Node *a, const Node *b)
{
    const Role no_role = {0};
    assert_string_equal(restate_value(arena, a, no_role, ""), restate_value(arena, b, no_role, ""));
}

static void comments_spacing_and_trailing_commas_change_nothing(void **unused)
{
    (void)unused;
    Generator generator = {0};
    for (int i = 0; i < DOCUMENT_COUNT; i++) {
        Arena arena = {0};
        add_value(&generator, 0);
        const Node *noisy = parse(&arena, arena_take_text(&arena, &generator.noisy));
        const Node *plain = parse(&arena, arena_take_text(&arena, &generator.plain));
        assert_same_value(&arena, noisy, plain);
        arena_release(&arena);
    }
}

static void assert_ranges_hold_their_values(Arena *arena, const Node *node)
{
    const char *text = arena_copy(arena, node->source->text + node->start, node->end - node->start);
    assert_same_value(arena, parse(arena, text), node);
    for (const Node *child = node_first(node); child; child = child->next) {
        assert_ranges_hold_their_values(arena, child);
    }
}

static void the_range_of_each_node_parses_to_the_same_value(void **unused)
{
    (void)unused;
    Generator generator = {0};
    for (int i = 0; i < DOCUMENT_COUNT; i++) {
        Arena arena = {0};
        add_value(&generator, 0);
        const Node *root = parse(&arena, arena_take_text(&arena, &generator.noisy));
        assert_ranges_hold_their_values(&arena, root);
        arena_release(&arena);
    }
    text_release(&generator.plain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comments_spacing_and_trailing_commas_change_nothing),
        cmocka_unit_test(the_range_of_each_node_parses_to_the_same_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
