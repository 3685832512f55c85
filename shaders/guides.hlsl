// The floor grid and the axes.
#include "lights.hlsli"

struct GuidePoint {
    float4 clip : SV_Position;
    float3 relative : RELATIVE;
    float3 color : COLOR;
};

GuidePoint vertex_main(float3 position : POSITION, float4 color : COLOR)
{
    GuidePoint p;
    p.relative = position - view_eye;
    p.clip = to_clip(float4(p.relative, 1));
    // Slightly nearer, to win over a floor in the same plane; alpha says by how much.
    p.clip.z *= 1 + color.a * (view_orthographic != 0 ? 0.0001 : 0.004);
    p.color = color.rgb;
    return p;
}

float4 pixel_main(GuidePoint p) : SV_Target
{
    return to_target(lerp(p.color, fog_color, fog_amount(p.relative)), 1);
}
