// Builds the depth pyramid: each texel holds the farthest depth of those under it.
#include "shared/cull.h"
#include "shared/slots.h"

ConstantBuffer<PyramidConstants> building : DIORAMA_REGISTER(b, CONSTANTS_PASS);

#ifdef HAS_MSAA
Texture2DMS<float> depth_buffer : DIORAMA_REGISTER(t, SLOT_INPUT);
#else
Texture2D<float> depth_buffer : DIORAMA_REGISTER(t, SLOT_INPUT);
#endif
RWBuffer<float> pyramid : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

uint texel_index(PyramidLevel level, uint x, uint y)
{
    return level.start + y * level.width + x;
}

bool is_in_level(uint2 texel)
{
    return texel.x < building.level.width && texel.y < building.level.height;
}

[numthreads(PYRAMID_GROUP_SIDE, PYRAMID_GROUP_SIDE, 1)]
void base_main(uint3 id : SV_DispatchThreadID)
{
    if (is_in_level(id.xy)) {
        float farthest = 1;
#ifdef HAS_MSAA
        [loop] for (uint i = 0; i < building.sample_count; i++) {
            farthest = min(farthest, depth_buffer.Load(building.corner + id.xy, i));
        }
#else
        farthest = depth_buffer.Load(int3(building.corner + id.xy, 0));
#endif
        pyramid[texel_index(building.level, id.x, id.y)] = farthest;
    }
}

float source_depth(uint x, uint y)
{
    return pyramid[texel_index(building.source, x, y)];
}

[numthreads(PYRAMID_GROUP_SIDE, PYRAMID_GROUP_SIDE, 1)]
void reduce_main(uint3 id : SV_DispatchThreadID)
{
    if (is_in_level(id.xy)) {
        uint2 first = id.xy * 2;
        uint2 last = min(first + 1, uint2(building.source.width, building.source.height) - 1);
        float top = min(source_depth(first.x, first.y), source_depth(last.x, first.y));
        float bottom = min(source_depth(first.x, last.y), source_depth(last.x, last.y));
        pyramid[texel_index(building.level, id.x, id.y)] = min(top, bottom);
    }
}
