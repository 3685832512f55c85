/* Keeps a cut-out's colour and its cover the same from every distance.
 *
 * Averaging takes a thin leaf below the cutoff, so it vanishes. Each mip's opacity is scaled until
 * as much of it passes as of the first (Castano, "Computing Alpha Mipmaps", 2010). */
#include "asset/image_prepare.h"

#include "base/geometry.h"

#include <stdlib.h>
#include <string.h>

enum {
    SAMPLE_COUNT = 4096, /* Of a mip, to measure its cover. */
    SEARCH_STEPS = 12,
    DITHER_LEVELS = 3, /* Either way. A fence blurs to one grey, of which only some may pass. */
};
#define LARGEST_GAIN 256.0F
#define CLOSE_ENOUGH 0.03F /* Of the cover. Such a mip is left alone. */

static uint8_t *texel_at(Mip mip, uint32_t x, uint32_t y)
{
    return (uint8_t *)mip.texels + ((size_t)y * mip.width + x) * IMAGE_CHANNELS;
}

/* From the coarsest mip back, each clear texel takes the colour of the one that it is part of. */
void image_spread_colors(Image *image)
{
    for (uint32_t level = image->mip_count - 1; level > 0; level--) {
        const Mip coarse = image_mip(image, level);
        const Mip fine = image_mip(image, level - 1);
        for (uint32_t y = 0; y < fine.height; y++) {
            const uint32_t coarse_y = MIN(y / 2, coarse.height - 1);
            for (uint32_t x = 0; x < fine.width; x++) {
                uint8_t *texel = texel_at(fine, x, y);
                if (texel[IMAGE_ALPHA] == 0) {
                    const uint32_t coarse_x = MIN(x / 2, coarse.width - 1);
                    memcpy(texel, texel_at(coarse, coarse_x, coarse_y), IMAGE_ALPHA);
                }
            }
        }
    }
}

/* The four texels around a point, and how a GPU would weigh them. */
typedef struct Sample {
    float levels[4], weights[4];
} Sample;

/* The samples of every mip are at the same points, which Roberts' R2 sequence spreads evenly. */
static Sample take_sample(Mip mip, size_t channel, uint32_t index)
{
    const double u = fmod(index * 0.7548776662466927, 1);
    const double v = fmod(index * 0.5698402909980532, 1);
    const double x = fmax(u * mip.width - 0.5, 0);
    const double y = fmax(v * mip.height - 0.5, 0);
    const uint32_t left = (uint32_t)x;
    const uint32_t top = (uint32_t)y;
    const uint32_t right = MIN(left + 1, mip.width - 1);
    const uint32_t bottom = MIN(top + 1, mip.height - 1);
    const float across = (float)(x - left);
    const float down = (float)(y - top);
    return (Sample){
        .levels = {texel_at(mip, left, top)[channel], texel_at(mip, right, top)[channel],
                   texel_at(mip, left, bottom)[channel], texel_at(mip, right, bottom)[channel]},
        .weights = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down,
                    across * down},
    };
}

static float filter_sample(const Sample *sample, float gain)
{
    float level = 0;
    for (size_t i = 0; i < COUNT_OF(sample->levels); i++) {
        const float gained = sample->levels[i] * gain;
        level += MIN(gained, UINT8_MAX) * sample->weights[i];
    }
    return level;
}

typedef struct Gauge {
    size_t channel;
    float cutoff; /* In levels. */
    Sample samples[SAMPLE_COUNT];
    float finer[SAMPLE_COUNT]; /* What the mip before gave at each. */
} Gauge;

static void take_samples(Gauge *gauge, Mip mip)
{
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        gauge->samples[i] = take_sample(mip, gauge->channel, i);
    }
}

static void remember_samples(Gauge *gauge, float gain)
{
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        gauge->finer[i] = filter_sample(&gauge->samples[i], gain);
    }
}

/* A GPU mostly blends a mip with its neighbour, which lowers the peaks. So both ways count. */
static float measure_cover(const Gauge *gauge, float gain)
{
    uint32_t passed = 0;
    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        const float alone = filter_sample(&gauge->samples[i], gain);
        const float blended = (alone + gauge->finer[i]) / 2;
        passed += alone >= gauge->cutoff ? 1 : 0;
        passed += blended >= gauge->cutoff ? 1 : 0;
    }
    return (float)passed / (2 * SAMPLE_COUNT);
}

