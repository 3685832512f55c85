/* Fills a cache folder with every variant of the built-in shaders. The build runs it. */
#include "base/console.h"
#include "base/parallel.h"
#include "shader/programs.h"

#include <stdlib.h>

typedef struct Job {
    const char *folder, *cache;
    ARRAY(Variant) variants;
    int32_t failures;
} Job;

static void compile(void *context, size_t index)
{
    Job *job = context;
    Arena arena = {0};
    Watch watch = {0};
    Diagnostics diagnostics = {0};
    ShaderDesc desc = program_describe(&arena, job->variants.items[index]);
    desc.folder = job->folder;
    desc.caches[1] = job->cache;
    Shader *shader =
        system_atomic_add(&job->failures, 0) ? NULL : shader_load(&desc, &watch, &diagnostics);
    system_atomic_add(&job->failures, !shader);
    console_diagnostics(&diagnostics);
    shared_release(shader);
    diagnostics_release(&diagnostics);
    watch_release(&watch);
    arena_release(&arena);
}

int main(int count, char **arguments)
{
    Arena arena = {0};
    arguments = system_start(&arena, &count, arguments);
    if (count != 3) {
        console_message("usage: diorama-compile-shaders SHADER-FOLDER CACHE-FOLDER");
        return FAULT_USAGE;
    }
    shader_prepare();
    Job job = {.folder = arguments[1], .cache = arguments[2]};
    for (Program program = 0; program < PROGRAM_COUNT; program++) {
        for (uint32_t features = 0; features < FEATURE_END && program != PROGRAM_USER_POST;
             features++) {
            if (program_features(program, features) == features) {
                ARRAY_PUSH(job.variants, (Variant){program, features, NULL});
            }
        }
    }
    parallel_for(job.variants.count, compile, &job);
    free(job.variants.items);
    arena_release(&arena);
    return job.failures ? FAULT_INPUT : FAULT_NONE;
}
