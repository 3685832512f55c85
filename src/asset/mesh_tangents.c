/* Works out tangents by the rules of MikkTSpace, which bakers of normal maps follow (Mikkelsen,
 * "Simulation of Wrinkled Surfaces Revisited", 2008).
 *
 * A corner is one use of a vertex by a triangle, and is numbered by its place among the indices. A
 * fan is the corners with the same position, normal and texture coordinates. Within a fan, a group
 * is those whose triangles join by edges and show the image the same way round. Each group has one
 * tangent: the mean of its triangles', each laid flat to the normal and weighed by its angle. */
#include "asset/mesh.h"

#include <meshoptimizer.h>
#include <stdlib.h>

/* In a larger fan, edges are not followed, which keeps the cost linear. */
enum { LARGEST_WALKED_FAN = 64 };

/* Which way round a triangle shows the image. One with no area in it goes with its neighbours. */
typedef enum Side { SIDE_NONE, SIDE_PLAIN, SIDE_MIRRORED } Side;

/* The ways that the image's axes run over a triangle. */
typedef struct ImageAxes {
    Vec3 right, up;
    Side side;
} ImageAxes;

/* Which group last used a vertex, and the vertex or copy of it that has that group's tangent. */
typedef struct Claim {
    uint32_t group_serial; /* 0 for none. */
    uint32_t vertex;
} Claim;

typedef struct Tangents {
    Mesh *mesh;
    uint32_t uv_set;
    ImageAxes *faces;
    uint32_t *fan_of; /* For each corner, the first vertex that is like its own. */
    Claim *claims;    /* For each of the vertices that the mesh began with. */
    uint32_t group_serial;
} Tangents;

typedef struct Fan {
    const uint32_t *corners;
    uint32_t count;
    uint32_t *groups; /* For each corner, the place in the fan of its group's first. */
} Fan;

static const Vertex *vertex_at(const Mesh *mesh, size_t corner)
{
    return &mesh->vertices.items[mesh->indices.items[corner]];
}

