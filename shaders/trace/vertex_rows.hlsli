// Reads asset/mesh.h's Vertex from rows, for shaders that have no vertex stage.
#pragma once
#include "shared/world.h"

struct StoredVertex {
    float3 position, normal;
    float4 uvs, tangent, color;
};

StoredVertex load_vertex(Buffer<uint4> rows, uint index)
{
    uint at = VERTEX_ROWS * index;
    uint4 last = rows[at + 3];
    uint4 levels = uint4(last.z, last.z >> 16, last.w, last.w >> 16) & 0xffffu;
    // The rows' components fill the struct's members in order.
    StoredVertex vertex = {asfloat(rows[at]), asfloat(rows[at + 1]), asfloat(rows[at + 2]),
                           asfloat(last.xy), (float4)levels / 65535};
    return vertex;
}
