/* diorama test: runs the tests that scene files hold, on one device. */
#include "cli/test_run.h"

#include <stdlib.h>
#include <string.h>

void test_fail_at(TestRun *run, const Node *node, const char *message)
{
    node_add_location(&run->failure, node);
    text_format(&run->failure, ": %s\n", message);
}

const char *test_entity_name(TestRun *run, uint32_t entity)
{
    if (entity == NO_ENTITY) {
        return NULL;
    }
    Text name = {0};
    const Placement *placement = entity_placement(&run->studio.stage->scene, entity);
    entity_add_name(&name, placement, entity - placement->first);
    return arena_take_text(&run->options->arena, &name);
}

static bool check_pixel(TestRun *run, const PixelTest *pixel)
{
    Arena *arena = &run->options->arena;
    const uint32_t x = pixel->at[0], y = pixel->at[1];
    if (x >= run->picture.width || y >= run->picture.height) {
        test_fail_at(run, pixel->record.node,
                     arena_format(arena, "pixel %u,%u is outside the picture", x, y));
        return true;
    }
    uint32_t entity = NO_ENTITY;
    if (pixel->entity &&
        !renderer_identify(run->studio.renderer, (GpuRect){(int32_t)x, (int32_t)y, 1, 1}, &entity,
                           &run->studio.error)) {
        return false;
    }
    const char *found = test_entity_name(run, entity),
               *wanted = node_is(pixel->entity, NODE_STRING) ? pixel->entity->string : NULL;
    if (found && wanted ? strcmp(found, wanted) != 0 : found != wanted) {
        test_fail_at(run, pixel->record.node,
                     arena_format(arena, "pixel %u,%u: expected entity %s, found %s", x, y,
                                  wanted ? wanted : "(none)", found ? found : "(none)"));
    }
    const uint8_t *actual = picture_at(&run->picture, x, y);
    int levels[3], off = 0;
    for (int i = 0; i < 3; i++) {
        levels[i] = (int)lroundf(255 * (pixel->color.hex || run->studio.stage->scene.raw
                                            ? pixel->color.value[i]
                                            : srgb_encode(pixel->color.value[i])));
        off = MAX(off, abs(levels[i] - actual[i]));
    }
    if (GIVEN(pixel_table, pixel, color) && off > (int)pixel->tolerance) {
        test_fail_at(run, pixel->record.node,
                     arena_format(arena, "pixel %u,%u: expected #%02x%02x%02x, found #%02x%02x%02x",
                                  x, y, levels[0], levels[1], levels[2], actual[0], actual[1],
                                  actual[2]));
    }
    return true;
}

void test_attach(TestRun *run, int slot, const Picture *picture)
{
    Text png = {0};
    if (run->options->given[OPTION_REPORT]) {
        picture_encode_png(picture, NULL, &png);
        run->result.images[slot] = results_data_url(&run->options->arena, &png);
    }
    text_release(&png);
}

/* A scene that comes later in the run, or one test of it, may use the file as a texture. */
static void find_all_inputs(TestRun *run)
{
    Studio scout;
    studio_init(&scout, run->options, false);
    scout.inputs = run->studio.inputs;
    for (size_t i = 0; i < run->scenes.count; i++) {
        TestFile file;
        test_file_open(&file, &scout, run->scenes.items[i]);
        for (size_t t = 0; file.stage && t < file.stage->scene.tests.count; t++) {
            test_file_prepare(&file, &scout, &file.stage->scene.tests.items[t]);
        }
        test_file_close(&file, &scout);
    }
    run->studio.inputs = scout.inputs;
    scout.inputs = (Inputs){0};
    studio_finish(&scout, true);
    run->knows_all_inputs = true;
}

bool test_may_update(TestRun *run, const char *reference)
{
    if (!run->knows_all_inputs && system_file_info(reference).kind == FILE_REGULAR) {
        find_all_inputs(run);
    }
    return studio_may_write(&run->studio, reference);
}

static bool check(TestRun *run, TestFile *file, const Test *test)
{
    Studio *studio = &run->studio;
    if (!test_file_prepare(file, studio, test)) {
        diagnostics_write_text(&studio->diagnostics, false, &run->failure);
        return false;
    }
    if (node_first(test->set)) {
        studio_report_new(studio);
    }
    Shot shot;
    if (!studio_shot(studio, test->camera, &shot)) {
        return false;
    }
    /* The record's float is too coarse for a late time. */
    const Node *time = node_member(test->record.node, "time");
    shot.moment.time = 0;
    if (time) {
        node_number(time, &shot.moment.time);
    }
    shot.width = test->size[0] ? test->size[0] : shot.width;
    shot.height = test->size[0] ? test->size[1] : shot.height;
    if (!studio_draw(studio, &shot, &run->picture) || !studio_warn_of_nans(studio)) {
        return false;
    }
    const uint32_t entities = studio->stage->scene.expansion->count;
    if (GIVEN(test_table, test, entities) && test->entities != entities) {
        test_fail_at(run, node_member(test->record.node, "entities"),
                     arena_format(&run->options->arena, "expected %u entities, found %u",
                                  test->entities, entities));
    }
    for (uint32_t i = 0; test->pixels && i < test->pixels->count; i++) {
        if (!check_pixel(run, &test->pixel_tests[i])) {
            return false;
        }
    }
    return !test->image || test_check_image(run, test);
}

