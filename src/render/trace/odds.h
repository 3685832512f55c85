/* Lists of odds, from which a shader picks an item as often as it is heavy. */
#ifndef RENDER_TRACE_ODDS_H
#define RENDER_TRACE_ODDS_H

#include "asset/image.h"
#include "shared/lights.h"
#include "shared/trace.h"

/* Turns each weight into the chance that it or an earlier one is picked, and returns their sum. If
 * that is 0, so is every chance. */
double odds_from_weights(float *weights, size_t count);

enum { SKY_ODDS_COUNT = SKY_ODDS_ROWS + SKY_ODDS_ROWS * SKY_ODDS_COLUMNS };

/* As shaders/shared/trace.h lays them out. Returns false for a sky so even that a path's own rays
 * do as well. */
bool odds_of_sky(const Image *panorama, const struct LightingConstants *lighting,
                 float out[SKY_ODDS_COUNT]);

#endif
