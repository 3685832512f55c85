// Averages each pixel with those that show the same surface, and differ by no more than noise. Each
// pass has its own stride. After Schied and others, "Spatiotemporal Variance-Guided Filtering",
// 2017, but with no earlier frame.
#include "trace/film.hlsli"

ConstantBuffer<FilmConstants> film : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Texture2D noisy : DIORAMA_REGISTER(t, SLOT_INPUT);          // Light, and its variance.
Texture2D albedos : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT); // And the cover.
Texture2D normals : DIORAMA_REGISTER(t, SLOT_THIRD_INPUT);  // And the depth.
RWTexture2D<float4> out_light : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

// A neighbour that differs by one of these has its weight divided by e.
static const float NOISE_WIDTH = 5; // In standard deviations.
static const float NORMAL_WIDTH = 0.35;
static const float ALBEDO_WIDTH = 0.4;
static const float DEPTH_WIDTH = 4; // In pixels' widths, for each pixel apart.

float4 load_on_film(Texture2D image, int2 pixel)
{
    int2 last = (int2)(trace.corner + trace.size) - 1;
    return image.Load(int3(clamp(pixel, (int2)trace.corner, last), 0));
}

// How fast the depth changes along an axis, by whichever side has no edge.
float depth_slope(int2 pixel, float depth, int2 axis)
{
    float before = depth - load_on_film(normals, pixel - axis).w;
    float after = load_on_film(normals, pixel + axis).w - depth;
    return min(abs(before), abs(after));
}

// One pixel's own is too noisy, and is 0 where no path has yet found the light.
float variance_around(int2 pixel)
{
    float sum = 0;
    [loop] for (uint i = 0; i < 9; i++) {
        int2 offset = (int2)uint2(i % 3, i / 3) - 1;
        sum += load_on_film(noisy, pixel + offset).a * (2 - abs(offset.x)) * (2 - abs(offset.y));
    }
    return sum / 16;
}

[numthreads(BLOCK_SIDE, BLOCK_SIDE, 1)]
void denoise_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)(trace.corner + id.xy);
    if (!is_on_film(pixel)) {
        return;
    }
    float3 light = load_on_film(noisy, pixel).rgb;
    float4 albedo = load_on_film(albedos, pixel);
    float4 normal = load_on_film(normals, pixel);
    float noise = sqrt(variance_around(pixel)) + 1e-20;
    float2 slope = float2(depth_slope(pixel, normal.w, int2(1, 0)),
                          depth_slope(pixel, normal.w, int2(0, 1)));
    float width = pixel_width(abs(normal.w));

    float4 sum = 0;
    float total = 0;
    [loop] for (uint i = 0; i < 25; i++) {
        int2 tap = (int2)uint2(i % 5, i / 5) - 2;
        int2 other = pixel + tap * (int)film.stride;
        float4 other_light = load_on_film(noisy, other);
        float4 other_normal = load_on_film(normals, other);
        float4 other_albedo = load_on_film(albedos, other);

        float2 apart = abs((float2)(other - pixel));
        float depth_room = dot(apart, 2 * slope + DEPTH_WIDTH * width) + 1e-20;
        float3 turn = (other_normal.xyz - normal.xyz) / NORMAL_WIDTH;
        float contrast = min(brightness(abs(other_light.rgb - light)) / (NOISE_WIDTH * noise), 100);
        float unlikeness = contrast * contrast + dot(turn, turn) +
                           abs(other_normal.w - normal.w) / depth_room +
                           length(other_albedo - albedo) / ALBEDO_WIDTH;
        float weight = exp(-unlikeness - 0.4 * dot((float2)tap, (float2)tap));
        weight = is_on_film(other) ? weight : 0;
        sum += other_light * float4(weight, weight, weight, weight * weight);
        total += weight;
    }
    out_light[pixel] = sum / float4(total, total, total, total * total);
}

// Puts the albedo back.
[numthreads(BLOCK_SIDE, BLOCK_SIDE, 1)]
void rejoin_main(uint3 id : SV_DispatchThreadID)
{
    int2 pixel = (int2)(trace.corner + id.xy);
    if (is_on_film(pixel)) {
        float4 albedo = load_on_film(albedos, pixel);
        float3 light = load_on_film(noisy, pixel).rgb * albedo.rgb;
        out_light[pixel] = float4(min(light, BRIGHTEST), albedo.a);
    }
}
