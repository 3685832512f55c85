// Counts the pixels that are marked as NaN, and finds the first. view.hlsli describes the marks.
#include "shared/post.h"
#include "shared/slots.h"

ConstantBuffer<NanConstants> nans : DIORAMA_REGISTER(b, CONSTANTS_PASS);

#ifdef HAS_MSAA
Texture2DMS<float4> image : DIORAMA_REGISTER(t, SLOT_INPUT);
#else
Texture2D image : DIORAMA_REGISTER(t, SLOT_INPUT);
#endif
RWBuffer<uint> tally : DIORAMA_REGISTER(u, WRITABLE_OUTPUT);

bool is_marked(uint2 pixel, uint index)
{
#ifdef HAS_MSAA
    float4 value = image.Load((int2)pixel, index);
#else
    float4 value = image.Load(int3((int2)pixel, 0));
#endif
    // An 8-bit target is otherwise opaque, give or take the rounding of a blend.
    return nans.is_float != 0 ? any(value < 0) : value.a < 0.99;
}

[numthreads(NAN_GROUP_SIDE, NAN_GROUP_SIDE, 1)]
void nans_main(uint3 id : SV_DispatchThreadID)
{
    uint marked = 0;
    [loop] for (uint i = 0; i < nans.sample_count && all(id.xy < nans.size); i++) {
        marked += is_marked(id.xy, i) ? 1 : 0;
    }
    if (marked != 0) {
        // A pixel that is marked all over comes first, since it shows which surface it was.
        uint is_partial = marked < nans.sample_count ? 1 : 0;
        uint rank = (is_partial << NAN_COORDINATE_BITS | id.y) << NAN_COORDINATE_BITS | id.x;
        InterlockedAdd(tally[NAN_COUNT_WORD], 1);
        InterlockedMin(tally[NAN_FIRST_WORD], rank);
    }
}
