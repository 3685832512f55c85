#include "asset/triangle.h"

Vec3 triangle_point(const Triangle *triangle, Vec3 weights)
{
    const Vec3 *corners = triangle->corners;
    const Vec3 first_side = glms_vec3_sub(corners[1], corners[0]);
    const Vec3 second_side = glms_vec3_sub(corners[2], corners[0]);
    const Vec3 part_way = glms_vec3_muladds(first_side, weights.y, corners[0]);
    return glms_vec3_muladds(second_side, weights.z, part_way);
}

Vec3 triangle_cross(const Triangle *triangle)
{
    const Vec3 *corners = triangle->corners;
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                           glms_vec3_sub(corners[2], corners[0]));
}

float triangle_longest_edge(const Triangle *triangle)
{
    const Vec3 *corners = triangle->corners;
    const Vec3 squares = VEC3(glms_vec3_distance2(corners[0], corners[1]),
                              glms_vec3_distance2(corners[1], corners[2]),
                              glms_vec3_distance2(corners[2], corners[0]));
    return sqrtf(glms_vec3_max(squares));
}

static Vec3 nearest_weights_on_edges(const Vec3 corners[3], Vec3 point)
{
    Vec3 weights = VEC3(1, 0, 0);
    float least = INFINITY;
    for (int from = 0; from < 3; from++) {
        const int to = (from + 1) % 3;
        const Vec3 edge = glms_vec3_sub(corners[to], corners[from]);
        const Vec3 offset = glms_vec3_sub(point, corners[from]);
        const float length_squared = glms_vec3_norm2(edge);
        const float along = length_squared > 0 ? glms_vec3_dot(offset, edge) / length_squared : 0;
        const float share = CLAMP(along, 0.0F, 1.0F);
        const float distance_squared = glms_vec3_distance2(offset, glms_vec3_scale(edge, share));
        if (distance_squared < least) {
            least = distance_squared;
            weights = VEC3(0, 0, 0);
            weights.raw[from] = 1 - share;
            weights.raw[to] = share;
        }
    }
    return weights;
}

Vec3 triangle_nearest_weights(const Triangle *triangle, Vec3 point)
{
    const Vec3 *corners = triangle->corners;
    const Vec3 first_side = glms_vec3_sub(corners[1], corners[0]);
    const Vec3 second_side = glms_vec3_sub(corners[2], corners[0]);
    const Vec3 offset = glms_vec3_sub(point, corners[0]);
    /* In doubles, since these are fourth powers of a length. */
    const double first_squared = glms_vec3_norm2(first_side);
    const double second_squared = glms_vec3_norm2(second_side);
    const double shared = glms_vec3_dot(first_side, second_side);
    const double along_first = glms_vec3_dot(offset, first_side);
    const double along_second = glms_vec3_dot(offset, second_side);
    const double whole = first_squared * second_squared - shared * shared;
    const double u = second_squared * along_first - shared * along_second;
    const double v = first_squared * along_second - shared * along_first;
    const bool is_over_inside = whole > 0 && u >= 0 && v >= 0 && u + v <= whole;
    if (!is_over_inside) {
        return nearest_weights_on_edges(corners, point);
    }
    return VEC3((float)(1 - (u + v) / whole), (float)(u / whole), (float)(v / whole));
}

float mesh_area(const Mesh *mesh)
{
    double twice = 0;
    for (uint32_t i = 0; i < mesh_triangle_count(mesh); i++) {
        const Triangle triangle = mesh_triangle(mesh, i);
        const Vec3 cross = triangle_cross(&triangle);
        twice += glms_vec3_dot(cross, vec3_direction(cross));
    }
    return (float)(twice / 2);
}
