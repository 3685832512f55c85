// The window: the picture with the selection outlined, then the panels' triangles.
#include "samplers.hlsli"
#include "screen.hlsl"
#include "shared/post.h"
#include "shared/slots.h"

ConstantBuffer<OverlayConstants> overlay : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Texture2D picture : DIORAMA_REGISTER(t, SLOT_INPUT);
Texture2D<uint4> selection : DIORAMA_REGISTER(t, SLOT_SECOND_INPUT);

static const float3 OUTLINE_COLOR = float3(1, 0.65, 0.1);
static const int CHECKER_SIDE = 16; // A power of two.

float is_selected(int2 pixel)
{
    int2 inside = clamp(pixel, 0, (int2)overlay.picture_size - 1);
    return selection.Load(int3(inside, 0)).x != 0 ? 1 : 0;
}

// 1 for a pixel that is not selected, but is within about two of one that is.
float is_on_outline(int2 pixel)
{
    float neighbours = is_selected(pixel + int2(2, 1)) + is_selected(pixel + int2(-1, 2)) +
                       is_selected(pixel + int2(-2, -1)) + is_selected(pixel + int2(1, -2));
    return saturate(neighbours) * (1 - is_selected(pixel));
}

float4 present_main(ScreenPoint p) : SV_Target
{
    int2 in_window = (int2)p.clip.xy;
    float2 in_area = clamp(p.clip.xy - overlay.area_corner, 0.5, overlay.area_size - 0.5);
    int2 pixel = (int2)(in_area * (overlay.picture_size / overlay.area_size));
    float4 color = picture.Load(int3(pixel, 0));
    // What shows through a transparent picture.
    float checker = ((in_window.x ^ in_window.y) & CHECKER_SIDE) != 0 ? 0.3 : 0.4;
    float outline = 0;
    [branch] if (overlay.outlines != 0) {
        outline = is_on_outline(pixel);
    }
    float3 shown = lerp(checker, color.rgb, color.a);
    return float4(lerp(shown, OUTLINE_COLOR, outline), 1);
}

struct OverlayPoint {
    noperspective float4 clip : SV_Position;
    float4 color : COLOR;
    float2 uv : TEXCOORD;
};

OverlayPoint vertex_main(float2 position : POSITION, float2 uv : TEXCOORD, float4 color : COLOR)
{
    OverlayPoint p;
    p.clip = float4(position / overlay.size * float2(2, -2) + float2(-1, 1), 0, 1);
    p.color = color;
    p.uv = uv;
    return p;
}

float4 pixel_main(OverlayPoint p) : SV_Target
{
    return p.color * picture.Sample(linear_clamp, p.uv);
}
