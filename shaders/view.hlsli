// What every pass knows of the picture being drawn. src/render/constants.h mirrors each cbuffer.
//
// Space is left-handed: +X right, +Y up, +Z into the screen. Matrices are passed as float4 rows and
// applied with dot. A "relative" position is a world position less the eye's. Depth is reversed: 1
// is near. Diorama binds in register space 1, which leaves space 0 to a user's shader.
//
// A cbuffer that a shader branches on begins with a row that nothing reads. Mesa 22's lavapipe tries
// to inline that row into such a shader, and if it is read, compiles and leaks a copy at every draw.
#pragma once

static const float PI = 3.14159265;

// False in the variant for plain Phong under one sun, which drops the tests that it guards. A software
// driver would run both sides of each.
#ifdef HAS_EXTRAS
static const bool EXTRAS = true;
#else
static const bool EXTRAS = false;
#endif

cbuffer View : register(b0, space1) {
    float4 view_spare;
    float4 view_clip_rows[4];
    float3 view_eye;
    float view_time;
    float3 view_forward;
    uint view_orthographic;
    float3 view_right; // To the picture's edge, at distance 1 in perspective.
    float view_nearest;
    float3 view_up;
    float view_farthest;
    float3 view_player_offset;
    float view_player_yaw;
    float2 view_size;
    uint view_player;
    uint view_encodes; // The target holds sRGB levels, not linear light.
    float view_spin_time; // Since the moment at which the entities' rotations hold.
};

float4 to_clip(float4 relative)
{
    return float4(dot(view_clip_rows[0], relative), dot(view_clip_rows[1], relative),
                  dot(view_clip_rows[2], relative), dot(view_clip_rows[3], relative));
}

float3 toward_eye(float3 relative)
{
    return view_orthographic != 0 ? -view_forward : normalize(-relative);
}

// A zero vector stays zero, where normalize would give NaN.
float3 unit(float3 v)
{
    return v * rsqrt(max(dot(v, v), 1e-36));
}

float largest(float3 v)
{
    return max(v.x, max(v.y, v.z));
}

// IEC 61966-2-1. The polynomial is its 1.055 * pow(color, 1 / 2.4) - 0.055, within 0.005 of a level.
float3 srgb_encode(float3 color)
{
    color = saturate(color);
    float3 t = sqrt(sqrt(color));
    float3 curve = -0.06169777 + t * (0.16532531 + t * (1.24402131 + t * (-0.55899889 + t * (0.2753048 - t * 0.06396574))));
    return color <= 0.0031308 ? color * 12.92 : curve;
}

float3 srgb_decode(float3 level)
{
    return level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4);
}

// A pixel where a user's shader gave NaN is marked with this: in its alpha if that is not needed, or
// else in the channels that were NaN. Nothing else is negative, and blending leaves it so. An 8-bit
// target clamps it to an alpha of 0. nans.hlsl counts the marks, and the finish takes them out.
static const float NAN_MARK = -60000;

bool3 is_nan(float3 v)
{
    return (asuint(v) & 0x7fffffff) > 0x7f800000;
}

float4 to_target(float3 color, float alpha)
{
    // The upper bound keeps a 16-bit float target finite.
    return float4(view_encodes != 0 ? srgb_encode(color) : clamp(color, 0, 60000), alpha);
}
