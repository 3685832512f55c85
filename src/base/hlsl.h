/* HLSL's names for small vectors, so that C can read the structs in shaders/shared. */
#ifndef BASE_HLSL_H
#define BASE_HLSL_H

#include "base/geometry.h"

#include <stdint.h>

typedef vec2s float2;
typedef Vec3 float3;
typedef Vec4 float4;

typedef uint32_t uint;

typedef struct {
    uint x, y;
} uint2;

typedef union {
    uint raw[3];
    struct {
        uint x, y, z;
    };
} uint3;

typedef union {
    uint raw[4];
    struct {
        uint x, y, z, w;
    };
} uint4;

#endif
