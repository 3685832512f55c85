/* Checks a test's picture against its reference, and says what changed. */
#include "asset/compare.h"
#include "cli/test_run.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 8 };

/* The entity at each pixel, or null after a failure. Release with free. */
static uint32_t *identify_all(TestRun *run)
{
    const GpuRect all = {0, 0, (int32_t)run->picture.width, (int32_t)run->picture.height};
    uint32_t *entities = NEW(uint32_t, (size_t)all.width * (size_t)all.height);
    if (!renderer_identify(run->studio.renderer, all, entities, &run->studio.error)) {
        free(entities);
        return NULL;
    }
    return entities;
}

/* A line for each written entity that shows. `lines` gets the hash of each. */
static const char *list_shown(TestRun *run, const uint32_t *entities, Map *lines)
{
    Text list = {0}, path = {0};
    for (size_t i = 0; i < (size_t)run->picture.width * run->picture.height; i++) {
        if (entities[i] == NO_ENTITY || (i && entities[i] == entities[i - 1])) {
            continue;
        }
        text_truncate(&path, 0);
        placement_add_path(&path, entity_placement(&run->studio.stage->scene, entities[i]));
        if (!map_get(lines, hash_bytes(0, path.data, path.size))) {
            map_put(lines, hash_bytes(0, path.data, path.size), run);
            text_format(&list, "%s\n", path.data);
        }
    }
    text_release(&path);
    return arena_take_text(&run->options->arena, &list);
}

static void name_the_missing(TestRun *run, const uint32_t *entities, const char *before)
{
    Map now = {0};
    list_shown(run, entities, &now);
    for (size_t named = 0, size = 0; *before && named < MOST_NAMED;
         before += size + (before[size] != 0)) {
        size = strcspn(before, "\n");
        if (!map_get(&now, hash_bytes(0, before, size))) {
            text_format(&run->failure, "%.*s is in the reference, and no longer shows\n", (int)size,
                        before);
            named++;
        }
    }
    map_release(&now);
}

static bool write_reference(TestRun *run, const char *path)
{
    uint32_t *entities = identify_all(run);
    if (!entities) {
        return false;
    }
    Map lines = {0};
    const PictureNotes notes = {gpu_adapter(run->studio.gpu)->name,
                                list_shown(run, entities, &lines)};
    map_release(&lines);
    free(entities);
    file_make_folders(path);
    return picture_write_png(&run->picture, &notes, path, &run->studio.error);
}

/* Names the written entities that now show where the pixels changed, the largest share first. */
static bool explain_change(TestRun *run, const uint8_t *changed, const char *shown_before)
{
    uint32_t *entities = identify_all(run);
    if (!entities) {
        return false;
    }
    name_the_missing(run, entities, shown_before);
    const Scene *scene = &run->studio.stage->scene;
    const size_t pixels = (size_t)run->picture.width * run->picture.height;
    typedef struct Share {
        size_t pixels;
        uint32_t entity;
    } Share;
    ARRAY(Share *) shares = {0};
    Map by_placement = {0};
    Picture difference = picture_create(run->picture.width, run->picture.height);
    for (size_t i = 0; i < pixels; i++) {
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
            test_fail_at(run, placement->node,
                         arena_format(&run->options->arena, "%zu of them show %s%s", most->pixels,
                                      test_entity_name(run, most->entity),
                                      placement->count > 1 ? " or its fellow copies" : ""));
        }
        most->pixels = 0;
    }
    test_attach(run, 2, &difference);
    map_release(&by_placement);
    free(shares.items);
    free(entities);
    free(difference.pixels);
    return true;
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

bool test_check_image(TestRun *run, const Test *test)
{
    Arena *arena = &run->options->arena;
    const char *path = reference_path(arena, run->result.file, test),
               *me = arena_format(arena, "%s: %s", run->result.file, test->name);
    const uint64_t key = hash_string(0, path_relative(arena, "", path));
    const char *owner = map_get(&run->references, key);
    if (!string_ends_with(path, ".png") || (owner && strcmp(owner, me) != 0)) {
        test_fail_at(run, test->image,
                     owner ? arena_format(arena, "%s is already the reference of %s", path, owner)
                           : "a reference must be a .png file");
        return true;
    }
    map_put(&run->references, key, me);
    ARRAY_PUSH(run->reference_paths, path);
    Picture expected = {0};
    Text shown = {0};
    Error error;
    size_t count = 0;
    uint8_t *changed = NEW(uint8_t, (size_t)run->picture.width * run->picture.height);
    const char *fault = NULL;
    if (!picture_read(path, &expected, &shown, &error)) {
        fault = arena_format(arena, "%s; --update writes the reference", error.message);
    } else if (expected.width != run->picture.width || expected.height != run->picture.height) {
        fault =
            arena_format(arena, "%s is %u by %u, and the picture is %u by %u", path, expected.width,
                         expected.height, run->picture.width, run->picture.height);
    } else if (pictures_differ(&expected, &run->picture, &test->tolerance, changed, &count)) {
        fault = arena_format(arena, "%zu pixels differ from %s", count, path);
    }
    bool ok = true;
    const bool updates = fault && run->options->given[OPTION_UPDATE];
    const bool fails_otherwise = run->failure.size > 0;
    if (updates && !fails_otherwise) {
        ok = test_may_update(run, path) && write_reference(run, path);
        run->result.updated = ok;
    } else if (updates) {
        test_fail_at(run, test->image,
                     arena_format(arena,
                                  "%s was not updated, since the test fails for another reason",
                                  path));
    } else if (fault) {
        test_fail_at(run, test->image, fault);
        if (expected.pixels) {
            test_attach(run, 0, &expected);
        }
        ok = !count || explain_change(run, changed, text_string(&shown));
    }
    text_release(&shown);
    free(expected.pixels);
    free(changed);
    return ok;
}
