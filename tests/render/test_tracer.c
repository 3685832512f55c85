/* When a traced picture's samples are kept, and that keeping them changes no pixel. */
#include "render/renderer.h"

#include "support/near.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 32, HEIGHT = 24, SAMPLES = 12 };
#define SHORT_STEP 1e-9 /* Seconds, as is the next. */
#define LONG_STEP 100.0

/* Each is JSON to put in the scene, or null for none. */
typedef struct Variation {
    const char *render, *lamp, *ball, *camera, *environment;
} Variation;

static Gpu *gpu;
static Renderer *renderer;

static const char *or_none(const char *text)
{
    return text ? text : "";
}

static const Stage *load(void **state, Variation variation)
{
    char text[2048];
    snprintf(text, sizeof text,
             "{'camera': {%s 'position': [0, 2, -5]}, 'environment': {%s}, "
             "'render': {%s 'method': 'trace'}, "
             "'lights': [{%s 'type': 'point', 'position': [1, 3, -1]}, {'type': 'directional'}], "
             "'entities': [{'mesh': 'plane', 'scale': 9}, {%s 'mesh': 'sphere'}]}",
             or_none(variation.camera), or_none(variation.environment),
             variation.render ? variation.render : "'samples': 12,", or_none(variation.lamp),
             or_none(variation.ball));
    return stages_load(state, text);
}

/* Returns the samples that it starts with. */
static uint32_t draw(void **state, Variation variation)
{
    const Stage *stage = load(state, variation);
    const Shot shot = {
        .camera = stage->scene.file.camera, .width = WIDTH, .height = HEIGHT, .linear = true};
    Error error;
    renderer_set_stage(renderer, stage);
    assert_true(renderer_draw(renderer, &shot, &error));
    return renderer_trace_progress(renderer).samples;
}

/* Release its texels with free. */
static FloatImage finish(double step_seconds)
{
    Error error;
    while (renderer_trace_progress(renderer).samples < renderer_trace_progress(renderer).wanted) {
        assert_true(renderer_trace(renderer, step_seconds, &error));
    }
    FloatImage image;
    assert_true(renderer_show_traced(renderer, &error));
    assert_true(renderer_read_linear(renderer, &image, &error));
    return image;
}

static FloatImage trace_anew(void **state, Variation variation, double step_seconds)
{
    renderer_forget_traced(renderer);
    assert_int_equal(draw(state, variation), 0);
    return finish(step_seconds);
}

/* It releases both. */
static bool are_the_same(FloatImage first, FloatImage second)
{
    bool same = true;
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT * IMAGE_CHANNELS; i++) {
        same = same && first.texels[i] == second.texels[i];
    }
    free(first.texels);
    free(second.texels);
    return same;
}

static void the_length_of_its_steps_changes_no_pixel(void **state)
{
    const FloatImage by_turns = trace_anew(state, (Variation){0}, SHORT_STEP);
    assert_true(are_the_same(by_turns, trace_anew(state, (Variation){0}, LONG_STEP)));
}

static void a_lights_color_and_the_finish_are_mixed_anew_to_the_same_pixels(void **state)
{
    const Variation changed = {.lamp = "'intensity': 9, 'color': '#f80', 'temperature': 3000,",
                               .render = "'samples': 12, 'exposure': 1, 'bloom': 1,",
                               .environment = "'background': '#48c'"};
    const FloatImage before = trace_anew(state, (Variation){.lamp = "'intensity': 0,"}, LONG_STEP);
    assert_int_equal(draw(state, changed), SAMPLES);
    assert_false(are_the_same(before, finish(LONG_STEP)));

    const FloatImage mixed = finish(LONG_STEP);
    assert_true(are_the_same(mixed, trace_anew(state, changed, LONG_STEP)));
}

static void more_samples_go_on_from_those_so_far(void **state)
{
    free(trace_anew(state, (Variation){.render = "'samples': 5,"}, LONG_STEP).texels);
    assert_int_equal(draw(state, (Variation){0}), 5);
    const FloatImage continued = finish(LONG_STEP);
    assert_true(are_the_same(continued, trace_anew(state, (Variation){0}, LONG_STEP)));
}

