// Marks, for each cell of the view, the lights that can reach it. A bit a light never overflows.
#include "lights.hlsli"

RWBuffer<uint> out_words : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

static const float CELL_MARGIN = 0.02; // In cells, against rounding.
static const float ENDLESS = 1e15;     // Its square still fits a float.

// In view space: right, down and forward.
struct CellBox {
    float3 low, high;
};

float2 half_view_size()
{
    return float2(length(view.right), length(view.up));
}

// The first slice and the last are open at their ends.
CellBox cell_box(uint3 cell)
{
    float start = view.orthographic != 0 ? -ENDLESS : 0;
    float front = cell.z > 0 ? cluster_depth(cell.z - CELL_MARGIN) : start;
    float back = cell.z + 1 < CLUSTER_GRID.z ? cluster_depth(cell.z + (1 + CELL_MARGIN)) : ENDLESS;
    float front_spread = view.orthographic != 0 ? 1 : front;
    float back_spread = view.orthographic != 0 ? 1 : back;
    float2 low = (cell.xy - CELL_MARGIN) / CLUSTER_GRID.xy * 2 - 1;
    float2 high = (cell.xy + (1 + CELL_MARGIN)) / CLUSTER_GRID.xy * 2 - 1;
    CellBox box;
    box.low = float3(min(low * front_spread, low * back_spread) * half_view_size(), front);
    box.high = float3(max(high * front_spread, high * back_spread) * half_view_size(), back);
    return box;
}

bool reaches(LightBounds light, CellBox box)
{
    float2 across = float2(dot(light.relative, view.right), -dot(light.relative, view.up));
    float3 at = float3(across / half_view_size(), dot(light.relative, view.forward));
    float3 away = max(max(box.low - at, at - box.high), 0);
    return length(away) * light.inverse_range <= GENEROUS_RANGE;
}

[numthreads(CLUSTERS_ACROSS, CLUSTER_GROUP_ROWS, 1)]
void clusters_main(uint3 id : SV_DispatchThreadID)
{
    uint3 cell = uint3(id.x, id.y % CLUSTER_GRID.y, id.y / CLUSTER_GRID.y);
    CellBox box = cell_box(cell);
    uint start = cluster_start(cell);
    uint summary = 0;
    [loop] for (uint word = 0; word < lighting.cluster_words; word++) {
        uint bits = 0;
        [loop] for (uint bit = 0; bit < 32 && word * 32 + bit < lighting.light_count; bit++) {
            bits |= reaches(load_light_bounds(word * 32 + bit), box) ? 1u << bit : 0;
        }
        out_words[start + CLUSTER_SUMMARY_WORDS + word] = bits;

        uint summary_bit = word % 32;
        summary = summary_bit == 0 ? 0 : summary;
        summary |= bits != 0 ? 1u << summary_bit : 0;
        out_words[start + word / 32] = summary;
    }
}
