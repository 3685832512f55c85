#include "support/surfaces.h"

Mesh *surfaces_make_sheet(uint32_t side, void (*place)(Vertex *vertex, float u, float v))
{
    Mesh *mesh = mesh_create(0);
    for (uint32_t row = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            const float u = (float)column / (float)side;
            const float v = (float)row / (float)side;
            const uint32_t at = mesh_add_vertex(mesh, VEC3(u, v, 0), VEC3(0, 0, -1), u, v);
            place(&mesh->vertices.items[at], u, v);
            if (row > 0 && column > 0) {
                const uint32_t below = at - side - 1;
                mesh_add_triangle(mesh, below - 1, at - 1, at);
                mesh_add_triangle(mesh, below - 1, at, below);
            }
        }
    }
    mesh_finish(mesh);
    return mesh;
}

Triangle surfaces_triangle(const Mesh *mesh, uint32_t level, uint32_t index)
{
    return mesh_triangle(mesh, mesh->levels[level].first_index / 3 + index);
}

static float distance_to_edge(Vec3 from, Vec3 to, Vec3 point)
{
    const Vec3 edge = glms_vec3_sub(to, from);
    const float along = glms_vec3_dot(glms_vec3_sub(point, from), edge) / glms_vec3_norm2(edge);
    return glms_vec3_distance(point, vec3_along(from, edge, fminf(fmaxf(along, 0), 1)));
}

/* To its plane, if the point is on the inner side of every edge; or else to the nearest edge. */
float surfaces_distance(const Triangle *triangle, Vec3 point)
{
    const Vec3 normal = vec3_direction(triangle_cross(triangle));
    bool is_over = !vec3_is_zero(normal);
    float to_edge = INFINITY;
    for (int i = 0; i < 3; i++) {
        const Vec3 from = triangle->corners[i];
        const Vec3 to = triangle->corners[(i + 1) % 3];
        const Vec3 inward = glms_vec3_cross(normal, glms_vec3_sub(to, from));
        is_over = is_over && glms_vec3_dot(inward, glms_vec3_sub(point, from)) >= 0;
        to_edge = fminf(to_edge, distance_to_edge(from, to, point));
    }
    const float height = glms_vec3_dot(normal, glms_vec3_sub(point, triangle->corners[0]));
    return is_over ? fabsf(height) : to_edge;
}

/* Or anything no more than `enough`, once one that near is found. */
static float distance_to_level(const Mesh *mesh, uint32_t level, Vec3 point, float enough)
{
    float least = INFINITY;
    for (uint32_t i = 0; i < mesh->levels[level].index_count / 3 && least > enough; i++) {
        const Triangle triangle = surfaces_triangle(mesh, level, i);
        least = fminf(least, surfaces_distance(&triangle, point));
    }
    return least;
}

float surfaces_farthest(const Mesh *mesh, uint32_t from_level, uint32_t to_level, int steps)
{
    float farthest = 0;
    for (uint32_t i = 0; i < mesh->levels[from_level].index_count / 3; i++) {
        const Triangle triangle = surfaces_triangle(mesh, from_level, i);
        for (int u = 0; u <= steps; u++) {
            for (int v = 0; u + v <= steps; v++) {
                const Vec3 parts = VEC3((float)(steps - u - v), (float)u, (float)v);
                const Vec3 point = triangle_point(&triangle, glms_vec3_divs(parts, (float)steps));
                farthest = fmaxf(farthest, distance_to_level(mesh, to_level, point, farthest));
            }
        }
    }
    return farthest;
}
