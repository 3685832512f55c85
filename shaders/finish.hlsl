// From the linear target to the picture. The target's alpha is how much of a pixel the scene covers;
// the background fills the rest, unexposed and not tone-mapped, so that it shows as written.
#include "samplers.hlsli"
#include "screen.hlsl"
#include "tone.hlsli"

cbuffer Finish : register(b1, space1) {
    float4 finish_spare;
    float3 background;
    float exposure;
    uint sample_count;
    uint tone_kind;
    float bloom_strength;
    uint transparent;
    uint encodes;
    uint softens_edges;
};

#ifdef HAS_MSAA
Texture2DMS<float4> scene : register(t17, space1);
#else
Texture2D scene : register(t17, space1);
#endif
Texture2D bloom : register(t18, space1);

float4 load_sample(ScreenPoint p, uint index)
{
#ifdef HAS_MSAA
    float4 value = scene.Load((int2)p.clip.xy, index);
#else
    float4 value = scene.Load(int3((int2)p.clip.xy, 0));
#endif
    return float4(value.rgb * exposure + background * (1 - value.a), value.a);
}

#ifdef HAS_MSAA
// The whole finish for a target that already holds the picture's levels.
float4 average_main(ScreenPoint p) : SV_Target
{
    float4 sum = 0;
    [loop] for (uint i = 0; i < sample_count; i++) {
        sum += scene.Load((int2)p.clip.xy, i);
    }
    return sum / sample_count;
}
#endif

float3 load_glow(ScreenPoint p)
{
    return bloom.SampleLevel(linear_clamp, p.uv, 0).rgb * bloom_strength;
}

// One linear value a pixel. Weighing samples down by their brightness keeps a bright one from taking
// over an edge (Karis, "High Quality Temporal Supersampling", 2014).
float4 resolve_main(ScreenPoint p) : SV_Target
{
    float4 sum = 0;
    float total = 0;
    [loop] for (uint i = 0; i < sample_count; i++) {
        float4 value = load_sample(p, i);
        float weight = softens_edges != 0 ? 1 / (1 + 2 * largest(value.rgb)) : 1;
        sum += float4(value.rgb * weight, value.a);
        total += weight;
    }
    return float4(min(sum.rgb / total + load_glow(p), 60000), sum.a / sample_count);
}

// Each sample is tone-mapped before they are averaged, so edges stay smooth at any brightness.
float4 finish_main(ScreenPoint p) : SV_Target
{
    float3 glow = load_glow(p);
    float4 sum = 0;
    [loop] for (uint i = 0; i < sample_count; i++) {
        float4 value = load_sample(p, i);
        float3 color = value.rgb + glow;
        if (transparent != 0) {
            float cover = saturate(value.a + largest(glow));
            sum += float4(tone_map(color / max(cover, 1e-6), tone_kind), 1) * cover;
        } else {
            sum += float4(lerp(saturate(color), tone_map(color, tone_kind), saturate(value.a)), 1);
        }
    }
    float3 average = sum.rgb / max(sum.a, 1e-6);
    return float4(encodes != 0 ? srgb_encode(average) : average, sum.a / sample_count);
}