static uint32_t next_corner(uint32_t corner)
{
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static uint32_t previous_corner(uint32_t corner)
{
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static Vec3 edge(const Mesh *mesh, size_t from, size_t to)
{
    return glms_vec3_sub(vertex_at(mesh, to)->position, vertex_at(mesh, from)->position);
}

/* Solves edge = du * right + dv * down for two edges. Only directions matter, so of the
 * determinant, only its sign is used. */
static ImageAxes face_axes(const Tangents *tangents, size_t first_corner)
{
    const Mesh *mesh = tangents->mesh;
    const size_t u = 2 * (size_t)tangents->uv_set;
    const float *uv0 = vertex_at(mesh, first_corner)->uv + u;
    const float *uv1 = vertex_at(mesh, first_corner + 1)->uv + u;
    const float *uv2 = vertex_at(mesh, first_corner + 2)->uv + u;
    const float du1 = uv1[0] - uv0[0];
    const float dv1 = uv1[1] - uv0[1];
    const float du2 = uv2[0] - uv0[0];
    const float dv2 = uv2[1] - uv0[1];
    const float area = du1 * dv2 - du2 * dv1;
    const float sign = area < 0 ? -1.0F : 1.0F;

    const Vec3 edge1 = edge(mesh, first_corner, first_corner + 1);
    const Vec3 edge2 = edge(mesh, first_corner, first_corner + 2);
    const Vec3 right = vec3_along(glms_vec3_scale(edge1, dv2), edge2, -dv1);
    const Vec3 down = vec3_along(glms_vec3_scale(edge2, du1), edge1, -du2);
    ImageAxes axes = {.right = glms_vec3_scale(right, sign), .up = glms_vec3_scale(down, -sign)};
    if (area != 0) {
        axes.side = area > 0 ? SIDE_PLAIN : SIDE_MIRRORED;
    }
    return axes;
}

static Side side_at(const Tangents *tangents, uint32_t corner)
{
    return tangents->faces[corner / 3].side;
}

/* For two corners of one fan. */
static bool share_edge(const Tangents *tangents, uint32_t a, uint32_t b)
{
    const uint32_t *fan_of = tangents->fan_of;
    return fan_of[next_corner(a)] == fan_of[previous_corner(b)] ||
           fan_of[previous_corner(a)] == fan_of[next_corner(b)];
}

static void merge_groups(Fan fan, uint32_t a, uint32_t b)
{
    const uint32_t kept = MIN(a, b);
    const uint32_t dropped = MAX(a, b);
    for (uint32_t i = dropped; i < fan.count; i++) {
        if (fan.groups[i] == dropped) {
            fan.groups[i] = kept;
        }
    }
}

static void group_by_edges(const Tangents *tangents, Fan fan)
{
    for (uint32_t i = 0; i < fan.count; i++) {
        fan.groups[i] = i;
    }
    for (uint32_t i = 1; i < fan.count; i++) {
        const Side side = side_at(tangents, fan.corners[i]);
        for (uint32_t other = 0; other < i; other++) {
            if (fan.groups[other] != fan.groups[i] &&
                side_at(tangents, fan.corners[other]) == side &&
                share_edge(tangents, fan.corners[i], fan.corners[other])) {
                merge_groups(fan, fan.groups[i], fan.groups[other]);
            }
        }
    }
}

static void group_by_sides(const Tangents *tangents, Fan fan)
{
    uint32_t firsts[] = {
        [SIDE_NONE] = fan.count, [SIDE_PLAIN] = fan.count, [SIDE_MIRRORED] = fan.count};
    for (uint32_t i = 0; i < fan.count; i++) {
        const Side side = side_at(tangents, fan.corners[i]);
        firsts[side] = MIN(firsts[side], i);
        fan.groups[i] = firsts[side];
    }
}

/* Corners with no side join the first group that has one; or else they all make one group. */
static void adopt_sideless(const Tangents *tangents, Fan fan)
{
    uint32_t host = 0;
    while (host < fan.count && side_at(tangents, fan.corners[host]) == SIDE_NONE) {
        host++;
    }
    for (uint32_t i = 0; i < fan.count; i++) {
        if (side_at(tangents, fan.corners[i]) == SIDE_NONE) {
            fan.groups[i] = host < fan.count ? host : 0;
        }
    }
}

/* The direction of the part of a vector that is at right angles to the normal. */
static Vec3 laid_flat(Vec3 vector, Vec3 normal)
{
    return vec3_direction(vec3_along(vector, normal, -glms_vec3_dot(vector, normal)));
}

static float angle_at(const Mesh *mesh, uint32_t corner, Vec3 normal)
{
    const Vec3 a = laid_flat(edge(mesh, corner, next_corner(corner)), normal);
    const Vec3 b = laid_flat(edge(mesh, corner, previous_corner(corner)), normal);
    const float cosine = glms_vec3_dot(a, b);
    return acosf(CLAMP(cosine, -1, 1));
}

static ImageAxes mean_axes(const Tangents *tangents, Fan fan, uint32_t group)
{
    const Vec3 normal = vertex_at(tangents->mesh, fan.corners[group])->normal;
    ImageAxes mean = {0};
    for (uint32_t i = group; i < fan.count; i++) {
        const ImageAxes *face = &tangents->faces[fan.corners[i] / 3];
        if (fan.groups[i] == group && face->side != SIDE_NONE) {
            const float weight = angle_at(tangents->mesh, fan.corners[i], normal);
            mean.right = vec3_along(mean.right, laid_flat(face->right, normal), weight);
            mean.up = glms_vec3_add(mean.up, face->up);
        }
    }
    mean.right = vec3_direction(mean.right);
    return mean;
}

/* A vertex that an earlier group has given a tangent is copied. */
static void give_tangent(Tangents *tangents, uint32_t corner, const ImageAxes *axes)
{
    Mesh *mesh = tangents->mesh;
    const uint32_t index = mesh->indices.items[corner];
    Claim *claim = &tangents->claims[index];
    if (claim->group_serial != tangents->group_serial) {
        const Vertex original = mesh->vertices.items[index];
        claim->vertex =
            claim->group_serial ? (uint32_t)ARRAY_PUSH(mesh->vertices, original) : index;
        claim->group_serial = tangents->group_serial;
        vertex_set_tangent(&mesh->vertices.items[claim->vertex], axes->right, axes->up);
    }
    mesh->indices.items[corner] = claim->vertex;
}

static void settle_fan(Tangents *tangents, Fan fan)
{
    if (fan.count <= LARGEST_WALKED_FAN) {
        group_by_edges(tangents, fan);
    } else {
        group_by_sides(tangents, fan);
    }
    adopt_sideless(tangents, fan);
    for (uint32_t group = 0; group < fan.count; group++) {
        if (fan.groups[group] != group) {
            continue;
        }
        const ImageAxes axes = mean_axes(tangents, fan, group);
        tangents->group_serial++;
        for (uint32_t i = 0; i < fan.count; i++) {
            if (fan.groups[i] == group) {
                give_tangent(tangents, fan.corners[i], &axes);
            }
        }
    }
}

static uint32_t *find_fans(const Mesh *mesh, uint32_t uv_set)
{
    const Vertex *first = mesh->vertices.items;
    const struct meshopt_Stream compared[] = {
        {.data = &first->position, .size = sizeof(Vec3), .stride = sizeof(Vertex)},
        {.data = &first->normal, .size = sizeof(Vec3), .stride = sizeof(Vertex)},
        {.data = first->uv + 2 * (size_t)uv_set,
         .size = sizeof(float[2]),
         .stride = sizeof(Vertex)},
    };
    uint32_t *fan_of = NEW(uint32_t, mesh->indices.count);
    meshopt_generateShadowIndexBufferMulti(fan_of, mesh->indices.items, mesh->indices.count,
                                           mesh->vertices.count, compared, COUNT_OF(compared));
    return fan_of;
}

/* A counting sort brings the corners of each fan together. */
static void settle_fans(Tangents *tangents)
{
    const size_t corner_count = tangents->mesh->indices.count;
    const size_t vertex_count = tangents->mesh->vertices.count;
    uint32_t *starts = NEW(uint32_t, vertex_count + 1);
    uint32_t largest = 0;
    for (size_t corner = 0; corner < corner_count; corner++) {
        starts[tangents->fan_of[corner]]++;
    }
    for (size_t fan = 0; fan < vertex_count; fan++) {
        largest = MAX(largest, starts[fan] - (fan > 0 ? starts[fan - 1] : 0));
        starts[fan + 1] += starts[fan];
    }
    /* Each is now its fan's end, and moves back to the start as the fan is filled. */
    uint32_t *sorted = NEW(uint32_t, corner_count);
    for (size_t left = corner_count; left > 0; left--) {
        const uint32_t fan = tangents->fan_of[left - 1];
        starts[fan]--;
        sorted[starts[fan]] = (uint32_t)(left - 1);
    }

    uint32_t *groups = NEW(uint32_t, largest);
    for (size_t fan = 0; fan < vertex_count; fan++) {
        const uint32_t count = starts[fan + 1] - starts[fan];
        settle_fan(tangents,
                   (Fan){.corners = sorted + starts[fan], .count = count, .groups = groups});
    }
    free(groups);
    free(sorted);
    free(starts);
}

void mesh_make_tangents(Mesh *mesh, uint32_t uv_set)
{
    if (!mesh_has_faces(mesh)) {
        return;
    }
    const size_t face_count = mesh->indices.count / 3;
    Tangents tangents = {.mesh = mesh,
                         .uv_set = uv_set,
                         .faces = NEW(ImageAxes, face_count),
                         .fan_of = find_fans(mesh, uv_set),
                         .claims = NEW(Claim, mesh->vertices.count)};
    for (size_t face = 0; face < face_count; face++) {
        tangents.faces[face] = face_axes(&tangents, 3 * face);
    }
    settle_fans(&tangents);
    free(tangents.faces);
    free(tangents.fan_of);
    free(tangents.claims);
}
