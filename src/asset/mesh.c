#include "asset/mesh.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SMOOTHED_FACES = 256 }; /* Around one point; more stay flat, to keep the cost linear. */

static void destroy_mesh(void *object)
{
    Mesh *mesh = object;
    free(mesh->vertices.items);
    free(mesh->indices.items);
}

Mesh *mesh_create(uint64_t key)
{
    Mesh *mesh = shared_create(sizeof *mesh, key, destroy_mesh);
    mesh->bounds = box_empty();
    return mesh;
}

void mesh_reserve(Mesh *mesh, size_t vertex_count, size_t index_count)
{
    mesh->vertices.items =
        array_grow(mesh->vertices.items, vertex_count, &mesh->vertices.capacity, sizeof(Vertex));
    mesh->indices.items =
        array_grow(mesh->indices.items, index_count, &mesh->indices.capacity, sizeof(uint32_t));
}

uint32_t mesh_add_vertex(Mesh *mesh, Vec3 position, Vec3 normal, float u, float v)
{
    const Vertex vertex = {
        position, normal, {u, v, u, v}, {0}, {UINT16_MAX, UINT16_MAX, UINT16_MAX, UINT16_MAX}};
    return (uint32_t)ARRAY_PUSH(mesh->vertices, vertex);
}

void mesh_add_triangle(Mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    ARRAY_PUSH(mesh->indices, a);
    ARRAY_PUSH(mesh->indices, b);
    ARRAY_PUSH(mesh->indices, c);
}

void vertex_set_color(Vertex *vertex, Vec3 color, float alpha)
{
    for (int i = 0; i < 4; i++) {
        vertex->color[i] =
            (uint16_t)lroundf(fminf(fmaxf(i < 3 ? color.raw[i] : alpha, 0), 1) * UINT16_MAX);
    }
}

static Vertex *corner(const Mesh *mesh, size_t index)
{
    return &mesh->vertices.items[mesh->indices.items[index]];
}

static Vec3 edge(const Mesh *mesh, size_t from, size_t to)
{
    return glms_vec3_sub(corner(mesh, to)->position, corner(mesh, from)->position);
}

/* Weighs each face by its angle at the point, so that the way quads were split does not show. */
static void smooth_normals(const Mesh *mesh, Vertex *corners, float crease_degrees)
{
    const size_t count = mesh->indices.count;
    uint32_t *point = NEW(uint32_t, count), *head = NEW(uint32_t, mesh->vertices.count),
             *next = NEW(uint32_t, count);
    Vec4 *faces = NEW(Vec4, count);
    meshopt_generateShadowIndexBuffer(point, mesh->indices.items, count, mesh->vertices.items,
                                      mesh->vertices.count, sizeof(Vec3), sizeof(Vertex));
    for (size_t i = 0; i < count; i++) {
        const size_t first = i - i % 3;
        const float cosine = glms_vec3_dot(vec3_direction(edge(mesh, i, first + (i + 1) % 3)),
                                           vec3_direction(edge(mesh, i, first + (i + 2) % 3)));
        faces[i] = glms_vec4(corners[i].normal, acosf(CLAMP(cosine, -1, 1)));
        next[i] = head[point[i]];
        head[point[i]] = (uint32_t)i + 1;
    }
    const float least = cosf(glm_rad(crease_degrees));
    for (size_t i = 0; i < count; i++) {
        Vec3 sum = VEC3(0, 0, 0);
        uint32_t other = head[point[i]];
        for (int seen = 0; other && seen < MAX_SMOOTHED_FACES; other = next[other - 1], seen++) {
            const Vec4 face = faces[other - 1];
            sum = glms_vec3_dot(glms_vec3(face), corners[i].normal) >= least
                      ? vec3_along(sum, glms_vec3(face), face.w)
                      : sum;
        }
        corners[i].normal = other || vec3_is_zero(sum) ? corners[i].normal : vec3_direction(sum);
    }
    free(point);
    free(head);
    free(next);
    free(faces);
}

void mesh_make_normals(Mesh *mesh, float crease_degrees)
{
    const size_t count = mesh->indices.count;
    Vertex *corners = NEW(Vertex, count);
    for (size_t i = 0; i < count; i++) {
        corners[i] = *corner(mesh, i);
        corners[i].normal =
            i % 3 ? corners[i - 1].normal
                  : vec3_direction(glms_vec3_cross(vec3_direction(edge(mesh, i, i + 1)),
                                                   vec3_direction(edge(mesh, i, i + 2))));
    }
    if (crease_degrees > 0) {
        smooth_normals(mesh, corners, crease_degrees);
    }
    free(mesh->vertices.items);
    mesh->vertices.items = corners;
    mesh->vertices.count = mesh->vertices.capacity = count;
    for (size_t i = 0; i < count; i++) {
        mesh->indices.items[i] = (uint32_t)i;
    }
    mesh_weld(mesh);
}

