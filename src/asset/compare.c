#include "asset/compare.h"

#include <stdlib.h>

/* GPUs also choose mipmap levels differently, which moves scattered pixels of a fine texture. */
enum { STRAY_PERCENT = 1, PATCH_SIDE = 4 };

/* Whether the pixel lies within the range of colours that `other` has around it. GPUs disagree on
 * which side of an edge a sample falls, and that can only give such a colour. */
static bool is_explained(const Picture *picture, const Picture *other, uint32_t x, uint32_t y,
                         uint32_t reach, int level)
{
    for (int channel = 0; channel < 4; channel++) {
        int low = 255, high = 0;
        for (uint32_t j = y - MIN(y, reach); j <= MIN(y + reach, other->height - 1); j++) {
            for (uint32_t i = x - MIN(x, reach); i <= MIN(x + reach, other->width - 1); i++) {
                low = MIN(low, picture_at(other, i, j)[channel]);
                high = MAX(high, picture_at(other, i, j)[channel]);
            }
        }
        const int value = picture_at(picture, x, y)[channel];
        if (value < low - level || value > high + level) {
            return false;
        }
    }
    return true;
}

bool pictures_differ(const Picture *expected, const Picture *actual, const Tolerance *tolerance,
                     uint8_t *changed, size_t *count)
{
    const bool exact = tolerance->record.node;
    const int level = exact ? (int)tolerance->level : 1;
    const uint32_t width = actual->width, height = actual->height;
    bool patch = false;
    *count = 0;
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *here = changed + (size_t)y * width + x;
            *here = !is_explained(actual, expected, x, y, 0, level) &&
                    (exact || !is_explained(actual, expected, x, y, 1, level) ||
                     !is_explained(expected, actual, x, y, 1, level));
            *count += *here;
            bool filled = *here && x + 1 >= PATCH_SIDE && y + 1 >= PATCH_SIDE;
            for (size_t i = 1; filled && i < PATCH_SIDE * PATCH_SIDE; i++) {
                filled = *(here - i / PATCH_SIDE * width - i % PATCH_SIDE);
            }
            patch |= filled;
        }
    }
    return exact ? *count > tolerance->pixels
                 : patch || *count > (size_t)width * height * STRAY_PERCENT / 100;
}
