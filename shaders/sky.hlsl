// Draws the sky where nothing else was drawn.
#include "lights.hlsli"
#include "screen.hlsl"

float4 sky_main(ScreenPoint p) : SV_Target
{
    float3 across = view_right * (p.uv.x * 2 - 1) + view_up * (1 - p.uv.y * 2);
    float3 direction = normalize(view_forward + (view_orthographic != 0 ? 0 : across));
    return to_target(sky_panorama.SampleLevel(panorama_sampler, panorama_uv(direction), 0).rgb * sky_intensity, 1);
}
