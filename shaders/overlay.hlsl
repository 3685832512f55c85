// The window: the picture with the selection outlined, then the inspector's triangles.
#include "samplers.hlsli"
#include "screen.hlsl"

cbuffer Overlay : register(b1, space1) {
    float4 overlay_spare;
    float2 overlay_size;
    uint outlines;
};

Texture2D picture : register(t17, space1);
Texture2D<uint4> selection : register(t18, space1);

float is_selected(int2 pixel)
{
    return selection.Load(int3(clamp(pixel, 0, (int2)overlay_size - 1), 0)).x != 0 ? 1 : 0;
}

float4 present_main(ScreenPoint p) : SV_Target
{
    int2 pixel = (int2)p.clip.xy;
    float4 color = picture.Load(int3(pixel, 0));
    float checker = ((pixel.x ^ pixel.y) & 16) != 0 ? 0.3 : 0.4; // Behind a transparent picture.
    float edge = 0;
    [branch] if (outlines != 0) {
        edge = saturate(is_selected(pixel + int2(2, 1)) + is_selected(pixel + int2(-1, 2)) +
                        is_selected(pixel + int2(-2, -1)) + is_selected(pixel + int2(1, -2))) * (1 - is_selected(pixel));
    }
    return float4(lerp(lerp(checker, color.rgb, color.a), float3(1, 0.65, 0.1), edge), 1);
}

struct OverlayPoint {
    float4 clip : SV_Position;
    float4 color : COLOR;
    float2 uv : TEXCOORD;
};

OverlayPoint vertex_main(float2 position : POSITION, float2 uv : TEXCOORD, float4 color : COLOR)
{
    OverlayPoint p;
    p.clip = float4(position / overlay_size * float2(2, -2) + float2(-1, 1), 0, 1);
    p.color = color;
    p.uv = uv;
    return p;
}

float4 pixel_main(OverlayPoint p) : SV_Target
{
    return p.color * picture.Sample(linear_clamp, p.uv);
}
