/* Finds the part of a cascade that the picture can read. A caster outside it need not be drawn.
 *
 * Seen from the light, what the camera sees lies between two lines, along two edges of its view.
 * And a point that a finer cascade holds is looked up there.
 *
 *     +---\-----------/---+
 *     |    \  needed /    |   The cascade, the two sides, and the finer one's hole.
 *     |   +-\-------/-+   |
 *     |   |  \ hole/  |   |
 *     +---+---\---/---+---+
 *              eye
 */
#include "frame/framing.h"

enum {
    VIEW_EDGES = 4,
    /* A point is lifted off its surface, and then filtered, over fewer texels than this. */
    READ_TEXELS = 8,
    SPARE_PIXELS = 2, /* Around the picture, which a GPU shades in pairs. */
};

/* An edge of the camera's view, in the cascade's clip space. */
typedef struct Edge {
    float2 start, direction;
} Edge;

static float2 across_cascade(const View *cascade, Vec3 vector)
{
    return (float2){.x = glms_vec3_dot(vector, cascade->right) / cascade->half_width,
                    .y = glms_vec3_dot(vector, cascade->up) / cascade->half_height};
}

static Edge find_edge(const View *camera, const View *cascade, int index)
{
    const float across = camera->half_width * (1 + 2.0F * SPARE_PIXELS / (float)camera->width);
    const float up = camera->half_height * (1 + 2.0F * SPARE_PIXELS / (float)camera->height);
    Vec3 corner = glms_vec3_scale(camera->right, index % 2 ? across : -across);
    corner = vec3_along(corner, camera->up, index / 2 ? up : -up);
    Vec3 start = glms_vec3_sub(camera->eye, cascade->eye);
    Vec3 direction = camera->forward;
    if (camera->orthographic) {
        start = glms_vec3_add(start, corner);
    } else {
        direction = glms_vec3_add(direction, corner);
    }
    return (Edge){.start = across_cascade(cascade, start),
                  .direction = glms_vec2_normalize(across_cascade(cascade, direction))};
}

/* Whether the whole view lies on the side of an edge that `inward` points to. */
static bool bounds_view(const Edge edges[VIEW_EDGES], const Edge *edge, float2 inward)
{
    const float rounding = 1e-6F;
    for (const Edge *other = edges; other < edges + VIEW_EDGES; other++) {
        const float2 offset = glms_vec2_sub(other->start, edge->start);
        if (glms_vec2_dot(offset, inward) < -rounding ||
            glms_vec2_dot(other->direction, inward) < -rounding) {
            return false;
        }
    }
    return true;
}

/* A side stays zeroed, and holds everything, if the camera looks too nearly along the light. */
static void find_sides(const View *camera, const View *cascade, float margin,
                       struct CullRegion *region)
{
    Edge edges[VIEW_EDGES];
    for (int i = 0; i < VIEW_EDGES; i++) {
        edges[i] = find_edge(camera, cascade, i);
    }
    for (int side = 0; side < 2; side++) {
        const float turn = side == 0 ? 1.0F : -1.0F;
        for (const Edge *edge = edges; edge < edges + VIEW_EDGES; edge++) {
            const float2 inward = {.x = -turn * edge->direction.y, .y = turn * edge->direction.x};
            if (bounds_view(edges, edge, inward)) {
                const float offset = margin - glms_vec2_dot(inward, edge->start);
                region->sides[side] = VEC4(inward.x, inward.y, offset, 0);
            }
        }
    }
}

/* Past its far plane, the finer one hands a point on to this one. */
static void find_hole(const View *cascade, const View *finer, Sphere scene, float margin,
                      struct CullRegion *region)
{
    const float scene_end =
        glms_vec3_dot(glms_vec3_sub(scene.center, finer->eye), finer->forward) + scene.radius;
    if (scene_end < finer->far_plane) {
        const float2 middle = across_cascade(cascade, glms_vec3_sub(finer->eye, cascade->eye));
        const float usable = 1 - 2.0F * (SHADOW_FILTER_ROOM + 1) / (float)finer->width;
        const float half = usable * finer->half_width / cascade->half_width - margin;
        region->hole = VEC4(middle.x - half, middle.y - half, middle.x + half, middle.y + half);
    }
}

struct CullRegion cascade_region(const View *camera, const View *cascade, const View *finer,
                                 Sphere scene)
{
    const float rounding = 4 * shadow_position_error(camera, scene) / cascade->half_width;
    const float margin = 2.0F * READ_TEXELS / (float)cascade->width + rounding;
    struct CullRegion region = {0};
    find_sides(camera, cascade, margin, &region);
    if (finer) {
        find_hole(cascade, finer, scene, margin, &region);
    }
    return region;
}
