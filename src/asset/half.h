/* Converts between floats and IEEE 754 halves, which have 5 bits of exponent and 10 of fraction.
 *
 * A half's bits are moved to where a float has them, which leaves the exponent with the wrong bias.
 * A multiplication mends that, and is right for subnormals too. */
#ifndef ASSET_HALF_H
#define ASSET_HALF_H

#include <math.h>
#include <stdint.h>
#include <string.h>

#define HALF_BIAS_SCALE 0x1p112F /* The biases are 127 and 15. */
#define LARGEST_HALF 65504.0F

enum {
    HALF_SIGN_BIT = 0x8000,
    HALF_SHIFT = 13, /* A float has this many more bits of fraction. */
};

/* An infinity or a NaN comes out as a large finite number. */
static inline float half_to_float(uint16_t half)
{
    const uint32_t bits = (uint32_t)(half & ~HALF_SIGN_BIT) << HALF_SHIFT;
    float magnitude = 0;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return (half & HALF_SIGN_BIT ? -magnitude : magnitude) * HALF_BIAS_SCALE;
}

/* For light: it clamps to what is finite and not negative, and rounds to the nearest. */
static inline uint16_t float_to_half(float value)
{
    const float positive = value > 0 ? value : 0; /* A NaN is not. */
    const float scaled = (positive < LARGEST_HALF ? positive : LARGEST_HALF) / HALF_BIAS_SCALE;
    uint32_t bits = 0;
    memcpy(&bits, &scaled, sizeof bits);
    const uint32_t half_of_last_bit = 1U << (HALF_SHIFT - 1);
    return (uint16_t)((bits + half_of_last_bit) >> HALF_SHIFT);
}

#endif
