/* diorama check: loads scenes with their assets and shaders, with no GPU. */
#include "cli/studio.h"

#include <stdlib.h>

Fault command_check(Options *options)
{
    Studio studio;
    Paths paths = {0};
    Text out = {0};
    studio_init(&studio, options, false);
    loader_check_unused(studio.loader);
    bool ok = find_scenes(options, &paths, &studio.error);
    size_t failed = 0;
    bool machine_failed = false;
    for (size_t i = 0; ok && i < paths.count; i++) {
        const bool loaded = studio_load(&studio, &(DocumentDesc){.path = paths.items[i]});
        if (!options->json) {
            console_diagnostics(&studio.diagnostics);
        }
        machine_failed |= studio.diagnostics.blames_machine;
        const bool passed =
            loaded && !(options->given[OPTION_STRICT] && studio.diagnostics.warnings);
        failed += !passed;
        if (options->json) {
            const Scene *scene = studio.stage ? &studio.stage->scene : NULL;
            text_add(&out, i ? ",\n  {\"path\": " : "{\"files\": [\n  {\"path\": ");
            text_add_json(&out, paths.items[i]);
            text_format(&out, ", \"ok\": %s, \"entities\": %u, \"lights\": %zu, \"diagnostics\": ",
                        passed ? "true" : "false", scene ? scene->expansion->count : 0,
                        scene ? scene->lights.count : 0);
            diagnostics_write_json(&studio.diagnostics, &out);
            text_add(&out, i + 1 == paths.count ? "}\n]}\n" : "}");
        }
    }
    if (ok && !options->json) {
        text_format(&out, "%zu %s checked, %zu failed\n", paths.count,
                    paths.count == 1 ? "file" : "files", failed);
    }
    ok = studio_print(&studio, &out) && ok && !failed;
    if (machine_failed) {
        studio.error.fault = FAULT_MACHINE;
    }
    free(paths.items);
    return studio_finish(&studio, ok);
}
