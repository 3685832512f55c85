#include "studio/testing/difference.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NAMED = 8 }; /* In each list of a failure, which has to fit a screen. */
enum { PIXEL_BYTES = 4, GREEN_CHANNEL = 1 };
enum { DIMMING = 3 }; /* What has not changed is so many times darker, for red to stand out. */

/* The changed pixels that show one written entity, or the background. */
typedef struct Share {
    size_t pixels;
    uint32_t entity; /* One of its copies that shows, or NO_ENTITY. */
} Share;

typedef ARRAY(Share *) Shares;

static size_t pixel_count(const Trial *trial)
{
    return (size_t)trial->picture.width * trial->picture.height;
}

/* The entity at each pixel, or null after a failure. Release with free. */
static uint32_t *identify_all(const Trial *trial, Error *error)
{
    const GpuRect all = {.width = (int32_t)trial->picture.width,
                         .height = (int32_t)trial->picture.height};
    uint32_t *entities = NEW(uint32_t, pixel_count(trial));
    if (!renderer_identify(trial->studio->renderer, all, entities, error)) {
        free(entities);
        return NULL;
    }
    return entities;
}

/* `listed` gets the hash of each line. */
static void list_shown(const Trial *trial, const uint32_t *entities, Text *out, Map *listed)
{
    Text path = {0};
    for (size_t i = 0; i < pixel_count(trial); i++) {
        const bool repeats = i > 0 && entities[i] == entities[i - 1];
        if (entities[i] == NO_ENTITY || repeats) {
            continue;
        }
        text_truncate(&path, 0);
        placement_add_path(&path, entity_placement(trial_scene(trial), entities[i]));
        const uint64_t key = hash_bytes(0, path.data, path.size);
        if (!map_get(listed, key)) {
            map_put(listed, key, trial);
            text_format(out, "%s\n", path.data);
        }
    }
    text_release(&path);
}

bool difference_list_shown(const Trial *trial, Text *out, Error *error)
{
    uint32_t *entities = identify_all(trial, error);
    if (!entities) {
        return false;
    }
    Map listed = {0};
    list_shown(trial, entities, out, &listed);
    map_release(&listed);
    free(entities);
    return true;
}

static void name_the_missing(Trial *trial, const uint32_t *entities, const char *shown_before)
{
    Text unused = {0};
    Map shown_now = {0};
    list_shown(trial, entities, &unused, &shown_now);
    size_t named = 0;
    const char *line = shown_before;
    while (*line && named < MOST_NAMED) {
        const size_t size = strcspn(line, "\n");
        if (!map_get(&shown_now, hash_bytes(0, line, size))) {
            text_format(&trial->failure, "%.*s is in the reference, and no longer shows\n",
                        (int)size, line);
            named++;
        }
        line += size;
        if (*line == '\n') {
            line++;
        }
    }
    map_release(&shown_now);
    text_release(&unused);
}

/* Release the result with free(items). */
static Shares count_shares(const Trial *trial, const uint32_t *entities, const uint8_t *changed)
{
    Shares shares = {0};
    Map by_first_copy = {0};
    for (size_t i = 0; i < pixel_count(trial); i++) {
        if (!changed[i]) {
            continue;
        }
        uint32_t first_copy = NO_ENTITY;
        if (entities[i] != NO_ENTITY) {
            first_copy = entity_placement(trial_scene(trial), entities[i])->first;
        }
        const uint64_t key = HASH_VALUE(0, first_copy);
        Share *share = map_get(&by_first_copy, key);
        if (!share) {
            share = ARENA_NEW(trial->arena, Share, 1);
            map_put(&by_first_copy, key, share);
            ARRAY_PUSH(shares, share);
        }
        share->pixels++;
        share->entity = entities[i];
    }
    map_release(&by_first_copy);
    return shares;
}

/* Of equals, the first. */
static Share *largest_share(const Shares *shares)
{
    Share *largest = shares->items[0];
    for (size_t i = 1; i < shares->count; i++) {
        if (shares->items[i]->pixels > largest->pixels) {
            largest = shares->items[i];
        }
    }
    return largest;
}

static void name_share(Trial *trial, const Share *share)
{
    if (share->entity == NO_ENTITY) {
        text_format(&trial->failure, "%zu of them now show the background\n", share->pixels);
        return;
    }
    const Placement *placement = entity_placement(trial_scene(trial), share->entity);
    trial_fail_at(trial, placement->node, "%zu of them show %s%s", share->pixels,
                  trial_entity_name(trial, share->entity),
                  placement->count > 1 ? " or its fellow copies" : "");
}

static void name_largest_shares(Trial *trial, const uint32_t *entities, const uint8_t *changed)
{
    const Shares shares = count_shares(trial, entities, changed);
    for (size_t named = 0; named < MIN(shares.count, MOST_NAMED); named++) {
        Share *largest = largest_share(&shares);
        name_share(trial, largest);
        largest->pixels = 0; /* So that the next largest is found. */
    }
    free(shares.items);
}

/* The picture in dim grey, with the changed pixels in red. */
static void attach_difference(Trial *trial, const uint8_t *changed)
{
    const Picture difference = picture_create(trial->picture.width, trial->picture.height);
    for (size_t i = 0; i < pixel_count(trial); i++) {
        const uint8_t grey = trial->picture.pixels[PIXEL_BYTES * i + GREEN_CHANNEL] / DIMMING;
        const uint8_t red = changed[i] ? UINT8_MAX : grey;
        const uint8_t pixel[PIXEL_BYTES] = {red, grey, grey, UINT8_MAX};
        memcpy(difference.pixels + PIXEL_BYTES * i, pixel, sizeof pixel);
    }
    trial_attach(trial, RESULT_DIFFERENCE, &difference);
    free(difference.pixels);
}

bool difference_explain(Trial *trial, const uint8_t *changed, const char *shown_before,
                        Error *error)
{
    uint32_t *entities = identify_all(trial, error);
    if (!entities) {
        return false;
    }
    name_the_missing(trial, entities, shown_before);
    if (trial->result.change_count == 0) {
        name_largest_shares(trial, entities, changed);
    }
    attach_difference(trial, changed);
    free(entities);
    return true;
}
