#include "asset/compare.h"

#include <assert.h>

/* The default rule. GPUs choose mipmap levels differently, which moves scattered pixels of a fine
 * texture, so a few are forgiven unless they fill a square. */
enum {
    ROUNDING_LEVELS = 1,
    STRAY_PERCENT = 1,
    PATCH_SIDE = 4,
};

typedef struct Pixel {
    uint32_t x, y;
} Pixel;

static bool is_near(const Picture *a, const Picture *b, Pixel pixel, int levels)
{
    const uint8_t *first = picture_at(a, pixel.x, pixel.y);
    const uint8_t *second = picture_at(b, pixel.x, pixel.y);
    for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
        const int difference = first[channel] - second[channel];
        if (difference < -levels || difference > levels) {
            return false;
        }
    }
    return true;
}

/* Whether the pixel lies within the range of colours that `other` has around it. GPUs disagree on
 * which side of an edge a sample falls, and that can only give such a colour. */
static bool is_among_neighbours(const Picture *picture, const Picture *other, Pixel pixel)
{
    const uint32_t left = MAX(pixel.x, 1) - 1;
    const uint32_t top = MAX(pixel.y, 1) - 1;
    const uint32_t right = MIN(pixel.x + 1, other->width - 1);
    const uint32_t bottom = MIN(pixel.y + 1, other->height - 1);
    for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
        int low = UINT8_MAX;
        int high = 0;
        for (uint32_t y = top; y <= bottom; y++) {
            for (uint32_t x = left; x <= right; x++) {
                const int neighbour = picture_at(other, x, y)[channel];
                low = MIN(low, neighbour);
                high = MAX(high, neighbour);
            }
        }
        const int value = picture_at(picture, pixel.x, pixel.y)[channel];
        if (value < low - ROUNDING_LEVELS || value > high + ROUNDING_LEVELS) {
            return false;
        }
    }
    return true;
}

static bool is_exact_rule(const Tolerance *tolerance)
{
    return tolerance->record.node != NULL;
}

static bool is_forgiven(const Picture *expected, const Picture *actual, const Tolerance *tolerance,
                        Pixel pixel)
{
    if (is_exact_rule(tolerance)) {
        return is_near(expected, actual, pixel, (int)tolerance->level);
    }
    if (is_near(expected, actual, pixel, ROUNDING_LEVELS)) {
        return true;
    }
    return is_among_neighbours(actual, expected, pixel) &&
           is_among_neighbours(expected, actual, pixel);
}

static bool is_full_patch(const uint8_t *top_left, size_t width)
{
    for (size_t y = 0; y < PATCH_SIDE; y++) {
        for (size_t x = 0; x < PATCH_SIDE; x++) {
            if (!top_left[y * width + x]) {
                return false;
            }
        }
    }
    return true;
}

static bool has_full_patch(const uint8_t *changed, size_t width, size_t height)
{
    for (size_t y = 0; y + PATCH_SIDE <= height; y++) {
        for (size_t x = 0; x + PATCH_SIDE <= width; x++) {
            if (is_full_patch(changed + y * width + x, width)) {
                return true;
            }
        }
    }
    return false;
}

bool pictures_differ(const Picture *expected, const Picture *actual, const Tolerance *tolerance,
                     uint8_t *changed, size_t *count)
{
    assert(expected->width == actual->width && expected->height == actual->height);
    const size_t width = actual->width;
    const size_t height = actual->height;
    *count = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const bool counts = !is_forgiven(expected, actual, tolerance, (Pixel){.x = x, .y = y});
            changed[y * width + x] = counts;
            if (counts) {
                *count += 1;
            }
        }
    }
    if (is_exact_rule(tolerance)) {
        return *count > tolerance->pixels;
    }
    const size_t most_strays = width * height * STRAY_PERCENT / 100;
    return *count > most_strays || has_full_patch(changed, width, height);
}