/* Returns false if the machine failed, which ends the run. */
static bool run_test(TestRun *run, TestFile *file, const Test *test)
{
    Arena *arena = &run->options->arena;
    const double started = system_seconds();
    run->result = (Result){.file = file->path, .name = arena_copy_string(arena, test->name)};
    run->picture = (Picture){0};
    const bool done = check(run, file, test);
    if (!done && run->studio.error.message[0]) {
        text_format(&run->failure, "%s\n", run->studio.error.message);
    }
    if (run->failure.size && run->picture.pixels) {
        test_attach(run, 1, &run->picture);
    }
    free(run->picture.pixels);
    run->result.failure = run->failure.size ? arena_take_text(arena, &run->failure) : NULL;
    run->result.seconds = system_seconds() - started;
    ARRAY_PUSH(run->results, run->result);
    if (!done && run->studio.error.fault == FAULT_MACHINE) {
        studio_report_new(&run->studio);
        return false;
    }
    Text out = {0};
    const char *lines =
        arena_format(arena, "%-7s %s: %s\n%s",
                     run->result.failure   ? "FAILED"
                     : run->result.updated ? "updated"
                                           : "ok",
                     file->path, test->name, run->result.failure ? run->result.failure : "");
    for (const char *line = lines; *line && !run->options->json; line += strcspn(line, "\n") + 1) {
        text_add(&out, line == lines ? "" : "        ");
        text_add_printable(&out, line, strcspn(line, "\n"));
        text_add(&out, "\n");
    }
    run->studio.error = (Error){0};
    return studio_print(&run->studio, &out);
}

static bool run_file(TestRun *run, const char *path)
{
    TestFile file;
    test_file_open(&file, &run->studio, path);
    if (file.stage) {
        studio_report_new(&run->studio);
    }
    const size_t count = file.stage ? file.stage->scene.tests.count : 0;
    bool ok = count || run_test(run, &file, &(Test){.name = "loads and draws"});
    for (size_t i = 0; ok && i < count; i++) {
        ok = run_test(run, &file, &file.stage->scene.tests.items[i]);
    }
    test_file_close(&file, &run->studio);
    return ok;
}

/* `path` may be null. */
static bool write_report(TestRun *run, const char *path,
                         void (*write)(const Results *results, Text *out))
{
    if (!path) {
        return true;
    }
    if (!studio_may_write(&run->studio, path)) {
        return false;
    }
    Text text = {0};
    write(&run->results, &text);
    file_make_folders(path);
    const bool ok = system_write_file(path, text.data, text.size, WRITE_OUTPUT, &run->studio.error);
    text_release(&text);
    return ok;
}

static void count_references_as_inputs(TestRun *run)
{
    Watch references = {0};
    for (size_t i = 0; i < run->reference_paths.count; i++) {
        watch_add(&references, run->reference_paths.items[i]);
    }
    inputs_add(&run->studio.inputs, &references);
    watch_release(&references);
}

Fault command_test(Options *options)
{
    TestRun run = {.options = options};
    studio_init(&run.studio, options, true);
    const char *junit = options->given[OPTION_JUNIT];
    const char *folder = options->given[OPTION_REPORT];
    const char *page = folder ? path_join(&options->arena, folder, "index.html") : NULL;
    /* As in "--junit *.json", which is better refused before the tests than after. */
    if (junit && !studio_may_write(&run.studio, junit)) {
        return studio_finish(&run.studio, false);
    }
    bool ok = find_scenes(options, &run.scenes, &run.studio.error);
    for (size_t i = 0; ok && i < run.scenes.count; i++) {
        ok = run_file(&run, run.scenes.items[i]);
    }
    count_references_as_inputs(&run);
    ok = write_report(&run, junit, results_write_junit) && ok;
    ok = write_report(&run, page, results_write_html) && ok;
    const size_t failed = results_failures(&run.results);
    Text out = {0};
    if (options->json) {
        results_write_json(&run.results, &out);
    } else if (ok) {
        results_write_recap(&run.results, &out);
        text_format(&out, "%zu passed, %zu failed\n", run.results.count - failed, failed);
    }
    ok = studio_print(&run.studio, &out) && ok && !failed;
    free(run.scenes.items);
    free(run.reference_paths.items);
    free(run.results.items);
    map_release(&run.references);
    return studio_finish(&run.studio, ok);
}
