// The tracer's constants, and the order of the film's pixels.
#pragma once
#include "shared/trace.h"
#include "view.hlsli"

ConstantBuffer<TraceConstants> trace : DIORAMA_REGISTER(b, CONSTANTS_TRACE);

// Blocks that follow one another lie far apart, so any wave takes about as long as any other.
uint2 film_pixel(uint index)
{
    uint2 blocks = (trace.size + BLOCK_SIDE - 1) / BLOCK_SIDE;
    uint block = index / TRACE_GROUP * trace.block_stride % (blocks.x * blocks.y);
    uint2 in_block = uint2(index, index / BLOCK_SIDE) % BLOCK_SIDE;
    return trace.corner + uint2(block % blocks.x, block / blocks.x) * BLOCK_SIDE + in_block;
}

// The last blocks may reach past the edge.
bool is_on_film(int2 pixel)
{
    return all(pixel >= (int2)trace.corner) && all(pixel < (int2)(trace.corner + trace.size));
}

// Where a row of a pixel begins in its strip, in words.
uint film_word(uint index, uint row)
{
    return (index % STRIP_PIXELS * trace.tally_rows + row) * 4;
}

// Noise is measured on this, in which a blue light counts as much as a green one.
float brightness(float3 color)
{
    return (color.r + color.g + color.b) / 3;
}
