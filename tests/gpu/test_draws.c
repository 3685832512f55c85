/* A mistake in a real draw is reported. Each test has its own device, since a failure sticks. */
#include "render/samplers.h"
#include "shared/post.h"
#include "shared/slots.h"
#include "stage/shader_library.h"

#include "support/words.h"

#include <stdlib.h>

/* All that a correct draw needs: a blur from one texture into another. */
typedef struct Bench {
    ShaderLibrary *library;
    Gpu *gpu;
    GpuResource *source, *target;
    GpuBindings bindings;
    GpuFormat format;
    Program pixel;
    Error error;
} Bench;

static int set_up_without_samplers(void **state)
{
    Bench *bench = NEW(Bench, 1);
    *state = bench;
    bench->library = shader_library_create(NULL);
    bench->gpu = gpu_create(&(GpuDesc){0}, &bench->error);
    assert_non_null(bench->gpu);
    const GpuTextureDesc desc = {.label = "test", .width = 4, .height = 4, .format = GPU_RGBA8};
    bench->source = gpu_texture_create(bench->gpu, &desc);
    bench->target = gpu_texture_create(bench->gpu, &desc);
    const struct BloomConstants constants = {0};
    bench->bindings.constants[CONSTANTS_PASS] =
        gpu_transient(bench->gpu, &constants, sizeof constants);
    bench->bindings.resources[SLOT_INPUT] = bench->source;
    bench->format = GPU_RGBA8;
    bench->pixel = PROGRAM_BLOOM_UP;
    return 0;
}

static int set_up(void **state)
{
    set_up_without_samplers(state);
    const Bench *bench = *state;
    samplers_set_fixed(bench->gpu);
    return 0;
}

static int tear_down(void **state)
{
    Bench *bench = *state;
    shared_release(bench->source);
    shared_release(bench->target);
    gpu_destroy(bench->gpu);
    shader_library_destroy(bench->library);
    free(bench);
    return 0;
}

static GpuPipeline *create_pipeline(Bench *bench)
{
    Diagnostics diagnostics = {0};
    const Variant vertex = {.program = PROGRAM_SCREEN_VERTEX};
    const Variant pixel = {.program = bench->pixel};
    const GpuPipelineDesc desc = {
        .label = "test",
        .vertex = shader_library_get(bench->library, vertex, NULL, &diagnostics),
        .pixel = shader_library_get(bench->library, pixel, NULL, &diagnostics),
        .state.format = bench->format};
    GpuPipeline *pipeline = gpu_pipeline_create(bench->gpu, &desc, &bench->error);
    shared_release(desc.vertex);
    shared_release(desc.pixel);
    diagnostics_release(&diagnostics);
    return pipeline;
}

static void record_draw(Bench *bench)
{
    GpuPipeline *pipeline = create_pipeline(bench);
    assert_non_null(pipeline);
    const GpuTarget target = {.color = bench->target};
    const GpuDraw draw = {
        .pipeline = pipeline, .target = &target, .bindings = &bench->bindings, .count = 3};
    gpu_draw(bench->gpu, &draw);
    shared_release(pipeline);
}

static void assert_draw_fails(Bench *bench, const char *words)
{
    record_draw(bench);
    assert_false(gpu_finish(bench->gpu, &bench->error));
    assert_says(bench->error.message, words);
}

static void resources_outlive_their_release_until_the_draw_is_done(void **state)
{
    Bench *bench = *state;
    record_draw(bench);
    shared_release(bench->source);
    shared_release(bench->target);
    bench->source = NULL;
    bench->target = NULL;
    assert_true(gpu_finish(bench->gpu, &bench->error));
}

static void constants_must_be_aligned(void **state)
{
    Bench *bench = *state;
    bench->bindings.constants[CONSTANTS_PASS].offset += 64;
    assert_draw_fails(bench, "not aligned");
}

static void a_slot_in_use_must_be_filled(void **state)
{
    Bench *bench = *state;
    bench->bindings.resources[SLOT_INPUT] = NULL;
    assert_draw_fails(bench, "is empty");
}

static void the_target_cannot_be_read(void **state)
{
    Bench *bench = *state;
    bench->bindings.resources[SLOT_INPUT] = bench->target;
    assert_draw_fails(bench, "read and written");
}

static void transient_memory_ends_with_its_submission(void **state)
{
    Bench *bench = *state;
    assert_true(gpu_submit(bench->gpu, &bench->error));
    assert_draw_fails(bench, "after its submission");
}

static void the_target_must_have_the_pipelines_format(void **state)
{
    Bench *bench = *state;
    bench->format = GPU_RGBA16F;
    assert_draw_fails(bench, "formats differ");
}

static void a_pixel_shader_must_fit_its_vertex_shader(void **state)
{
    Bench *bench = *state;
    bench->pixel = PROGRAM_GUIDE_PIXEL;
    assert_null(create_pipeline(bench));
    assert_says(bench->error.message, "in order");
}

static void the_only_fixed_samplers_are_those_that_were_given(void **state)
{
    Bench *bench = *state;
    gpu_set_fixed_samplers(bench->gpu, NULL, 0);
    assert_null(create_pipeline(bench));
    assert_says(bench->error.message, "the root signature lacks");
}

#define DRAW_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        DRAW_TEST(resources_outlive_their_release_until_the_draw_is_done),
        DRAW_TEST(constants_must_be_aligned),
        DRAW_TEST(a_slot_in_use_must_be_filled),
        DRAW_TEST(the_target_cannot_be_read),
        DRAW_TEST(transient_memory_ends_with_its_submission),
        DRAW_TEST(the_target_must_have_the_pipelines_format),
        DRAW_TEST(a_pixel_shader_must_fit_its_vertex_shader),
        cmocka_unit_test_setup_teardown(the_only_fixed_samplers_are_those_that_were_given,
                                        set_up_without_samplers, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
