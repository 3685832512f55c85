// Numbers that look random, and yet spread a pixel's samples evenly. Each pair is Sobol's first two
// dimensions, shuffled and scrambled: Burley, "Practical Hash-based Owen Scrambling", 2020.
#pragma once

// What a pair is for. Each use, at each step of a path, has a sequence of its own.
static const uint FOR_PIXEL = 0;
static const uint FOR_LENS = 1;
static const uint FOR_FATE = 2; // Whether it meets a surface that is not solid, and goes on after.
static const uint FOR_FACET = 3;
static const uint FOR_LOBE = 4;
static const uint FOR_DIRECTION = 5;
static const uint FOR_SKY = 6;
static const uint FOR_EMITTER = 7;
static const uint FOR_EMITTER_POINT = 8;
static const uint FOR_LIGHT_POINTS = 16; // One for each light that is tried.
static const uint USES_IN_STEP = 32;

static const float BELOW_ONE = 0.99999994;

struct Dice {
    uint seed; // Of the pixel and the step.
    uint sample;
};

// Wellons's "lowbias32".
uint hash(uint x)
{
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

// vkd3d's compiler has no reversebits.
uint2 reverse_bits(uint2 x)
{
    x = (x >> 16) | (x << 16);
    x = ((x >> 8) & 0x00ff00ffu) | ((x & 0x00ff00ffu) << 8);
    x = ((x >> 4) & 0x0f0f0f0fu) | ((x & 0x0f0f0f0fu) << 4);
    x = ((x >> 2) & 0x33333333u) | ((x & 0x33333333u) << 2);
    return ((x >> 1) & 0x55555555u) | ((x & 0x55555555u) << 1);
}

// Flips each bit by a hash of those below it, with Vegdahl's constants.
uint2 scramble(uint2 x, uint2 seed)
{
    x ^= x * 0x3d20adeau;
    x += seed;
    x *= (seed >> 16) | 1u;
    x ^= x * 0x05526c56u;
    return x ^ (x * 0x53a22864u);
}

// Multiplies by Pascal's triangle, modulo 2. That is Sobol's second dimension, bits reversed.
uint pascal(uint x)
{
    x ^= (x >> 1) & 0x55555555u;
    x ^= (x >> 2) & 0x33333333u;
    x ^= (x >> 4) & 0x0f0f0f0fu;
    x ^= (x >> 8) & 0x00ff00ffu;
    return x ^ (x >> 16);
}

Dice make_dice(uint2 pixel, uint sample, uint step)
{
    Dice dice = {hash(pixel.x | pixel.y << 16) + step * USES_IN_STEP, sample};
    return dice;
}

// Both are from 0 up to 1.
float2 roll(Dice dice, uint use)
{
    uint seed = hash(dice.seed + use);
    uint index = reverse_bits(scramble(reverse_bits(dice.sample), seed)).x;
    uint2 seeds = uint2(hash(seed), hash(~seed));
    uint2 bits = reverse_bits(scramble(uint2(index, pascal(index)), seeds));
    return (float2)(bits >> 8) / 16777216.0;
}

// One more number, which is merely random, from a pair that has been rolled.
float roll_again(float2 pair)
{
    return (float)(hash(asuint(pair.x) ^ hash(asuint(pair.y))) >> 8) / 16777216.0;
}

// A list of odds holds, for each item, the chance that it or an earlier one is picked.
float chance_of(Buffer<float> odds, uint first, uint index)
{
    return odds[first + index] - (index > 0 ? odds[first + max(index, 1) - 1] : 0);
}

// What is left of `u` is again from 0 up to 1.
uint pick(Buffer<float> odds, uint first, uint count, inout float u)
{
    uint low = 0;
    uint high = count - 1;
    [loop] while (low < high) {
        uint middle = (low + high) / 2;
        bool is_past = u >= odds[first + middle];
        low = is_past ? middle + 1 : low;
        high = is_past ? high : middle;
    }
    u = clamp(1 - (odds[first + low] - u) / chance_of(odds, first, low), 0, BELOW_ONE);
    return low;
}

// The weight of a sample that one way gave, if another is `ratio` times as likely to give it. This
// is the power heuristic: Veach, "Robust Monte Carlo Methods for Light Transport Simulation", 1997.
float share_against(float ratio)
{
    return 1 / (1 + min(ratio * ratio, 1e30));
}
