#include "asset/traced_shape.h"

#include <math.h>
#include <stdlib.h>

enum { CORNERS = 3 };

static void destroy_shape(void *object)
{
    TracedShape *shape = object;
    free(shape->tree.nodes.items);
    free(shape->corners);
}

static float area_between(Vec3 a, Vec3 b, Vec3 c)
{
    const Vec3 normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    return hypotf(hypotf(normal.x, normal.y), normal.z) / 2;
}

TracedShape *traced_shape_create(uint64_t key, const Mesh *mesh, const Vertex *vertices)
{
    /* A ray meets both sides of a triangle, so the copies that are turned over are not needed. */
    const uint32_t first = mesh->has_backs ? mesh_triangle_count(mesh) / 2 : 0;
    BoxItem *items = NEW(BoxItem, mesh_triangle_count(mesh) - first);
    uint32_t count = 0;
    for (uint32_t triangle = first; triangle < mesh_triangle_count(mesh); triangle++) {
        const uint32_t *indices = &mesh->indices.items[(size_t)triangle * CORNERS];
        const Vec3 a = vertices[indices[0]].position;
        const Vec3 b = vertices[indices[1]].position;
        const Vec3 c = vertices[indices[2]].position;
        if (isnormal(area_between(a, b, c))) {
            const Box box = box_add_point(box_add_point((Box){.low = a, .high = a}, b), c);
            items[count++] = (BoxItem){.box = box, .index = triangle};
        }
    }

    TracedShape *shape = shared_create(sizeof *shape, key, destroy_shape);
    shape->tree = box_tree_make(items, count, MOST_IN_LEAF);
    shape->triangle_count = count;
    shape->corners = NEW(struct Corner, (size_t)count * CORNERS);
    for (size_t i = 0; i < (size_t)count * CORNERS; i++) {
        const uint32_t vertex =
            mesh->indices.items[(size_t)items[i / CORNERS].index * CORNERS + i % CORNERS];
        shape->corners[i] =
            (struct Corner){.position = vertices[vertex].position, .vertex = vertex};
    }
    free(items);
    return shape;
}

float traced_shape_triangle_area(const TracedShape *shape, uint32_t triangle)
{
    const struct Corner *corners = &shape->corners[(size_t)triangle * CORNERS];
    return area_between(corners[0].position, corners[1].position, corners[2].position);
}
