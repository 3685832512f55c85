// Marks, for each cell of the view, the lights that can reach it. A bit a light never overflows.
#define HAS_LIGHT_LIST 1
#include "lights.hlsli"

RWBuffer<uint> out_words : register(u0, space1);

float gap(float low, float high, float value)
{
    return max(max(low - value, value - high), 0);
}

[numthreads(32, 2, 1)] void clusters_main(uint3 id : SV_DispatchThreadID)
{
    uint3 cell = uint3(id.x, id.y % CLUSTER_GRID.y, id.y / CLUSTER_GRID.y);
    // The cell's box in view space, a little enlarged against rounding. The ends are open.
    float2 low = (cell.xy - 0.02) / CLUSTER_GRID.xy * 2 - 1, high = (cell.xy + 1.02) / CLUSTER_GRID.xy * 2 - 1;
    float2 half_size = float2(length(view_right), length(view_up));
    float front = cell.z > 0 ? cluster_depth(cell.z - 0.02) : view_orthographic != 0 ? -1e15 : 0;
    float back = cell.z + 1 < CLUSTER_GRID.z ? cluster_depth(cell.z + 1.02) : 1e15;
    float2 spread = view_orthographic != 0 ? 1 : float2(front, back);
    low = min(low * spread.x, low * spread.y) * half_size;
    high = max(high * spread.x, high * spread.y) * half_size;

    uint start = cluster_start(cell), summary = 0;
    [loop] for (uint word = 0; word < lighting_cluster_words; word++) {
        uint bits = 0;
        [loop] for (uint bit = 0; bit < 32 && word * 32 + bit < lighting_count; bit++) {
            float4 light = light_rows[(word * 32 + bit) * LIGHT_ROWS];
            float2 at = float2(dot(light.xyz, view_right), -dot(light.xyz, view_up)) / half_size;
            float3 away = float3(gap(low.x, high.x, at.x), gap(low.y, high.y, at.y), gap(front, back, dot(light.xyz, view_forward)));
            bits |= length(away) * light.w <= 1.001 ? 1u << bit : 0;
        }
        out_words[start + 4 + word] = bits;
        summary = (word % 32 == 0 ? 0 : summary) | (bits != 0 ? 1u << word % 32 : 0);
        out_words[start + word / 32] = summary;
    }
}
