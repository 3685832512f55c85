// Makes a line into a strip of two triangles, one pixel wide.
//
// No line is left to the rasterizer. Direct3D and Vulkan let each driver choose how wide its own
// lines are and which pixels they touch, but they fix the samples that a triangle covers.
#pragma once
#include "view.hlsli"

#define STRIP_CORNERS 4

// A line is cut off this far outside the picture, so that its end is never seen.
static const float MARGIN_PIXELS = 2;

// The part of a line that is in view.
struct Strip {
    bool is_seen;
    float2 shares;     // How far along the whole line the part begins, and ends.
    float4 start, end; // In clip space.
    float2 aside;      // From the line to an edge, after the divide by w.
};

// Narrows `shares` to the inside of a plane, given how far inside it each end of the line is.
float2 keep_inside(float2 shares, float from, float to)
{
    float crossing = from / (from - to);
    float first = from < 0 ? max(shares.x, crossing) : shares.x;
    float last = to < 0 ? min(shares.y, crossing) : shares.y;
    return from < 0 && to < 0 ? float2(1, 0) : float2(first, last);
}

// A line has no direction on the screen until what lies behind the eye is cut off. It is cut at the
// sides too, since drivers would each cut a long, thin triangle in their own way.
float2 shares_in_view(float4 from, float4 to)
{
    float2 reach = 1 + 2 * MARGIN_PIXELS / view.size;
    float2 shares = keep_inside(float2(0, 1), from.w - from.z, to.w - to.z);
    shares = keep_inside(shares, from.w * reach.x - from.x, to.w * reach.x - to.x);
    shares = keep_inside(shares, from.w * reach.x + from.x, to.w * reach.x + to.x);
    shares = keep_inside(shares, from.w * reach.y - from.y, to.w * reach.y - to.y);
    return keep_inside(shares, from.w * reach.y + from.y, to.w * reach.y + to.y);
}

// A unit vector to the left of a line that runs this way.
float2 left_of(float2 run)
{
#ifdef HAS_MSAA
    return normalize(float2(-run.y, run.x));
#else
    // With one sample, a step along an axis gives exactly one pixel in each row or column.
    return abs(run.x) >= abs(run.y) ? float2(0, sign(run.x)) : float2(-sign(run.y), 0);
#endif
}

Strip make_strip(float4 from, float4 to)
{
    Strip strip;
    strip.shares = shares_in_view(from, to);
    strip.start = lerp(from, to, strip.shares.x);
    strip.end = lerp(to, from, 1 - strip.shares.y);
    float2 run = (strip.end.xy / strip.end.w - strip.start.xy / strip.start.w) * view.size;
    strip.is_seen = strip.shares.x < strip.shares.y && dot(run, run) > 0;
    strip.aside = left_of(run) / view.size; // The picture is 2 across, so this is half a pixel.
    return strip;
}

// Corners 0 and 1 are at the start. Taken in order, they make triangles that wind anticlockwise.
float4 corner_clip(Strip strip, uint corner)
{
    float4 clip = corner < 2 ? strip.start : strip.end;
    clip.xy += ((corner & 1) == 0 ? strip.aside : -strip.aside) * clip.w;
    return clip;
}

float corner_share(Strip strip, uint corner)
{
    return corner < 2 ? strip.shares.x : strip.shares.y;
}
