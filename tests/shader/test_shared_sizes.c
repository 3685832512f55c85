/* Each struct that C sends as constants is as large as reflection says that HLSL takes it to be. */
#include "shared/backdrop.h"
#include "shared/cull.h"
#include "shared/entity.h"
#include "shared/inspect.h"
#include "shared/lights.h"
#include "shared/material.h"
#include "shared/openness.h"
#include "shared/partition.h"
#include "shared/post.h"
#include "shared/shadows.h"
#include "shared/sort.h"
#include "shared/trace.h"
#include "shared/view.h"
#include "shared/world.h"
#include "stage/shader_library.h"
#include "support/near.h"

#include <string.h>

/* By the name that shaders give the buffer. */
static const struct {
    const char *name;
    size_t size;
} sizes[] = {
    {"view", sizeof(struct ViewConstants)},
    {"material", sizeof(struct MaterialConstants)},
    {"lighting", sizeof(struct LightingConstants)},
    {"shadows", sizeof(struct ShadowConstants)},
    {"threads", sizeof(struct ThreadConstants)},
    {"cull", sizeof(struct CullConstants)},
    {"building", sizeof(struct PyramidConstants)},
    {"sorting", sizeof(struct SortConstants)},
    {"partition", sizeof(struct PartitionConstants)},
    {"probe", sizeof(struct ProbeConstants)},
    {"finish", sizeof(struct FinishConstants)},
    {"bloom", sizeof(struct BloomConstants)},
    {"overlay", sizeof(struct OverlayConstants)},
    {"layering", sizeof(struct LayerConstants)},
    {"backdrop", sizeof(struct BackdropConstants)},
    {"occlusion", sizeof(struct OpennessConstants)},
    {"trace", sizeof(struct TraceConstants)},
    {"film", sizeof(struct FilmConstants)},
    {"placing", sizeof(struct PlaceConstants)},
    {"nans", sizeof(struct NanConstants)},
};

static size_t size_in_c(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        if (strcmp(sizes[i].name, name) == 0) {
            return sizes[i].size;
        }
    }
    fail_msg("the constant buffer \"%s\" needs a row in this file's table", name);
    return 0;
}

static void every_constant_buffer_is_as_large_in_c_as_in_hlsl(void **unused)
{
    (void)unused;
    shader_prepare();
    ShaderLibrary *library = shader_library_create(NULL);
    Diagnostics diagnostics = {0};
    size_t checked = 0;
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        if (program_needs_user_file(program)) {
            continue;
        }
        const Variant variant = {.program = program, .features = FEATURE_END - 1};
        const Shader *shader = shader_library_get(library, variant, NULL, &diagnostics);
        assert_non_null(shader);
        for (size_t i = 0; i < shader->blocks.count; i++) {
            const ShaderBlock *block = &shader->blocks.items[i];
            assert_int_equal(block->size, size_in_c(block->name));
            checked++;
        }
        shared_release(shader);
    }
    assert_true(checked >= COUNT_OF(sizes));
    diagnostics_release(&diagnostics);
    shader_library_destroy(library);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_constant_buffer_is_as_large_in_c_as_in_hlsl),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
