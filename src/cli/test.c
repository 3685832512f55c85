/* diorama test: runs the tests that scene files hold, on one device. */
#include "cli/test_run.h"
#include "scene/edit.h"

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

static bool load_for(TestRun *run, const Test *test)
{
    Arena *arena = &run->options->arena;
    Override *overrides = ARENA_NEW(arena, Override, test->set ? test->set->count : 0);
    size_t count = 0;
    for (const Node *node = node_first(test->set); node; node = node->next) {
        Text value = {0};
        edit_add_json(arena, &value, node, node->source->folder);
        overrides[count++] =
            (Override){node->key, arena_take_text(arena, &value), node->source->folder};
    }
    const bool ok = studio_load(&run->studio, run->result.file, overrides, count, false);
    if (!ok) {
        diagnostics_write_text(&run->studio.diagnostics, false, &run->failure);
    }
    return ok;
}

static bool check(TestRun *run, const Test *test)
{
    Studio *studio = &run->studio;
    Shot shot;
    if (!load_for(run, test) || !studio_shot(studio, test->camera, &shot)) {
        return false;
    }
    shot.moment.time = test->time;
    shot.width = test->size[0] ? test->size[0] : shot.width;
    shot.height = test->size[0] ? test->size[1] : shot.height;
    if (!studio_draw(studio, &shot, &run->picture)) {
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
static bool run_test(TestRun *run, const char *file, const Test *test)
{
    Arena *arena = &run->options->arena;
    const double started = system_seconds();
    run->result = (Result){.file = file, .name = arena_copy_string(arena, test->name)};
    run->picture = (Picture){0};
    const bool done = check(run, test);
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
        return false;
    }
    Text out = {0};
    const char *lines =
        arena_format(arena, "%-7s %s: %s\n%s",
                     run->result.failure   ? "FAILED"
                     : run->result.updated ? "updated"
                                           : "ok",
                     file, test->name, run->result.failure ? run->result.failure : "");
    for (const char *line = lines; *line && !run->options->json; line += strcspn(line, "\n") + 1) {
        text_add(&out, line == lines ? "" : "        ");
        text_add_printable(&out, line, strcspn(line, "\n"));
        text_add(&out, "\n");
    }
    run->studio.error = (Error){0};
    return studio_print(&run->studio, &out);
}

static bool write_report(TestRun *run, const char *path,
                         void (*write)(const Results *results, Text *out))
{
    Text text = {0};
    write(&run->results, &text);
    file_make_folders(path);
    const bool ok = system_write_file(path, text.data, text.size, WRITE_OUTPUT, &run->studio.error);
    text_release(&text);
    return ok;
}

Fault command_test(Options *options)
{
    TestRun run = {.options = options};
    Paths paths = {0};
    studio_init(&run.studio, options, true);
    bool ok = find_scenes(options, &paths, &run.studio.error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const Stage *stage = studio_load(&run.studio, paths.items[i], NULL, 0, false)
                                 ? shared_retain(run.studio.stage)
                                 : NULL;
        if (!stage || !stage->scene.tests.count) {
            ok = run_test(&run, paths.items[i], &(Test){.name = "loads and draws"});
        }
        for (size_t t = 0; ok && stage && t < stage->scene.tests.count; t++) {
            ok = run_test(&run, paths.items[i], &stage->scene.tests.items[t]);
        }
        shared_release(stage);
    }
    const char *junit = options->given[OPTION_JUNIT], *report = options->given[OPTION_REPORT];
    ok = (!junit || write_report(&run, junit, results_write_junit)) && ok;
    ok = (!report || write_report(&run, path_join(&options->arena, report, "index.html"),
                                  results_write_html)) &&
         ok;
    const size_t failed = results_failures(&run.results);
    Text out = {0};
    if (options->json) {
        results_write_json(&run.results, &out);
    } else if (ok) {
        results_write_recap(&run.results, &out);
        text_format(&out, "%zu passed, %zu failed\n", run.results.count - failed, failed);
    }
    ok = studio_print(&run.studio, &out) && ok && !failed;
    free(paths.items);
    free(run.results.items);
    map_release(&run.references);
    return studio_finish(&run.studio, ok);
}
