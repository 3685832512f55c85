/* The text layer, random draws and the player, with no files and no device. */
#include "base/parallel.h"
#include "edit/restate.h"
#include "scene/expand.h"
#include "support/near.h"
#include "syntax/json.h"
#include "viewer/navigation.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <string.h>

static uint32_t pick(uint32_t *state, uint32_t count)
{
    return (uint32_t)(expand_draw((*state)++, 0, 0) * (float)count);
}

/* Writes one random value twice: plainly, and with comments, spacing and trailing commas. */
static void generate(uint32_t *state, int depth, Text *plain, Text *noisy)
{
    static const char *const scalars[] = {"0",    "-1.5e3",     "true",
                                          "null", "\"a // b\"", "\"\\\"\\u00e9\""};
    static const char *const blanks[] = {"", " ", "\r\n\t", "/* ] , */", "// \" }\n"};
    const uint32_t kind = depth < 4 ? pick(state, 3) : 0, count = kind ? pick(state, 4) : 0;
    const char *opening = kind ? (kind == 1 ? "[" : "{") : scalars[pick(state, COUNT_OF(scalars))];
    text_add(plain, opening);
    text_format(noisy, "%s%s", blanks[pick(state, COUNT_OF(blanks))], opening);
    for (uint32_t i = 0; i < count; i++) {
        if (kind == 2) {
            text_format(plain, "\"k%u\":", i);
            text_format(noisy, "\"k%u\"%s:", i, blanks[pick(state, COUNT_OF(blanks))]);
        }
        generate(state, depth + 1, plain, noisy);
        text_add(plain, i + 1 < count ? "," : "");
        text_add(noisy, i + 1 < count || pick(state, 2) ? "," : "");
    }
    const char *closing = kind ? (kind == 1 ? "]" : "}") : "";
    text_add(plain, closing);
    text_format(noisy, "%s%s", closing, blanks[pick(state, COUNT_OF(blanks))]);
}

static const char *restated(Arena *arena, const Node *node)
{
    assert_non_null(node);
    return restate_value(arena, node, (Role){0}, "");
}

static void check_ranges(Arena *arena, const Node *node)
{
    const Node *again = json_try(
        arena, "", arena_copy(arena, node->source->text + node->start, node->end - node->start));
    assert_string_equal(restated(arena, again), restated(arena, node));
    for (const Node *child = node_first(node); child; child = child->next) {
        check_ranges(arena, child);
    }
}

static void ranges_reparse_and_comments_change_nothing(void **unused)
{
    (void)unused;
    for (uint32_t state = 0; state < 60000;) {
        Arena arena = {0};
        Text plain = {0}, noisy = {0};
        generate(&state, 0, &plain, &noisy);
        const Node *node = json_try(&arena, "", arena_take_text(&arena, &noisy));
        assert_string_equal(
            restated(&arena, node),
            restated(&arena, json_try(&arena, "", arena_take_text(&arena, &plain))));
        check_ranges(&arena, node);
        arena_release(&arena);
    }
}

static void draws_are_those_of_the_format(void **unused)
{
    (void)unused;
    assert_near(expand_draw(0, 0, 0), 0.499477, 1e-6);
    assert_near(expand_draw(0, 1, 12), 0.616870, 1e-6);
    assert_near(expand_draw(7, 342, 16), 0.367171, 1e-6);
}

static void the_player_walks_the_same_at_any_frame_rate(void **unused)
{
    (void)unused;
    const Camera camera = {.position = {{0, 2, -8}}, .up = {{0, 1, 0}}};
    const Player player = {.speed = 5, .turn_rate = 10};
    Moment slow = {0}, fast = {0};
    for (int i = 0; i < 240; i++) {
        player_walk(&fast, &player, 0, &camera, VEC3(-1, 0, 0), 1.0F / 240);
    }
    for (int i = 0; i < 10; i++) {
        player_walk(&slow, &player, 0, &camera, VEC3(-1, 0, 0), 0.1F);
    }
    assert_near(slow.player_yaw_degrees, (-90 * (1 - expf(-10))), 0.01);
    assert_true(glms_vec3_distance(slow.player_offset, fast.player_offset) < 0.005F);
    assert_true(slow.player_offset.x < -4 && slow.player_offset.z > 0);
}

static void load_numbered(void *counts, size_t index)
{
    char text[100];
    snprintf(text, sizeof text, "{\"entities\": [{\"ring\": {\"count\": %zu}}]}", index + 1);
    const Draft draft = {"s.json", text, strlen(text), false};
    Scene scene;
    Diagnostics diagnostics = {0};
    if (scene_init(&scene, &(DocumentDesc){.path = draft.path, .drafts = &draft, .draft_count = 1},
                   NULL, &diagnostics)) {
        ((uint32_t *)counts)[index] = scene.expansion->count;
    }
    scene_release(&scene);
    diagnostics_release(&diagnostics);
}

static void scenes_load_on_several_threads(void **unused)
{
    (void)unused;
    uint32_t counts[500] = {0};
    parallel_for(COUNT_OF(counts), load_numbered, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(counts[i], i + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_reparse_and_comments_change_nothing),
        cmocka_unit_test(draws_are_those_of_the_format),
        cmocka_unit_test(scenes_load_on_several_threads),
        cmocka_unit_test(the_player_walks_the_same_at_any_frame_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