void mesh_make_tangents(Mesh *mesh)
{
    typedef struct Axes {
        Vec3 right, up;
    } Axes;
    Axes *sums = NEW(Axes, mesh->vertices.count);
    for (size_t i = 0; i + 2 < mesh->indices.count && !mesh->lines; i += 3) {
        const float *a = corner(mesh, i)->uv, *b = corner(mesh, i + 1)->uv,
                    *c = corner(mesh, i + 2)->uv;
        const float du1 = b[0] - a[0], dv1 = b[1] - a[1], du2 = c[0] - a[0], dv2 = c[1] - a[1];
        const float sign = du1 * dv2 - du2 * dv1 < 0 ? -1.0F : 1.0F;
        const Vec3 first = edge(mesh, i, i + 1), second = edge(mesh, i, i + 2);
        const Vec3 right = vec3_direction(vec3_along(glms_vec3_scale(first, dv2), second, -dv1));
        const Vec3 down = vec3_direction(vec3_along(glms_vec3_scale(second, du1), first, -du2));
        for (size_t j = i; j < i + 3; j++) {
            Axes *sum = &sums[mesh->indices.items[j]];
            *sum = (Axes){vec3_along(sum->right, right, sign), vec3_along(sum->up, down, -sign)};
        }
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        const Vec3 tangent = vec3_direction(vec3_along(
            sums[i].right, vertex->normal, -glms_vec3_dot(sums[i].right, vertex->normal)));
        memcpy(vertex->tangent, &tangent, sizeof tangent);
        vertex->tangent[3] =
            glms_vec3_dot(glms_vec3_cross(vertex->normal, tangent), sums[i].up) < 0 ? -1.0F : 1.0F;
    }
    free(sums);
}

void mesh_weld(Mesh *mesh)
{
    if (mesh->lines) {
        return;
    }
    Vertex *vertices = mesh->vertices.items;
    uint32_t *remap = NEW(uint32_t, mesh->vertices.count), *indices = mesh->indices.items;
    const size_t count = meshopt_generateVertexRemap(remap, indices, mesh->indices.count, vertices,
                                                     mesh->vertices.count, sizeof(Vertex));
    meshopt_remapIndexBuffer(indices, indices, mesh->indices.count, remap);
    mesh->vertices.items = NEW(Vertex, count);
    meshopt_remapVertexBuffer(mesh->vertices.items, vertices, mesh->vertices.count, sizeof(Vertex),
                              remap);
    mesh->vertices.count = mesh->vertices.capacity = count;
    free(vertices);
    free(remap);
}

void mesh_finish(Mesh *mesh)
{
    float farthest = 0;
    for (size_t i = 0; i < mesh->indices.count; i++) {
        mesh->bounds = box_add_point(mesh->bounds, corner(mesh, i)->position);
        farthest = fmaxf(farthest, glms_vec3_norm2(corner(mesh, i)->position));
    }
    mesh->reach = sqrtf(farthest);
    mesh->levels[0] = (MeshLevel){0, (uint32_t)mesh->indices.count, 0};
    mesh->level_count = 1;
}

void mesh_add_level(Mesh *mesh, const Mesh *source, float error)
{
    const uint32_t base = (uint32_t)mesh->vertices.count;
    mesh->levels[mesh->level_count++] =
        (MeshLevel){(uint32_t)mesh->indices.count, (uint32_t)source->indices.count, error};
    for (size_t i = 0; i < source->vertices.count; i++) {
        ARRAY_PUSH(mesh->vertices, source->vertices.items[i]);
    }
    for (size_t i = 0; i < source->indices.count; i++) {
        ARRAY_PUSH(mesh->indices, base + source->indices.items[i]);
    }
    mesh->bounds = box_union(mesh->bounds, source->bounds);
    mesh->reach = fmaxf(mesh->reach, source->reach);
}

Mesh *mesh_simplify(const Mesh *source, uint64_t key)
{
    Mesh *mesh = mesh_create(key);
    mesh_add_level(mesh, source, 0);
    const float *positions = source->vertices.items[0].position.raw;
    const float scale = meshopt_simplifyScale(positions, source->vertices.count, sizeof(Vertex));
    uint32_t *simpler = NEW(uint32_t, source->indices.count);
    while (mesh->level_count < MAX_LEVELS) {
        const MeshLevel last = mesh->levels[mesh->level_count - 1];
        float error = 0;
        const size_t count = meshopt_simplify(
            simpler, mesh->indices.items + last.first_index, last.index_count, positions,
            source->vertices.count, sizeof(Vertex), last.index_count / 5, 0.05F, 0, &error);
        if (!count || count > last.index_count / 2) {
            break;
        }
        /* The reported error is a mean over each collapsed patch; doubling it covers the peaks. */
        mesh->levels[mesh->level_count++] = (MeshLevel){
            (uint32_t)mesh->indices.count, (uint32_t)count, last.error + 2 * error * scale};
        for (size_t i = 0; i < count; i++) {
            ARRAY_PUSH(mesh->indices, simpler[i]);
        }
    }
    free(simpler);
    return mesh;
}
