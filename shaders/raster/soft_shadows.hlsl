// Finds a light's soft shadow at each pixel, from the picture's depth. Each pixel follows a few
// rays. A tile of pixels covers the whole light between them, and is then averaged.
#define SLOT_OF_SHADOW_CONSTANTS CONSTANTS_PASS // shared/prelude.h says why it cannot be b3.
#include "penumbra_words.hlsli"
#include "raster/shadow_rays.hlsli"

Texture2D<uint> rough_words : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);
RWTexture2D<uint> out_rough : DIORAMA_REGISTER(u, WRITABLE_ROUGH_PENUMBRA);
RWTexture2DArray<uint> out_penumbras : DIORAMA_REGISTER(u, WRITABLE_PENUMBRAS);

static const uint THE_LIGHT = 0;    // Each dispatch is given one.
static const float GAP_PIXELS = 16; // A longer step in depth is onto another surface.

float gap_at(int2 pixel)
{
    return GAP_PIXELS * pixel_width(position_at(pixel).z);
}

bool may_be_lit(GpuLight light, float3 relative)
{
    float3 from_light = relative - light.relative;
    bool is_behind = light.type == LIGHT_AREA && dot(from_light, light.direction) < 0;
    return !is_behind && length(from_light) * light.inverse_range < GENEROUS_RANGE;
}

[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void depths_main(uint3 id : SV_DispatchThreadID)
{
    if (all(id.xy < (uint2)view.size)) {
        out_penumbras[uint3(id.xy, PENUMBRA_DEPTH_LAYER)] = asuint(position_at((int2)id.xy).z);
    }
}

[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void rays_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)id.xy;
    if (any(pixel >= (int2)view.size)) {
        return;
    }
    Patch patch = patch_at(pixel, gap_at(pixel));
    Penumbra penumbra = make_penumbra(load_light(THE_LIGHT), patch, scatter_at(pixel));
    bool is_wanted =
        patch.position.z < NOTHING_THERE && may_be_lit(penumbra.light, penumbra.relative);
    float2 found = float2(1, 0);
    // A software driver skips only a loop of no turns.
    [loop] for (uint i = 0; i < (is_wanted ? 1 : 0); i++) {
        found = follow_rays(penumbra);
    }
    out_rough[id.xy] = pack_penumbra(found);
}

float2 rough_at(int2 pixel)
{
    return unpack_penumbra(rough_words.Load(int3(clamp(pixel, 0, (int2)view.size - 1), 0)));
}

// How much of a pixel's own share is kept, after Lee's filter of 1980: none where the shares around
// it vary no more than so few rays would by chance, and most across a narrow edge.
float detail_among(float mean, float mean_square)
{
    float variance = mean_square - mean * mean;
    float by_chance = (mean - mean_square) / (RAYS - 1);
    return saturate(1 - by_chance / max(variance, 1e-6));
}

[numthreads(PIXEL_GROUP_SIDE, PIXEL_GROUP_SIDE, 1)]
void average_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)id.xy;
    if (any(pixel >= (int2)view.size)) {
        return;
    }
    float gap = gap_at(pixel);
    Patch patch = patch_at(pixel, gap);
    float3 sums = 0; // Of 1, the share and its square, where the shadow is soft.
    float total = 0;
    int rim = patch.position.z < NOTHING_THERE ? TILE_RIM : 0;
    [loop] for (int y = -rim; y <= rim; y++) {
        [loop] for (int x = -rim; x <= rim; x++) {
            float2 other = rough_at(pixel + int2(x, y));
            float weight = neighbour_weight(patch, pixel, int2(x, y), gap);
            sums += weight * other.y * float3(1, other.x, other.x * other.x);
            total += weight;
        }
    }
    float3 means = sums / max(sums.x, 1e-9);
    float2 average = float2(means.y, sums.x / max(total, 1e-9));
    float2 found = lerp(average, rough_at(pixel), detail_among(means.y, means.z));
    uint layer = shadows.tiles[(uint)load_light(THE_LIGHT).first_shadow].penumbra_layer;
    out_penumbras[uint3(id.xy, layer)] = pack_penumbra(found);
}