/* The least that gives this much cover. */
static float find_gain(const Gauge *gauge, float cover)
{
    float low = 1 / LARGEST_GAIN;
    float high = LARGEST_GAIN;
    for (int step = 0; step < SEARCH_STEPS; step++) {
        const float middle = sqrtf(low * high);
        if (measure_cover(gauge, middle) < cover) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return high;
}

static void dither(Mip mip, size_t channel)
{
    uint8_t *levels = (uint8_t *)mip.texels + channel;
    uint32_t random = 1;
    for (size_t i = 0; i < (size_t)mip.width * mip.height; i++) {
        uint8_t *level = &levels[i * IMAGE_CHANNELS];
        random = random * 1664525 + 1013904223; /* Numerical Recipes' generator. */
        if (*level > DITHER_LEVELS && *level < UINT8_MAX - DITHER_LEVELS) {
            *level = (uint8_t)(*level - DITHER_LEVELS + (random >> 16) % (2 * DITHER_LEVELS + 1));
        }
    }
}

static void apply_gain(Mip mip, size_t channel, float gain)
{
    uint8_t *levels = (uint8_t *)mip.texels + channel;
    for (size_t i = 0; i < (size_t)mip.width * mip.height; i++) {
        const float gained = (float)levels[i * IMAGE_CHANNELS] * gain + 0.5F;
        levels[i * IMAGE_CHANNELS] = (uint8_t)MIN(gained, UINT8_MAX);
    }
}

/* For each level, the share of a mip's texels that are below it. One more entry holds 1. */
typedef struct Shares {
    double below[UINT8_MAX + 2];
} Shares;

static Shares measure_shares(Mip mip, size_t channel)
{
    const uint8_t *levels = (const uint8_t *)mip.texels + channel;
    const size_t count = (size_t)mip.width * mip.height;
    Shares shares = {0};
    for (size_t i = 0; i < count; i++) {
        shares.below[levels[i * IMAGE_CHANNELS] + 1] += 1 / (double)count;
    }
    for (size_t level = 1; level < COUNT_OF(shares.below); level++) {
        shares.below[level] += shares.below[level - 1];
    }
    return shares;
}

static uint8_t level_at_share(const Shares *shares, double share)
{
    uint32_t level = 0;
    for (uint32_t step = (UINT8_MAX + 1) / 2; step > 0; step /= 2) {
        level += shares->below[level + step] <= share ? step : 0;
    }
    return (uint8_t)level;
}

/* Keeps the order of a mip's texels, and gives it as many of each level as the first mip has. */
static void match_shares(Mip mip, size_t channel, const Shares *wanted)
{
    const double golden_ratio = 1.618033988749895;
    const Shares own = measure_shares(mip, channel);
    uint8_t *levels = (uint8_t *)mip.texels + channel;
    for (size_t i = 0; i < (size_t)mip.width * mip.height; i++) {
        uint8_t *level = &levels[i * IMAGE_CHANNELS];
        const double among_equals = fmod(0.5 + (double)i * golden_ratio, 1);
        const double equals = own.below[*level + 1] - own.below[*level];
        *level = level_at_share(wanted, own.below[*level] + equals * among_equals);
    }
}

static void keep_every_coverage(Image *image, size_t channel)
{
    const Shares first = measure_shares(image_mip(image, 0), channel);
    for (uint32_t level = 1; level < image->mip_count; level++) {
        match_shares(image_mip(image, level), channel, &first);
    }
}

void image_keep_coverage(Image *image, size_t channel, float cutoff)
{
    if (cutoff == ANY_CUTOFF) {
        keep_every_coverage(image, channel);
        return;
    }
    Gauge *gauge = NEW(Gauge, 1);
    gauge->channel = channel;
    gauge->cutoff = cutoff * UINT8_MAX;
    take_samples(gauge, image_mip(image, 0));
    remember_samples(gauge, 1);
    const float cover = measure_cover(gauge, 1);

    for (uint32_t level = 1; level < image->mip_count && cover > 0; level++) {
        const Mip mip = image_mip(image, level);
        float gain = 1;
        take_samples(gauge, mip);
        if (fabsf(measure_cover(gauge, 1) - cover) > CLOSE_ENOUGH * cover) {
            dither(mip, channel);
            take_samples(gauge, mip);
            gain = find_gain(gauge, cover);
            apply_gain(mip, channel, gain);
        }
        remember_samples(gauge, gain);
    }
    free(gauge);
}
