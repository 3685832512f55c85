// The tone maps, from exposed linear light to the display's range.
#pragma once
#include "shared/words.h"
#include "view.hlsli"

// The Khronos PBR Neutral tone mapper's formula.
float3 tone_neutral(float3 color)
{
    const float knee = 0.76;
    const float room = 1 - knee;
    float least = min(color.r, min(color.g, color.b));
    color -= least < 0.08 ? least - 6.25 * least * least : 0.04;
    float peak = max(largest(color), knee);
    float new_peak = 1 - room * room / (peak + room - knee);
    return lerp(new_peak, color * new_peak / peak, 1 / (0.15 * (peak - new_peak) + 1));
}

// Narkowicz's fit, "ACES Filmic Tone Mapping Curve", 2016.
float3 tone_aces(float3 x)
{
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

// Sobotka's AgX. The primaries are drawn in before the curve and let out after it, so a bright
// colour goes to white and keeps its hue. The curve is Wrensch's fit, "Minimal AgX", 2023.
float3 tone_agx(float3 color)
{
    const float darkest = -12.47393; // In stops, as is the next.
    const float brightest = 4.026069;
    float3 inset = float3(dot(color, float3(0.8424791, 0.0784336, 0.0792237)),
                          dot(color, float3(0.0423282, 0.8784686, 0.0791661)),
                          dot(color, float3(0.0423757, 0.0784336, 0.8791430)));
    float3 x = saturate((log2(max(inset, 1e-10)) - darkest) / (brightest - darkest));
    float3 curve = -40.14 + x * 15.5;
    curve = 31.96 + x * curve;
    curve = -6.868 + x * curve;
    curve = 0.4298 + x * curve;
    curve = 0.1191 + x * curve;
    curve = -0.00232 + x * curve;
    float3 level = float3(dot(curve, float3(1.1968790, -0.0980209, -0.0990297)),
                          dot(curve, float3(-0.0528969, 1.1519031, -0.0989612)),
                          dot(curve, float3(-0.0529716, -0.0980435, 1.1510737)));
    return srgb_decode(saturate(level)); // The curve gives the display's own levels.
}

float3 tone_map(float3 color, uint kind)
{
    if (kind == TONE_MAP_NEUTRAL) {
        color = tone_neutral(color);
    } else if (kind == TONE_MAP_ACES) {
        color = tone_aces(color);
    } else if (kind == TONE_MAP_AGX) {
        color = tone_agx(color);
    }
    return saturate(color);
}
