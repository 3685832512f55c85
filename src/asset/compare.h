/* Decides whether two pictures of one size are the same. */
#ifndef ASSET_COMPARE_H
#define ASSET_COMPARE_H

#include "asset/picture.h"
#include "format/format.h"

/* Marks in `changed`, a byte a pixel, those that count, and returns whether they are too many.
 * A tolerance that no file wrote selects the default rule, which docs/testing.md describes. */
bool pictures_differ(const Picture *expected, const Picture *actual, const Tolerance *tolerance,
                     uint8_t *changed, size_t *count);

#endif
