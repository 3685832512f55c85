// The view, and the small functions that every pass uses.
//
// Space is left-handed: +X right, +Y up, +Z into the screen. Matrices are passed as float4 rows and
// applied with dot. A "relative" position is a world position less the eye's. Depth is reversed: 1
// is near.
#pragma once
#include "shared/slots.h"
#include "shared/view.h"

static const float PI = 3.14159265;

// Light is held below this, which keeps a 16-bit float target finite.
static const float BRIGHTEST = 60000;

// False in the variant for plain Phong under one sun, which drops the tests that it guards. A
// software driver would run both sides of each.
#ifdef HAS_EXTRAS
static const bool EXTRAS = true;
#else
static const bool EXTRAS = false;
#endif

ConstantBuffer<ViewConstants> view : DIORAMA_REGISTER(b, CONSTANTS_VIEW);

float4 to_clip(float4 relative)
{
    return float4(dot(view.clip_rows[0], relative), dot(view.clip_rows[1], relative),
                  dot(view.clip_rows[2], relative), dot(view.clip_rows[3], relative));
}

// Where a point is in the whole picture, whatever part of that is being drawn.
float2 pixel_of(float3 relative)
{
    float4 clip = to_clip(float4(relative, 1));
    return (clip.xy / clip.w * float2(0.5, -0.5) + 0.5) * view.size;
}

float pixel_width(float depth)
{
    return 2 * length(view.up) / view.size.y * (view.orthographic != 0 ? 1 : depth);
}

float3 toward_eye(float3 relative)
{
    return view.orthographic != 0 ? -view.forward : normalize(-relative);
}

// A zero vector stays zero, where normalize would give NaN.
float3 unit(float3 v)
{
    return v * rsqrt(max(dot(v, v), 1e-36));
}

// Some unit vector that is square to this one.
float3 any_side_of(float3 normal)
{
    float3 other_axis = abs(normal.y) < 0.9 ? float3(0, 1, 0) : float3(1, 0, 0);
    return unit(cross(normal, other_axis));
}

float largest(float3 v)
{
    return max(v.x, max(v.y, v.z));
}

// IEC 61966-2-1. The polynomial is its 1.055 * pow(color, 1 / 2.4) - 0.055, to 0.005 of a level.
float3 srgb_encode(float3 color)
{
    color = saturate(color);
    float3 t = sqrt(sqrt(color));
    float3 curve = 0.2753048 - t * 0.06396574;
    curve = -0.55899889 + t * curve;
    curve = 1.24402131 + t * curve;
    curve = 0.16532531 + t * curve;
    curve = -0.06169777 + t * curve;
    return color <= 0.0031308 ? color * 12.92 : curve;
}

float3 srgb_decode(float3 level)
{
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

// A pixel where a user's shader gave NaN is marked with this: in its alpha if that is not needed,
// or else in the channels that were NaN. Nothing else is negative, and blending leaves it so. An
// 8-bit target clamps it to an alpha of 0. post/nans.hlsl counts the marks, and the finish takes
// them out.
static const float NAN_MARK = -BRIGHTEST;

// By its bits, which are above infinity's. vkd3d's compiler has no isnan.
bool3 is_nan(float3 v)
{
    return (asuint(v) & 0x7fffffff) > 0x7f800000;
}

// Linear light, as the scene's target holds it.
float4 to_target(float3 color, float alpha)
{
    return float4(view.encodes != 0 ? srgb_encode(color) : clamp(color, 0, BRIGHTEST), alpha);
}
