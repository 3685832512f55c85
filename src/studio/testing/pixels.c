#include "studio/testing/pixels.h"

#include <stdlib.h>
#include <string.h>

/* Null stands for no entity. */
static bool names_match(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static const char *name_or_none(const char *name)
{
    return name ? name : "(none)";
}

static bool check_entity(Trial *trial, const PixelTest *pixel, Error *error)
{
    const uint32_t x = pixel->at[0];
    const uint32_t y = pixel->at[1];
    const GpuRect area = {.x = (int32_t)x, .y = (int32_t)y, .width = 1, .height = 1};
    uint32_t entity = NO_ENTITY;
    if (!renderer_identify(trial->studio->renderer, area, &entity, error)) {
        return false;
    }
    const char *found = trial_entity_name(trial, entity);
    const char *expected = node_is(pixel->entity, NODE_STRING) ? pixel->entity->string : NULL;
    if (!names_match(found, expected)) {
        trial_fail_at(trial, pixel->record.node, "pixel %u,%u: expected entity %s, found %s", x, y,
                      name_or_none(expected), name_or_none(found));
    }
    return true;
}

/* The byte that a picture of this scene holds for one channel of a written colour. */
static int expected_level(const Scene *scene, const Color *color, size_t channel)
{
    const float written = color->value[channel];
    const bool is_linear = !color->hex && !scene->raw;
    return (int)lroundf(UINT8_MAX * (is_linear ? srgb_encode(written) : written));
}

static void check_color(Trial *trial, const PixelTest *pixel)
{
    const uint32_t x = pixel->at[0];
    const uint32_t y = pixel->at[1];
    const uint8_t *found = picture_at(&trial->picture, x, y);
    int expected[3];
    int largest_gap = 0;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        expected[i] = expected_level(trial_scene(trial), &pixel->color, i);
        largest_gap = MAX(largest_gap, abs(expected[i] - found[i]));
    }
    if (largest_gap > (int)pixel->tolerance) {
        trial_fail_at(trial, pixel->record.node,
                      "pixel %u,%u: expected #%02x%02x%02x, found #%02x%02x%02x", x, y, expected[0],
                      expected[1], expected[2], found[0], found[1], found[2]);
    }
}

bool pixel_check(Trial *trial, const PixelTest *pixel, Error *error)
{
    const uint32_t x = pixel->at[0];
    const uint32_t y = pixel->at[1];
    if (x >= trial->picture.width || y >= trial->picture.height) {
        trial_fail_at(trial, pixel->record.node, "pixel %u,%u is outside the picture", x, y);
        return true;
    }
    if (pixel->entity && !check_entity(trial, pixel, error)) {
        return false;
    }
    if (GIVEN(pixel_table, pixel, color)) {
        check_color(trial, pixel);
    }
    return true;
}
