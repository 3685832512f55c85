/* A pass cannot use a program that src/stage/shaders.c forgot, which would then never reload. */
#include "render/renderer.h"

#include "support/near.h"
#include "support/stages.h"
#include "support/words.h"

static const char scene[] = "{'render': {'bloom': 1}, 'entities': [{'mesh': 'cube'}]}";

static bool draw(const Stage *stage, Error *error)
{
    Gpu *gpu = gpu_create(&(GpuDesc){0}, error);
    assert_non_null(gpu);
    Renderer *renderer = renderer_create(gpu);
    renderer_set_stage(renderer, stage);
    const Shot shot = {.camera = stage->scene.file.camera, .width = 8, .height = 8};
    const bool ok = renderer_draw(renderer, &shot, error) && gpu_finish(gpu, error);
    renderer_destroy(renderer);
    gpu_destroy(gpu);
    return ok;
}

static void a_frame_draws_with_the_programs_that_its_stage_lists(void **state)
{
    Error error;
    assert_true(draw(stages_load(state, scene), &error));
}

static void a_frame_that_uses_another_fails_and_names_it(void **state)
{
    Stage *stage = without_const(stages_load(state, scene));
    stage->shaders.has_program[PROGRAM_BLOOM_UP] = false;
    Error error;
    assert_false(draw(stage, &error));
    assert_says(error.message, "uses up_main, which src/stage/shaders.c does not list");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_draws_with_the_programs_that_its_stage_lists),
        cmocka_unit_test(a_frame_that_uses_another_fails_and_names_it),
    };
    return cmocka_run_group_tests(tests, stages_set_up, stages_tear_down);
}
