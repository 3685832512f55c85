// Halves a level of a backdrop, or with no reach, copies it.
#include "samplers.hlsli"
#include "screen.hlsl"
#include "shared/backdrop.h"
#include "shared/slots.h"

ConstantBuffer<BackdropConstants> backdrop : DIORAMA_REGISTER(b, CONSTANTS_PASS);
Texture2D source : DIORAMA_REGISTER(t, SLOT_INPUT);

float4 tap(ScreenPoint p, float x, float y)
{
    return source.SampleLevel(linear_clamp, p.uv + float2(x, y) * backdrop.reach, 0);
}

float4 backdrop_main(ScreenPoint p) : SV_Target
{
    return (tap(p, -1, -1) + tap(p, 1, -1) + tap(p, -1, 1) + tap(p, 1, 1)) / 4;
}
