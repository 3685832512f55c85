/* Works out the normals that a mesh was not given.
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
    float angle; /* In radians. */
    uint32_t group;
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

static bool share_normals(const Corner *a, const Corner *b, float least_cosine)
{
    if (a->group != b->group || a->group == SMOOTH_NEVER) {
        return false;
    }
    return a->group != SMOOTH_BY_CREASE ||
           glms_vec3_dot(a->face_normal, b->face_normal) >= least_cosine;
}

/* The mean normal of the faces at a point that share one with `own`. Each is weighed by its angle
 * there, so that the way quads were split does not show. */
static Vec3 smooth_normal(const Corner *corners, uint32_t first_at_point, const Corner *own,
                          float least_cosine)
{
    Vec3 sum = VEC3(0, 0, 0);
    int count = 0;
    for (uint32_t other = first_at_point; other != NO_CORNER; other = corners[other].next) {
        if (count == MAX_SMOOTHED_FACES) {
            return own->face_normal;
        }
        const Corner *corner = &corners[other];
        if (share_normals(corner, own, least_cosine)) {
            sum = vec3_along(sum, corner->face_normal, corner->angle);
        }
        count++;
    }
    return vec3_is_zero(sum) ? own->face_normal : vec3_direction(sum);
}

/* `unshared` has a vertex for each corner, with its face's normal. */
static void smooth_normals(const Mesh *mesh, Vertex *unshared, Smoothing smoothing)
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
            .group = smoothing.groups ? smoothing.groups[i / 3] : SMOOTH_BY_CREASE,
            .next = first_at[point_of[i]],
        };
        first_at[point_of[i]] = (uint32_t)i;
    }

    const float least_cosine = cosf(glm_rad(smoothing.crease_degrees));
    for (size_t i = 0; i < count; i++) {
        unshared[i].normal =
            smooth_normal(corners, first_at[point_of[i]], &corners[i], least_cosine);
    }
    free(point_of);
    free(first_at);
    free(corners);
}

/* Gives each corner a vertex of its own. */
static void unshare_with_normals(Mesh *mesh, Smoothing smoothing)
{
    const size_t count = mesh->indices.count;
    assert(mesh_has_faces(mesh) && count % 3 == 0);
    Vertex *unshared = NEW(Vertex, count);
    for (size_t first = 0; first < count; first += 3) {
        const Vec3 normal = face_normal(mesh, first);
        for (size_t corner = first; corner < first + 3; corner++) {
            unshared[corner] = *vertex_at(mesh, corner);
            unshared[corner].normal = normal;
        }
    }
    if (smoothing.crease_degrees > 0 || smoothing.groups) {
        smooth_normals(mesh, unshared, smoothing);
    }
    free(mesh->vertices.items);
    mesh->vertices.items = unshared;
    mesh->vertices.count = count;
    mesh->vertices.capacity = count;
    for (size_t i = 0; i < count; i++) {
        mesh->indices.items[i] = (uint32_t)i;
    }
}

void mesh_flatten(Mesh *mesh)
{
    unshare_with_normals(mesh, (Smoothing){.crease_degrees = 0});
}

void mesh_make_normals(Mesh *mesh, Smoothing smoothing)
{
    unshare_with_normals(mesh, smoothing);
    mesh_weld(mesh);
}

void mesh_mend_normals(Mesh *mesh)
{
    for (size_t corner = 0; corner < mesh->indices.count; corner++) {
        Vertex *vertex = &mesh->vertices.items[mesh->indices.items[corner]];
        if (vec3_is_zero(vertex->normal)) {
            vertex->normal = face_normal(mesh, corner - corner % 3);
        }
    }
}
