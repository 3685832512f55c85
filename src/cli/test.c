/* diorama test: runs the tests that scene files hold, on one device. */
#include "asset/compare.h"
#include "cli/results.h"
#include "cli/studio.h"
#include "scene/edit.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 8 };

typedef struct TestRun {
    Options *options;
    Studio studio;
    Results results;
    Map references; /* To the test that owns each. */
    Result result;  /* Of the test in hand, as are the rest. */
    Text failure;
    Picture picture;
} TestRun;

static void fail_at(TestRun *run, const Node *node, const char *message)
{
    node_add_location(&run->failure, node);
    text_format(&run->failure, ": %s\n", message);
}

static const char *entity_name(TestRun *run, uint32_t entity)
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
        fail_at(run, pixel->record.node,
                arena_format(arena, "pixel %u,%u is outside the picture", x, y));
        return true;
    }
    uint32_t entity = NO_ENTITY;
    if (pixel->entity &&
        !renderer_identify(run->studio.renderer, (GpuRect){(int32_t)x, (int32_t)y, 1, 1}, &entity,
                           &run->studio.error)) {
        return false;
    }
    const char *found = entity_name(run, entity),
               *wanted = node_is(pixel->entity, NODE_STRING) ? pixel->entity->string : NULL;
    if (found && wanted ? strcmp(found, wanted) != 0 : found != wanted) {
        fail_at(run, pixel->record.node,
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
        fail_at(run, pixel->record.node,
                arena_format(arena, "pixel %u,%u: expected #%02x%02x%02x, found #%02x%02x%02x", x,
                             y, levels[0], levels[1], levels[2], actual[0], actual[1], actual[2]));
    }
    return true;
}

static void attach(TestRun *run, int slot, const Picture *picture)
{
    Text png = {0};
    if (run->options->given[OPTION_REPORT]) {
        picture_encode_png(picture, NULL, &png);
        run->result.images[slot] = results_data_url(&run->options->arena, &png);
    }
    text_release(&png);
}

/* Names the written entities that now show where the pixels changed, the largest share first. */
static bool explain_change(TestRun *run, const uint8_t *changed)
{
    const Scene *scene = &run->studio.stage->scene;
    const size_t pixels = (size_t)run->picture.width * run->picture.height;
    typedef struct Share {
        size_t pixels;
        uint32_t entity;
    } Share;
    ARRAY(Share *) shares = {0};
    Map by_placement = {0};
    uint32_t *entities = NEW(uint32_t, pixels);
    Picture difference = picture_create(run->picture.width, run->picture.height);
    const bool ok =
        renderer_identify(run->studio.renderer,
                          (GpuRect){0, 0, (int32_t)difference.width, (int32_t)difference.height},
                          entities, &run->studio.error);
    for (size_t i = 0; ok && i < pixels; i++) {
        const uint8_t grey = run->picture.pixels[4 * i + 1] / 3;
        memcpy(difference.pixels + 4 * i, (uint8_t[]){changed[i] ? 255 : grey, grey, grey, 255}, 4);
        if (!changed[i]) {
            continue;
        }
        const uint32_t first =
            entities[i] == NO_ENTITY ? NO_ENTITY : entity_placement(scene, entities[i])->first;
        Share *share = map_get(&by_placement, HASH_VALUE(0, first));
        if (!share) {
            share = ARENA_NEW(&run->options->arena, Share, 1);
            map_put(&by_placement, HASH_VALUE(0, first), share);
            ARRAY_PUSH(shares, share);
        }
        *share = (Share){share->pixels + 1, entities[i]};
    }
    for (size_t named = 0; named < MIN(shares.count, MOST_NAMED); named++) {
        Share *most = shares.items[0];
        for (size_t i = 1; i < shares.count; i++) {
            most = shares.items[i]->pixels > most->pixels ? shares.items[i] : most;
        }
        if (most->entity == NO_ENTITY) {
            text_format(&run->failure, "%zu of them now show the background\n", most->pixels);
        } else {
            const Placement *placement = entity_placement(scene, most->entity);
            fail_at(run, placement->node,
                    arena_format(&run->options->arena, "%zu of them show %s%s", most->pixels,
                                 entity_name(run, most->entity),
                                 placement->count > 1 ? " or its fellow copies" : ""));
        }
        most->pixels = 0;
    }
    attach(run, 2, &difference);
    map_release(&by_placement);
    free(shares.items);
    free(entities);
    free(difference.pixels);
    return ok;
}

static const char *reference_path(Arena *arena, const char *scene, const Test *test)
{
    if (test->image->type == NODE_STRING) {
        return path_join(arena, test->image->source->folder, test->image->string);
    }
    char *name = arena_copy_string(arena, test->name);
    for (char *c = name; *c; c++) {
        *c = (char)(strchr("/\\:*?\"<>|", *c) || (unsigned char)*c < ' ' ? '_' : *c);
    }
    return path_beside(arena, scene,
                       arena_format(arena, "refs/%s/%s.png", path_stem(arena, scene), name));
}

static bool check_image(TestRun *run, const Test *test)
{
    Arena *arena = &run->options->arena;
    const char *path = reference_path(arena, run->result.file, test),
               *me = arena_format(arena, "%s: %s", run->result.file, test->name);
    const uint64_t key = hash_string(0, path_relative(arena, "", path));
    const char *owner = map_get(&run->references, key);
    if (!string_ends_with(path, ".png") || (owner && strcmp(owner, me) != 0)) {
        fail_at(run, test->image,
                owner ? arena_format(arena, "%s is already the reference of %s", path, owner)
                      : "a reference must be a .png file");
        return true;
    }
    map_put(&run->references, key, me);
    Picture expected = {0};
    Error error;
    size_t count = 0;
    uint8_t *changed = NEW(uint8_t, (size_t)run->picture.width * run->picture.height);
    const char *fault = NULL;
    if (!picture_read(path, &expected, &error)) {
        fault = arena_format(arena, "%s; --update writes the reference", error.message);
    } else if (expected.width != run->picture.width || expected.height != run->picture.height) {
        fault =
            arena_format(arena, "%s is %u by %u, and the picture is %u by %u", path, expected.width,
                         expected.height, run->picture.width, run->picture.height);
    } else if (pictures_differ(&expected, &run->picture, &test->tolerance, changed, &count)) {
        fault = arena_format(arena, "%zu pixels differ from %s", count, path);
    }
    bool ok = true;
    if (fault && run->options->given[OPTION_UPDATE]) {
        file_make_folders(path);
        ok = run->result.updated = picture_write_png(
            &run->picture, gpu_adapter(run->studio.gpu)->name, path, &run->studio.error);
    } else if (fault) {
        fail_at(run, test->image, fault);
        if (expected.pixels) {
            attach(run, 0, &expected);
        }
        ok = !count || explain_change(run, changed);
    }
    free(expected.pixels);
    free(changed);
    return ok;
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
        fail_at(run, node_member(test->record.node, "entities"),
                arena_format(&run->options->arena, "expected %u entities, found %u", test->entities,
                             entities));
    }
    for (uint32_t i = 0; test->pixels && i < test->pixels->count; i++) {
        if (!check_pixel(run, &test->pixel_tests[i])) {
            return false;
        }
    }
    return !test->image || check_image(run, test);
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
        attach(run, 1, &run->picture);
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
