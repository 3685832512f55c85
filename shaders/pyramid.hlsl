// Builds the depth pyramid: each texel holds the farthest depth of those under it.
cbuffer Level : register(b1, space1) {
    float4 level_spare;
    uint2 source_size;
    uint2 level_size;
    uint source_start;
    uint level_start;
    uint sample_count;
};

#ifdef HAS_MSAA
Texture2DMS<float> depth_buffer : register(t17, space1);
#else
Texture2D<float> depth_buffer : register(t17, space1);
#endif
RWBuffer<float> pyramid : register(u0, space1);

[numthreads(8, 8, 1)] void base_main(uint3 id : SV_DispatchThreadID)
{
    if (all(id.xy < level_size)) {
        float farthest = 1;
#ifdef HAS_MSAA
        [loop] for (uint i = 0; i < sample_count; i++) {
            farthest = min(farthest, depth_buffer.Load(id.xy, i));
        }
#else
        farthest = depth_buffer.Load(int3(id.xy, 0));
#endif
        pyramid[id.y * level_size.x + id.x] = farthest;
    }
}

[numthreads(8, 8, 1)] void reduce_main(uint3 id : SV_DispatchThreadID)
{
    if (all(id.xy < level_size)) {
        uint2 a = id.xy * 2, b = min(a + 1, source_size - 1);
        uint top = source_start + a.y * source_size.x, bottom = source_start + b.y * source_size.x;
        pyramid[level_start + id.y * level_size.x + id.x] =
            min(min(pyramid[top + a.x], pyramid[top + b.x]), min(pyramid[bottom + a.x], pyramid[bottom + b.x]));
    }
}
