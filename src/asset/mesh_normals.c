/* Works out the normals and the tangents that a mesh was not given.
 *
 * A corner is one use of a vertex by a triangle, and is numbered by its place among the indices. A
 * point is a position, which several vertices may share. */
#include "asset/mesh.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <stdlib.h>

enum { MAX_SMOOTHED_FACES = 256 }; /* Around one point; more stay flat, to keep the cost linear. */

#define NO_CORNER UINT32_MAX

typedef struct Corner {
    Vec3 face_normal;
    float angle;   /* In radians. */
    uint32_t next; /* Another corner at the same point, or NO_CORNER. */
} Corner;

static const Vertex *vertex_at(const Mesh *mesh, size_t corner)
{
    return &mesh->vertices.items[mesh->indices.items[corner]];
}

static Vec3 edge(const Mesh *mesh, size_t from, size_t to)
{
    return glms_vec3_sub(vertex_at(mesh, to)->position, vertex_at(mesh, from)->position);
}

/* The edges are normalised first, so that a tiny or a huge triangle stays within floats. */
static Vec3 face_normal(const Mesh *mesh, size_t first_corner)
{
    const Vec3 a = vec3_direction(edge(mesh, first_corner, first_corner + 1));
    const Vec3 b = vec3_direction(edge(mesh, first_corner, first_corner + 2));
    return vec3_direction(glms_vec3_cross(a, b));
}

static float angle_at(const Mesh *mesh, size_t corner)
{
    const size_t first = corner - corner % 3;
    const Vec3 a = vec3_direction(edge(mesh, corner, first + (corner + 1) % 3));
    const Vec3 b = vec3_direction(edge(mesh, corner, first + (corner + 2) % 3));
    const float cosine = glms_vec3_dot(a, b);
    return acosf(CLAMP(cosine, -1, 1));
}

/* The mean normal of the faces at a point that bend little enough from the one with `own`. Each is
 * weighed by its angle there, so that the way quads were split does not show. */
static Vec3 smooth_normal(const Corner *corners, uint32_t first_at_point, Vec3 own,
                          float least_cosine)
{
    Vec3 sum = VEC3(0, 0, 0);
    int count = 0;
    for (uint32_t other = first_at_point; other != NO_CORNER; other = corners[other].next) {
        if (count == MAX_SMOOTHED_FACES) {
            return own;
        }
        const Corner *corner = &corners[other];
        if (glms_vec3_dot(corner->face_normal, own) >= least_cosine) {
            sum = vec3_along(sum, corner->face_normal, corner->angle);
        }
        count++;
    }
    return vec3_is_zero(sum) ? own : vec3_direction(sum);
}

/* `unshared` has a vertex for each corner, with its face's normal. */
static void smooth_normals(const Mesh *mesh, Vertex *unshared, float crease_degrees)
{
    /* Each point goes by the index of the first vertex that is there. */
    const size_t count = mesh->indices.count;
    uint32_t *point_of = NEW(uint32_t, count);
    meshopt_generateShadowIndexBuffer(point_of, mesh->indices.items, count, mesh->vertices.items,
                                      mesh->vertices.count, sizeof(Vec3), sizeof(Vertex));

    uint32_t *first_at = NEW(uint32_t, mesh->vertices.count);
    for (size_t point = 0; point < mesh->vertices.count; point++) {
        first_at[point] = NO_CORNER;
    }
    Corner *corners = NEW(Corner, count);
    for (size_t i = 0; i < count; i++) {
        corners[i] = (Corner){
            .face_normal = unshared[i].normal,
            .angle = angle_at(mesh, i),
            .next = first_at[point_of[i]],
        };
        first_at[point_of[i]] = (uint32_t)i;
    }

    const float least_cosine = cosf(glm_rad(crease_degrees));
    for (size_t i = 0; i < count; i++) {
        unshared[i].normal =
            smooth_normal(corners, first_at[point_of[i]], corners[i].face_normal, least_cosine);
    }
    free(point_of);
    free(first_at);
    free(corners);
}

/* Each corner gets a vertex of its own, and those that come out the same are merged again. */
void mesh_make_normals(Mesh *mesh, float crease_degrees)
{
    const size_t count = mesh->indices.count;
    assert(!mesh->lines && count % 3 == 0);
    Vertex *unshared = NEW(Vertex, count);
    for (size_t first = 0; first < count; first += 3) {
        const Vec3 normal = face_normal(mesh, first);
        for (size_t corner = first; corner < first + 3; corner++) {
            unshared[corner] = *vertex_at(mesh, corner);
            unshared[corner].normal = normal;
        }
    }
    if (crease_degrees > 0) {
        smooth_normals(mesh, unshared, crease_degrees);
    }
    free(mesh->vertices.items);
    mesh->vertices.items = unshared;
    mesh->vertices.count = count;
    mesh->vertices.capacity = count;
    for (size_t i = 0; i < count; i++) {
        mesh->indices.items[i] = (uint32_t)i;
    }
    mesh_weld(mesh);
}

/* The ways that an image's axes run over the surface. */
typedef struct ImageAxes {
    Vec3 right, up;
} ImageAxes;

/* Solves edge = du * right + dv * down for two edges (Lengyel, "Computing Tangent Space Basis
 * Vectors for an Arbitrary Mesh", 2001). Only directions matter, so of the determinant, only its
 * sign is used. */
static ImageAxes face_axes(const Mesh *mesh, size_t first_corner)
{
    const float *uv0 = vertex_at(mesh, first_corner)->uv;
    const float *uv1 = vertex_at(mesh, first_corner + 1)->uv;
    const float *uv2 = vertex_at(mesh, first_corner + 2)->uv;
    const float du1 = uv1[0] - uv0[0];
    const float dv1 = uv1[1] - uv0[1];
    const float du2 = uv2[0] - uv0[0];
    const float dv2 = uv2[1] - uv0[1];
    const float sign = du1 * dv2 - du2 * dv1 < 0 ? -1.0F : 1.0F;

    const Vec3 edge1 = edge(mesh, first_corner, first_corner + 1);
    const Vec3 edge2 = edge(mesh, first_corner, first_corner + 2);
    const Vec3 right = vec3_direction(vec3_along(glms_vec3_scale(edge1, dv2), edge2, -dv1));
    const Vec3 down = vec3_direction(vec3_along(glms_vec3_scale(edge2, du1), edge1, -du2));
    return (ImageAxes){.right = glms_vec3_scale(right, sign), .up = glms_vec3_scale(down, -sign)};
}

static void sum_face_axes(const Mesh *mesh, ImageAxes *sums)
{
    for (size_t first = 0; first + 2 < mesh->indices.count; first += 3) {
        const ImageAxes axes = face_axes(mesh, first);
        for (size_t corner = first; corner < first + 3; corner++) {
            ImageAxes *sum = &sums[mesh->indices.items[corner]];
            sum->right = glms_vec3_add(sum->right, axes.right);
            sum->up = glms_vec3_add(sum->up, axes.up);
        }
    }
}

void mesh_make_tangents(Mesh *mesh)
{
    ImageAxes *sums = NEW(ImageAxes, mesh->vertices.count);
    if (!mesh->lines) {
        sum_face_axes(mesh, sums);
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        const float along_normal = glms_vec3_dot(sums[i].right, vertex->normal);
        const Vec3 in_surface = vec3_along(sums[i].right, vertex->normal, -along_normal);
        vertex_set_tangent(vertex, vec3_direction(in_surface), sums[i].up);
    }
    free(sums);
}
