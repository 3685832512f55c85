// The floor grid and the axes.
#include "lights.hlsli"

// A line is drawn slightly nearer, by this share of its depth, to win over a floor in its plane.
static const float ORTHOGRAPHIC_PULL = 0.0001;
static const float PERSPECTIVE_PULL = 0.004;

struct GuidePoint {
    float4 clip : SV_Position;
    float3 relative : RELATIVE;
    float3 color : COLOR;
};

// The colour's alpha is how much of the pull the line gets.
GuidePoint vertex_main(float3 position : POSITION, float4 color : COLOR)
{
    GuidePoint p;
    p.relative = position - view.eye;
    p.clip = to_clip(float4(p.relative, 1));
    p.clip.z *= 1 + color.a * (view.orthographic != 0 ? ORTHOGRAPHIC_PULL : PERSPECTIVE_PULL);
    p.color = color.rgb;
    return p;
}

float4 pixel_main(GuidePoint p) : SV_Target
{
    return to_target(apply_fog(p.color, p.relative), 1);
}
