#include "render/trace/light_tree.h"

#include "asset/box_tree.h"
#include "shared/words.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A tree of boxes goes by their areas, so lights in a row or at a point must have some. */
#define LEAST_SIZE 0.05F

static_assert(sizeof(struct LightNode) == LIGHT_NODE_ROWS * sizeof(uint4), "a node is whole rows");

/* All the lights under one child. */
typedef struct Branch {
    Box box; /* Of its lamps. */
    float power, sun_power, range;
    uint32_t child;
} Branch;

typedef struct Builder {
    const struct GpuLight *lights;
    const Vec4 *colors;
    const BoxItem *items;
    const struct BoxNode *boxes;
    struct LightNode *nodes;
} Builder;

static Box light_box(const struct GpuLight *light)
{
    const float radius = light->type == LIGHT_AREA
                             ? hypotf(glms_vec3_norm(light->half_width), light->size)
                             : light->size;
    return box_grow((Box){.low = light->relative, .high = light->relative},
                    fmaxf(radius, LEAST_SIZE));
}

static Branch describe_leaf(const Builder *builder, uint32_t index)
{
    const struct GpuLight *light = &builder->lights[index];
    const Vec3 tint =
        glms_vec3_maxv(glms_vec3_maxv(light->diffuse, light->specular), light->ambient);
    const float power = glms_vec3_dot(tint, glms_vec3(builder->colors[index]));
    Branch branch = {.box = box_empty(), .child = LEAF_BIT | index << LEAF_COUNT_BITS};
    if (light->type == LIGHT_DIRECTIONAL) {
        branch.sun_power = power;
    } else {
        branch.box = light_box(light);
        branch.power = power;
        branch.range = light->inverse_range > 0 ? 1 / light->inverse_range : FLT_MAX;
    }
    return branch;
}

static struct LightCluster cluster_of(const Branch *branch)
{
    const Box box = box_is_empty(branch->box) ? (Box){0} : branch->box;
    return (struct LightCluster){
        .low = box.low, .high = box.high, .power = branch->power, .range = branch->range};
}

static Branch describe_branch(const Builder *builder, uint32_t child)
{
    if (child_is_leaf(child)) {
        return describe_leaf(builder, builder->items[leaf_first(child)].index);
    }
    const Branch first = describe_branch(builder, builder->boxes[child].first.child);
    const Branch second = describe_branch(builder, builder->boxes[child].second.child);
    builder->nodes[child] =
        (struct LightNode){.first = cluster_of(&first),
                           .second = cluster_of(&second),
                           .sun_powers = {.x = first.sun_power, .y = second.sun_power},
                           .children = {.x = first.child, .y = second.child}};
    return (Branch){.box = box_union(first.box, second.box),
                    .power = first.power + second.power,
                    .sun_power = first.sun_power + second.sun_power,
                    .range = fmaxf(first.range, second.range),
                    .child = child};
}

LightTree light_tree_make(const struct GpuLight *lights, const Vec4 *colors, uint32_t count)
{
    if (count == 0) {
        return (LightTree){.root = NO_CHILD};
    }
    BoxItem *items = NEW(BoxItem, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (BoxItem){.box = light_box(&lights[i]), .index = i};
    }
    const BoxTree boxes = box_tree_make(items, count, 1);
    const Builder builder = {.lights = lights,
                             .colors = colors,
                             .items = items,
                             .boxes = boxes.nodes.items,
                             .nodes = NEW(struct LightNode, boxes.nodes.count)};
    const LightTree tree = {.nodes = builder.nodes,
                            .node_count = boxes.nodes.count,
                            .root = describe_branch(&builder, boxes.root).child};
    free(boxes.nodes.items);
    free(items);
    return tree;
}
