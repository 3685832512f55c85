// Finds each pixel's openness from the picture's depth, after Jimenez and others, "Practical
// Real-Time Strategies for Accurate Indirect Occlusion", 2016. Each pixel finds the horizons in a
// few slices of its sky. A tile of pixels has all the slices between them, and is then averaged, so
// no earlier frame is needed.
#include "raster/patches.hlsli"
#include "shared/openness.h"

ConstantBuffer<OpennessConstants> occlusion : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Texture2D<float> rough_openness : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);
Texture2D<uint> smooth_openness : DIORAMA_REGISTER(t, SLOT_THIRD_INPUT);
RWTexture2D<float> out_rough : DIORAMA_REGISTER(u, WRITABLE_ROUGH_OPENNESS);
RWTexture2D<uint> out_smooth : DIORAMA_REGISTER(u, WRITABLE_SMOOTH_OPENNESS);
RWTexture2D<uint4> out_pairs : DIORAMA_REGISTER(u, WRITABLE_OPENNESS);

static const uint SLICES = 3;
static const uint STEPS = 12;        // To each side, in each slice.
static const float FADE_START = 0.6; // Of the radius. What is farther counts less and less.

// The cosine, from the eye's direction, of the highest thing that lies along `reach` from a pixel.
// `lowest` is that of the surface's own plane.
float find_horizon(int2 pixel, Patch patch, float3 E, float2 reach, float stagger, float lowest)
{
    float highest = lowest;
    [loop] for (uint i = 0; i < STEPS; i++) {
        float share = ((float)i + stagger) / STEPS;
        float2 offset = reach * share * share + normalize(reach);
        float3 away = position_at(pixel + (int2)round(offset)) - patch.position;
        float distance = length(away);
        // Beyond the radius a thing counts for nothing, so one far in front leaves no halo.
        float weight = saturate((1 - distance / occlusion.radius) / (1 - FADE_START));
        // A whole pixel is a little off the slice, so the plane itself could seem to rise.
        weight *= saturate(dot(away, patch.normal) / distance * 20 - 0.5);
        highest = max(highest, lerp(lowest, dot(away, E) / distance, weight));
    }
    return highest;
}

// The light from the eye's direction out to a horizon, on a normal at the given angle.
float arc_light(float horizon, float normal_angle)
{
    return cos(normal_angle) + 2 * horizon * sin(normal_angle) - cos(2 * horizon - normal_angle);
}

// Returns the light that arrives in one slice, and what would with nothing in the way.
float2 slice_light(int2 pixel, Patch patch, float angle, float stagger)
{
    float3 E = view.orthographic != 0 ? float3(0, 0, -1) : -unit(patch.position);
    float3 in_picture = float3(cos(angle), sin(angle), 0);
    float3 sideways = unit(in_picture - E * dot(in_picture, E));
    float2 normal = float2(dot(patch.normal, E), dot(patch.normal, sideways));
    float normal_angle = atan2(normal.y, max(normal.x, 1e-6));

    float pixels = min(occlusion.radius / pixel_width(patch.position.z), view.size.y);
    float2 reach = in_picture.xy * max(pixels, 1);
    float ahead = find_horizon(pixel, patch, E, reach, stagger, -sin(normal_angle));
    float behind = find_horizon(pixel, patch, E, -reach, stagger, sin(normal_angle));
    float arriving = arc_light(acos(clamp(ahead, -1, 1)), normal_angle) +
                     arc_light(-acos(clamp(behind, -1, 1)), normal_angle);
    float whole = arc_light(normal_angle + PI / 2, normal_angle) +
                  arc_light(normal_angle - PI / 2, normal_angle);
    return float2(arriving, whole) * length(normal);
}

[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void horizons_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)id.xy;
    if (any(pixel >= (int2)view.size)) {
        return;
    }
    Scatter scatter = scatter_at(pixel);
    Patch patch = patch_at(pixel, occlusion.radius);
    uint slice_count = patch.position.z < NOTHING_THERE ? SLICES : 0;
    float2 light = 0;
    [loop] for (uint slice = 0; slice < slice_count; slice++) {
        light += slice_light(pixel, patch, ((float)slice + scatter.turn) * PI / SLICES,
                             frac(scatter.stagger + (float)slice / SLICES));
    }
    out_rough[id.xy] = light.y > 0 ? saturate(light.x / light.y) : 1;
}

// Averages the pixels of a tile's width around this one.
[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void smooth_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)id.xy;
    if (any(pixel >= (int2)view.size)) {
        return;
    }
    Patch patch = patch_at(pixel, occlusion.radius);
    float sum = 0;
    float total = 0;
    [loop] for (int y = -TILE_RIM; y <= TILE_RIM; y++) {
        [loop] for (int x = -TILE_RIM; x <= TILE_RIM; x++) {
            int2 other = pixel + int2(x, y);
            float weight = neighbour_weight(patch, pixel, int2(x, y), occlusion.radius);
            sum += rough_openness.Load(int3(clamp(other, 0, (int2)view.size - 1), 0)) * weight;
            total += weight;
        }
    }
    float openness = pow(max(sum / max(total, 1e-6), 1e-6), occlusion.strength);
    uint depth_bits = asuint(patch.position.z) & ~(uint)OPENNESS_MASK;
    out_smooth[id.xy] = depth_bits | (uint)round(saturate(openness) * OPENNESS_MASK);
}

[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void pair_main(uint3 id : SV_DispatchThreadID)
{
    int2 last = (int2)view.size - 1;
    uint own = smooth_openness.Load(int3(min((int2)id.xy, last), 0));
    uint other = own;
    [loop] for (uint i = 0; i < 9; i++) {
        int2 pixel = (int2)id.xy + (int2)uint2(i % 3, i / 3) - 1;
        uint word = smooth_openness.Load(int3(clamp(pixel, 0, last), 0));
        bool is_surface = asfloat(word) < NOTHING_THERE / 2;
        bool differs_more = abs(asfloat(word) - asfloat(own)) > abs(asfloat(other) - asfloat(own));
        other = is_surface && differs_more ? word : other;
    }
    if (all((int2)id.xy <= last)) {
        out_pairs[id.xy] = uint4(own, other, 0, 0);
    }
}
