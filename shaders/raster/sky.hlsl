// Draws the sky where nothing else was drawn. Under HAS_SKY it is blurred.
#include "lights.hlsli"
#include "screen.hlsl"

float4 sky_main(ScreenPoint p) : SV_Target
{
    float3 across = view.right * (p.uv.x * 2 - 1) + view.up * (1 - p.uv.y * 2);
    float3 direction = normalize(view.forward + (view.orthographic != 0 ? 0 : across));
#ifdef HAS_SKY
    float3 color = sky_reflection(direction, lighting.sky_blur);
#else
    float3 color = sky_color(sky_panorama.SampleLevel(panorama_sampler, panorama_uv(direction), 0));
#endif
    return to_target(color * lighting.sky_intensity, 1);
}
