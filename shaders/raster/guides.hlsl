// The floor grid and the axes.
#include "lights.hlsli"
#include "raster/lines.hlsli"

// A line is drawn slightly nearer, by this share of its depth, to win over a floor in its plane.
static const float ORTHOGRAPHIC_PULL = 0.0001;
static const float PERSPECTIVE_PULL = 0.004;

struct GuidePoint {
    noperspective float4 clip : SV_Position;
    float3 relative : RELATIVE;
    float3 color : COLOR;
};

struct GuideLine {
    float3 from : FROM;
    float3 to : TO;
    float4 color : COLOR; // Its alpha is how much of the pull the line gets.
};

float4 pulled_clip(float3 relative, float share_of_pull)
{
    float4 clip = to_clip(float4(relative, 1));
    clip.z *= 1 + share_of_pull * (view.orthographic != 0 ? ORTHOGRAPHIC_PULL : PERSPECTIVE_PULL);
    return clip;
}

// A line is an instance. Its six vertices are the strip's corners 0, 1, 2 and 1, 2, 3.
GuidePoint vertex_main(GuideLine guide, uint vertex : SV_VertexID)
{
    uint corner = vertex < 3 ? vertex : vertex - 2;
    float3 from = guide.from - view.eye;
    float3 to = guide.to - view.eye;
    Strip strip = make_strip(pulled_clip(from, guide.color.a), pulled_clip(to, guide.color.a));
    GuidePoint p;
    p.clip = strip.is_seen ? corner_clip(strip, corner) : float4(0, 0, 0, 1);
    p.relative = lerp(from, to, corner_share(strip, corner));
    p.color = guide.color.rgb;
    return p;
}

float4 pixel_main(GuidePoint p) : SV_Target
{
    return to_target(apply_fog(p.color, p.relative), 1);
}