static void any_other_change_starts_again(void **state)
{
    static const Variation changes[] = {
        {.render = "'samples': 5,"},
        {.render = "'samples': 12, 'bounces': 2,"},
        {.lamp = "'radius': 0.2,"},
        {.lamp = "'shadows': false,"},
        {.lamp = "'specular': 0,"},
        {.ball = "'position': [0, 1, 0],"},
        {.ball = "'tint': '#f00',"},
        {.ball = "'cast_shadows': false,"},
        {.ball = "'material': {'shininess': 3},"},
        {.ball = "'material': {'emissive': 1},"},
        {.camera = "'fov': 30,"},
        {.camera = "'aperture': 0.1,"},
        {.environment = "'ambient': 0.5"},
        {.environment = "'sky': {}"},
        {.environment = "'fog': {}"},
    };
    free(trace_anew(state, (Variation){0}, LONG_STEP).texels);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (draw(state, changes[i]) != 0) {
            fail_msg("change %zu kept the samples", i);
        }
    }
}

static void another_value_of_a_material_or_the_sky_starts_again(void **state)
{
    const Variation first = {.ball = "'material': {'diffuse': 0.5},",
                             .environment = "'sky': {'zenith': 0.5}"};
    free(trace_anew(state, first, LONG_STEP).texels);

    Variation other = first;
    other.ball = "'material': {'diffuse': 0.6},";
    assert_int_equal(draw(state, other), 0);

    other = first;
    other.environment = "'sky': {'zenith': 0.6}";
    assert_int_equal(draw(state, other), 0);
}

static void a_world_that_is_built_after_another_is_as_if_it_were_the_first(void **state)
{
    const Variation moved = {.ball = "'position': [1, 1, 0], 'material': {'emissive': 1},"};
    const FloatImage first = trace_anew(state, moved, LONG_STEP);
    const FloatImage other = trace_anew(state, (Variation){0}, LONG_STEP);
    assert_false(are_the_same(other, trace_anew(state, moved, LONG_STEP)));
    assert_true(are_the_same(first, finish(LONG_STEP)));
}

static void among_more_than_8_lights_a_change_of_color_starts_again(void **state)
{
    free(trace_anew(state, (Variation){.lamp = "'ring': {'count': 7},"}, LONG_STEP).texels);
    assert_int_equal(draw(state, (Variation){.lamp = "'ring': {'count': 7}, 'intensity': 2,"}),
                     SAMPLES);
    free(trace_anew(state, (Variation){.lamp = "'ring': {'count': 8},"}, LONG_STEP).texels);
    assert_int_equal(draw(state, (Variation){.lamp = "'ring': {'count': 8}, 'intensity': 2,"}), 0);
}

static void a_probe_on_the_way_changes_no_pixel(void **state)
{
    Error error;
    renderer_forget_traced(renderer);
    const Stage *stage = load(state, (Variation){0});
    const Shot shot = {.camera = stage->scene.file.camera, .width = WIDTH, .height = HEIGHT};
    renderer_set_stage(renderer, stage);
    assert_true(renderer_draw(renderer, &shot, &error));
    while (renderer_trace_progress(renderer).samples < SAMPLES / 2) {
        assert_true(renderer_trace(renderer, SHORT_STEP, &error));
    }
    assert_true(renderer_trace(renderer, SHORT_STEP, &error));
    Probe probe;
    assert_true(renderer_probe(renderer, WIDTH / 2, HEIGHT / 2, &probe, &error));
    free(probe.lights);

    assert_true(draw(state, (Variation){0}) >= SAMPLES / 2);
    const FloatImage probed = finish(SHORT_STEP);
    assert_true(are_the_same(probed, trace_anew(state, (Variation){0}, LONG_STEP)));
}

static int set_up(void **state)
{
    Error error;
    const int status = stages_set_up(state);
    gpu = gpu_create(&(GpuDesc){0}, &error);
    assert_non_null(gpu);
    renderer = renderer_create(gpu);
    return status;
}

static int tear_down(void **state)
{
    renderer_destroy(renderer);
    gpu_destroy(gpu);
    return stages_tear_down(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_length_of_its_steps_changes_no_pixel),
        cmocka_unit_test(a_lights_color_and_the_finish_are_mixed_anew_to_the_same_pixels),
        cmocka_unit_test(more_samples_go_on_from_those_so_far),
        cmocka_unit_test(any_other_change_starts_again),
        cmocka_unit_test(another_value_of_a_material_or_the_sky_starts_again),
        cmocka_unit_test(a_world_that_is_built_after_another_is_as_if_it_were_the_first),
        cmocka_unit_test(among_more_than_8_lights_a_change_of_color_starts_again),
        cmocka_unit_test(a_probe_on_the_way_changes_no_pixel),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
