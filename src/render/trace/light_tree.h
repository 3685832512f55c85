/* A tree over many lights, down which shaders/trace/light_tree.hlsli picks one. */
#ifndef RENDER_TRACE_LIGHT_TREE_H
#define RENDER_TRACE_LIGHT_TREE_H

#include "shared/lights.h"
#include "shared/trace.h"

#include <stddef.h>

/* Release with free(nodes). A leaf names a light by its place in the list. */
typedef struct LightTree {
    struct LightNode *nodes;
    size_t node_count;
    uint32_t root;
} LightTree;

LightTree light_tree_make(const struct GpuLight *lights, const Vec4 *colors, uint32_t count);

#endif
