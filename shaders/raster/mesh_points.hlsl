// The geometry stage of a mesh of points. Each becomes a square that faces the eye.
#include "mesh.hlsli"

[maxvertexcount(4)]
void points_main(point Varyings middle[1], inout TriangleStream<Varyings> stream)
{
    // The picture is 2 across, so this is half of the point.
    float2 reach = material.point_size / view.size * middle[0].clip.w;
    // In this order they wind clockwise, which makes them a front.
    [unroll] for (uint corner = 0; corner < 4; corner++) {
        Varyings v = middle[0];
        v.clip.x += corner < 2 ? -reach.x : reach.x;
        v.clip.y += (corner & 1) == 0 ? -reach.y : reach.y;
        stream.Append(v);
    }
}
