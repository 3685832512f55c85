#include "render/trace/odds.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_COUNT = SKY_ODDS_ROWS * SKY_ODDS_COLUMNS };
#define LEAST_UNEVEN 0.02      /* Of a sky's light, the share that is above its mean. */
#define NEIGHBOURS_SHARE 0.05F /* Filtering spills a sun a little past its own cell. */

double odds_from_weights(float *weights, size_t count)
{
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i];
    }
    double so_far = 0;
    for (size_t i = 0; i < count && total > 0; i++) {
        so_far += weights[i];
        weights[i] = (float)(so_far / total);
    }
    return total;
}

/* The mean of the texels that reach into a cell. */
static float cell_brightness(const FloatImage *sky, Vec4 weights, uint32_t column, uint32_t row)
{
    const uint32_t left = column * sky->width / SKY_ODDS_COLUMNS;
    const uint32_t right = ((column + 1) * sky->width - 1) / SKY_ODDS_COLUMNS;
    const uint32_t top = row * sky->height / SKY_ODDS_ROWS;
    const uint32_t bottom = ((row + 1) * sky->height - 1) / SKY_ODDS_ROWS;
    float sum = 0;
    for (uint32_t y = top; y <= bottom; y++) {
        for (uint32_t x = left; x <= right; x++) {
            sum += glm_vec4_dot(float_image_at(sky, x, y), weights.raw);
        }
    }
    return sum / (float)((right - left + 1) * (bottom - top + 1));
}

static float row_area(uint32_t row)
{
    return sinf(GLM_PIf * ((float)row + 0.5F) / SKY_ODDS_ROWS);
}

static float brightest_around(const float *cells, uint32_t column, uint32_t row)
{
    float brightest = 0;
    for (uint32_t y = MAX(row, 1) - 1; y <= MIN(row + 1, SKY_ODDS_ROWS - 1); y++) {
        for (uint32_t step = 0; step < 3; step++) {
            const uint32_t x = (column + SKY_ODDS_COLUMNS - 1 + step) % SKY_ODDS_COLUMNS;
            brightest = fmaxf(brightest, cells[y * SKY_ODDS_COLUMNS + x]);
        }
    }
    return brightest;
}

/* Fills in the cells, and returns the mean over the sphere. */
static float measure_cells(const Image *panorama, const struct LightingConstants *lighting,
                           float *cells)
{
    const Vec4 *mix = lighting->sky_mix;
    const Vec4 weights = glms_vec4_add(glms_vec4_add(mix[0], mix[1]), mix[2]);
    const FloatImage sky =
        image_to_floats(panorama, image_first_mip_within(panorama, 4 * SKY_ODDS_ROWS));
    double light = 0;
    double area = 0;
    for (uint32_t i = 0; i < CELL_COUNT; i++) {
        cells[i] = cell_brightness(&sky, weights, i % SKY_ODDS_COLUMNS, i / SKY_ODDS_COLUMNS);
        light += cells[i] * row_area(i / SKY_ODDS_COLUMNS);
        area += row_area(i / SKY_ODDS_COLUMNS);
    }
    free(sky.texels);
    return (float)(light / area);
}

/* Only what is above the mean counts, since a path's own rays find the rest. Karlik and others,
 * "MIS Compensation", 2019. */
bool odds_of_sky(const Image *panorama, const struct LightingConstants *lighting,
                 float out[SKY_ODDS_COUNT])
{
    float *cells = NEW(float, CELL_COUNT);
    const float mean = measure_cells(panorama, lighting, cells);
    double whole = 0;
    for (uint32_t row = 0; row < SKY_ODDS_ROWS; row++) {
        float *of_row = &out[SKY_ODDS_ROWS + row * SKY_ODDS_COLUMNS];
        for (uint32_t column = 0; column < SKY_ODDS_COLUMNS; column++) {
            const float spilt = brightest_around(cells, column, row) * NEIGHBOURS_SHARE;
            of_row[column] = fmaxf(fmaxf(cells[row * SKY_ODDS_COLUMNS + column], spilt) - mean, 0);
        }
        out[row] = (float)odds_from_weights(of_row, SKY_ODDS_COLUMNS) * row_area(row);
        whole += (double)mean * SKY_ODDS_COLUMNS * row_area(row);
    }
    free(cells);
    return odds_from_weights(out, SKY_ODDS_ROWS) > LEAST_UNEVEN * whole;
}
