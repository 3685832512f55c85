// One triangle that covers the target, at the far plane.
#pragma once

struct ScreenPoint {
    noperspective float4 clip : SV_Position;
    float2 uv : TEXCOORD;
};

ScreenPoint screen_main(uint vertex : SV_VertexID)
{
    ScreenPoint p;
    p.uv = float2(vertex & 1, vertex >> 1) * 2;
    p.clip = float4(p.uv.x * 2 - 1, 1 - p.uv.y * 2, 0, 1);
    return p;
}
