/* diorama test: runs the tests that scene files hold, and writes their reports. */
#include "base/console.h"
#include "cli/commands.h"
#include "studio/testing/cause_lists.h"
#include "studio/testing/pruning.h"
#include "studio/testing/runner.h"

#include <stdlib.h>

typedef void (*ReportWriter)(const Results *results, Text *out);

static bool print_result(const Result *result, Error *error)
{
    Text out = {0};
    result_write_text(result, &out);
    return command_print_report(&out, error);
}

static bool write_report(const Studio *studio, const Results *results, const char *path,
                         ReportWriter write, Error *error)
{
    if (!studio_may_write(studio, path, error)) {
        return false;
    }
    Text text = {0};
    write(results, &text);
    file_make_folders(path);
    const bool ok = system_write_file(path, text.data, text.size, WRITE_OUTPUT, error);
    text_release(&text);
    return ok;
}

/* Each that was asked for is tried, whether or not the other can be written. */
static bool write_reports(Options *options, const Studio *studio, const Results *results,
                          Error *error)
{
    const char *junit = options->given[OPTION_JUNIT];
    const char *folder = options->given[OPTION_REPORT];
    bool has_junit = true;
    if (junit) {
        has_junit = write_report(studio, results, junit, results_write_junit, error);
    }
    bool has_page = true;
    if (folder) {
        const char *page = path_join(&options->arena, folder, "index.html");
        has_page = write_report(studio, results, page, results_write_html, error);
    }
    return has_junit && has_page;
}

static bool prune(const Options *options, const TestRunDesc *run, const Results *results,
                  SceneFiles *pruned, Error *error)
{
    if (!options->given[OPTION_PRUNE]) {
        return true;
    }
    if (results_count_failures(results) > 0) {
        console_message("diorama: warning: nothing is pruned while a test fails");
        return true;
    }
    const PruneDesc desc = {.studio = run->studio,
                            .scenes = run->scenes,
                            .words = options->words.items,
                            .word_count = options->words.count};
    return references_prune(&desc, pruned, error);
}

static void list_pruned(const SceneFiles *pruned, Text *out)
{
    for (size_t i = 0; i < pruned->paths.count; i++) {
        text_add(out, "pruned  ");
        text_add_printable(out, pruned->paths.items[i], strlen(pruned->paths.items[i]));
        text_add(out, "\n");
    }
}

/* A run that ends early still gets its reports and its JSON. Of several errors, the last is kept.
 */
static bool run_and_report(Options *options, Studio *studio, SceneFiles *scenes, Results *results,
                           Error *error)
{
    const TestRunDesc desc = {
        .studio = studio,
        .scenes = scenes,
        .arena = &options->arena,
        .selection = {.filter = options->given[OPTION_FILTER],
                      .shard = options->shard,
                      .shard_count = options->shard_count},
        .is_strict = options->given[OPTION_STRICT] != NULL,
        .updates = options->given[OPTION_UPDATE] != NULL,
        .keeps_pictures = options->given[OPTION_REPORT] != NULL,
        .on_result = options->json ? NULL : print_result,
    };
    SceneFiles pruned = {0};
    const bool ran = command_find_scenes(options, scenes, error) &&
                     tests_run(&desc, results, error) &&
                     prune(options, &desc, results, &pruned, error);
    shared_causes_annotate(results);
    const bool reported = write_reports(options, studio, results, error);

    Text out = {0};
    if (options->json) {
        results_write_json(results, &pruned, &out);
    } else {
        list_pruned(&pruned, &out);
    }
    if (!options->json && ran && reported) {
        results_write_summary(results, &out);
    }
    scene_files_release(&pruned);
    const bool printed =
        options->json ? command_print(&out, error) : command_print_report(&out, error);
    return ran && reported && printed;
}

bool command_test(Options *options, Error *error)
{
    const char *const *given = options->given;
    if (given[OPTION_PRUNE] && (given[OPTION_FILTER] || given[OPTION_SHARD] || given[OPTION_SET])) {
        return FAIL(
            error, FAULT_USAGE,
            "--prune needs every test as it is written, so it takes no --filter, --shard or --set");
    }
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    SceneFiles scenes = {0};
    Results results = {0};
    /* As in "--junit *.json", which is better refused before the tests than after. */
    const char *junit = options->given[OPTION_JUNIT];
    const bool may_start = !junit || studio_may_write(&studio, junit, error);
    bool ok = may_start && run_and_report(options, &studio, &scenes, &results, error);
    if (ok && results_count_failures(&results) > 0) {
        error_fill_reported(error, FAULT_INPUT);
        ok = false;
    }
    free(results.items);
    studio_release(&studio);
    scene_files_release(&scenes);
    return ok;
}
