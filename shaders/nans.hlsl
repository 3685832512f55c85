// Counts the pixels that are marked as NaN, and finds the first. view.hlsli describes the marks.

cbuffer Nans : register(b1, space1) {
    float4 nans_spare;
    uint2 size;
    uint sample_count;
    uint is_float;
};

#ifdef HAS_MSAA
Texture2DMS<float4> image : register(t17, space1);
#else
Texture2D image : register(t17, space1);
#endif
RWBuffer<uint> tally : register(u0, space1); // The count, and the first pixel.

static const uint COORDINATE_BITS = 14;

bool is_marked(uint2 pixel, uint index)
{
#ifdef HAS_MSAA
    float4 value = image.Load((int2)pixel, index);
#else
    float4 value = image.Load(int3((int2)pixel, 0));
#endif
    // An 8-bit target is otherwise opaque, give or take the rounding of a blend.
    return is_float != 0 ? any(value < 0) : value.a < 0.99;
}

[numthreads(8, 8, 1)]
void nans_main(uint3 id : SV_DispatchThreadID)
{
    uint marked = 0;
    [loop] for (uint i = 0; i < sample_count && all(id.xy < size); i++) {
        marked += is_marked(id.xy, i) ? 1 : 0;
    }
    if (marked != 0) {
        // A pixel that is marked all over comes first, since it shows which surface it was.
        uint is_partial = marked < sample_count ? 1 : 0;
        InterlockedAdd(tally[0], 1);
        InterlockedMin(tally[1], (is_partial << COORDINATE_BITS | id.y) << COORDINATE_BITS | id.x);
    }
}
