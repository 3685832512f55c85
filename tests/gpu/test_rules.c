/* The checks that stand in for Direct3D's debug layer fire when a rule is broken. */
#include "gpu/rules.h"
#include "stage/shader_library.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <string.h>

static void assert_says(const char *message, const char *words)
{
    assert_true(message && strstr(message, words));
}

static void states_copies_and_fences(void **unused)
{
    (void)unused;
    const GpuResource plain = {
        .state = D3D12_RESOURCE_STATE_COPY_DEST, .format = GPU_RGBA8, .shape = SHAPE_TEXTURE};
    assert_null(rule_transition(&plain, SHADER_READ_STATE));
    assert_says(rule_transition(&plain, D3D12_RESOURCE_STATE_COPY_DEST), "must change");
    assert_says(rule_transition(&plain, D3D12_RESOURCE_STATE_RENDER_TARGET), "kind of target");
    assert_says(rule_transition(&plain, D3D12_RESOURCE_STATE_COPY_DEST | SHADER_READ_STATE),
                "combined");
    assert_says(rule_transition(&(GpuResource){.memory = MEMORY_UPLOAD}, SHADER_READ_STATE),
                "upload");
    assert_says(rule_footprint(&(D3D12_PLACED_SUBRESOURCE_FOOTPRINT){.Footprint.RowPitch = 40}),
                "256");
    assert_says(rule_footprint(&(D3D12_PLACED_SUBRESOURCE_FOOTPRINT){.Offset = 4}), "512");
    assert_says(rule_table_entry(&plain, SHAPE_BUFFER, false), "dimension");
    assert_says(rule_finished(5, 4), "fence");
    assert_says(rule_dispatch(65536, 1), "65,535");
}

/* Each mistake is made in a real draw, on a device of its own, since a failure sticks. */
static void mistakes_in_a_draw(void **unused)
{
    (void)unused;
    static const char *const expected[] = {NULL,
                                           "not aligned",
                                           "is empty",
                                           "read and written",
                                           "after its submission",
                                           "formats differ"};
    ShaderLibrary *library = shader_library_create(NULL);
    Diagnostics diagnostics = {0};
    const Shader *vertex = shader_library_get(library, (Variant){.program = PROGRAM_SCREEN_VERTEX},
                                              NULL, &diagnostics);
    const Shader *pixel =
        shader_library_get(library, (Variant){.program = PROGRAM_BLOOM_UP}, NULL, &diagnostics);
    const Shader *stranger =
        shader_library_get(library, (Variant){.program = PROGRAM_GUIDE_PIXEL}, NULL, &diagnostics);
    assert_says(rule_linkage(vertex, stranger), "in order");
    for (size_t mistake = 0; mistake < COUNT_OF(expected); mistake++) {
        Error error = {0};
        Gpu *gpu = gpu_create(&(GpuDesc){0}, &error);
        assert_non_null(gpu);
        GpuPipeline *pipeline = gpu_pipeline_create(
            gpu,
            &(GpuPipelineDesc){.label = "test",
                               .vertex = vertex,
                               .pixel = pixel,
                               .state.format = mistake == 5 ? GPU_RGBA16F : GPU_RGBA8},
            &error);
        const GpuTextureDesc desc = {.label = "test", .width = 4, .height = 4, .format = GPU_RGBA8};
        GpuResource *source = gpu_texture_create(gpu, &desc),
                    *target = gpu_texture_create(gpu, &desc);
        GpuBindings bindings = {.constants[1] = gpu_transient(gpu, (float[4]){0}, 16),
                                .resources[17] = mistake == 2   ? NULL
                                                 : mistake == 3 ? target
                                                                : source};
        bindings.constants[1].offset += mistake == 1 ? 64 : 0;
        assert_true(mistake != 4 || gpu_submit(gpu, &error));
        gpu_draw(gpu, &(GpuDraw){.pipeline = pipeline,
                                 .target = &(GpuTarget){.color = target},
                                 .bindings = &bindings,
                                 .count = 3});
        shared_release(source); /* While the list still needs them. */
        shared_release(target);
        shared_release(pipeline);
        assert_int_equal(gpu_finish(gpu, &error), !mistake);
        if (mistake) {
            assert_says(error.message, expected[mistake]);
        }
        gpu_destroy(gpu);
    }
    shared_release(vertex);
    shared_release(pixel);
    shared_release(stranger);
    shader_library_destroy(library);
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {cmocka_unit_test(states_copies_and_fences),
                                       cmocka_unit_test(mistakes_in_a_draw)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
