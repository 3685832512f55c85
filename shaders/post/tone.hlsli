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

float3 tone_map(float3 color, uint kind)
{
    if (kind == TONE_MAP_NEUTRAL) {
        color = tone_neutral(color);
    } else if (kind == TONE_MAP_ACES) {
        color = tone_aces(color);
    }
    return saturate(color);
}
