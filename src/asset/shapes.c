#include "asset/shapes.h"

/* A rectangle around `center`, seen from its front with `right` and `down` as its full sides. */
static void add_sheet(Mesh *mesh, Vec3 center, Vec3 right, Vec3 down, uint32_t segments)
{
    const Vec3 normal = glms_vec3_cross(vec3_direction(right), vec3_direction(down));
    for (uint32_t row = 0; row <= segments; row++) {
        for (uint32_t column = 0; column <= segments; column++) {
            const float u = (float)column / (float)segments, v = (float)row / (float)segments;
            const uint32_t here = mesh_add_vertex(
                mesh, vec3_along(vec3_along(center, right, u - 0.5F), down, v - 0.5F), normal, u,
                v);
            if (row && column) {
                const uint32_t above = here - segments - 1;
                mesh_add_triangle(mesh, above - 1, above, here);
                mesh_add_triangle(mesh, above - 1, here, here - 1);
            }
        }
    }
}

static void add_cube(Mesh *mesh, Vec3 size)
{
    static const Vec3 faces[6][2] = {/* Right and down. */
                                     {{{1, 0, 0}}, {{0, -1, 0}}},  {{{0, 0, 1}}, {{0, -1, 0}}},
                                     {{{-1, 0, 0}}, {{0, -1, 0}}}, {{{0, 0, -1}}, {{0, -1, 0}}},
                                     {{{1, 0, 0}}, {{0, 0, -1}}},  {{{1, 0, 0}}, {{0, 0, 1}}}};
    for (int i = 0; i < 6; i++) {
        const Vec3 center = glms_vec3_scale(glms_vec3_cross(faces[i][0], faces[i][1]), 0.5F);
        add_sheet(mesh, glms_vec3_mul(center, size), glms_vec3_mul(faces[i][0], size),
                  glms_vec3_mul(faces[i][1], size), 1);
    }
}

/* One point of the outline that is swept around Y. */
typedef struct Profile {
    float radius, y, normal_out, normal_y, v;
} Profile;

/* Joins the new ring to the one before it, unless `before` is null. */
static void add_ring(Mesh *mesh, uint32_t slices, Profile ring, const Profile *before)
{
    for (uint32_t i = 0; i <= slices; i++) {
        const double angle = 2 * GLM_PI * (i % slices) / slices;
        const float x = (float)cos(angle), z = (float)sin(angle);
        const uint32_t here = mesh_add_vertex(
            mesh, VEC3(x * ring.radius, ring.y, z * ring.radius),
            vec3_direction(VEC3(x * ring.normal_out, ring.normal_y, z * ring.normal_out)),
            (float)i / (float)slices, ring.v);
        const uint32_t above = here - slices - 1;
        if (i && before && before->radius != 0) {
            mesh_add_triangle(mesh, above - 1, above, here);
        }
        if (i && before && ring.radius != 0) {
            mesh_add_triangle(mesh, above - 1, here, here - 1);
        }
    }
}

static uint32_t ring_count(const MeshDef *def)
{
    return def->form == MESH_CAPSULE ? (def->stacks + 1) / 2 * 2 + 2 : def->stacks + 1;
}

static Profile profile_at(const MeshDef *def, uint32_t ring)
{
    const float v = (float)ring / (float)def->stacks;
    if (def->form == MESH_CYLINDER || def->form == MESH_CONE) {
        return (Profile){def->top_radius * (1 - v) + def->bottom_radius * v,
                         def->height * (0.5F - v), def->height,
                         def->bottom_radius - def->top_radius, v};
    }
    if (def->form == MESH_TORUS) {
        const double angle = 2 * GLM_PI * (ring % def->stacks) / def->stacks;
        const float out = (float)sin(angle), up = (float)cos(angle);
        return (Profile){def->radius + def->tube_radius * out, def->tube_radius * up, out, up, v};
    }
    /* A capsule is a sphere whose equator is two rings, pulled apart. */
    const bool capsule = def->form == MESH_CAPSULE, lower = capsule && ring >= ring_count(def) / 2;
    const uint32_t steps = ring_count(def) - (capsule ? 2 : 1), step = ring - lower;
    const float straight = capsule ? def->height - 2 * def->radius : 0,
                angle = GLM_PIf * (float)step / (float)steps;
    const float out = step == steps ? 0 : sinf(angle), up = cosf(angle);
    return (Profile){
        def->radius * out, def->radius * up + (lower ? -straight : straight) / 2, out, up,
        (angle * def->radius + (lower ? straight : 0)) / (GLM_PIf * def->radius + straight)};
}

static void add_cap(Mesh *mesh, uint32_t slices, float radius, float y, float facing)
{
    const size_t first = mesh->vertices.count;
    const Profile center = {0, y, 0, facing, 0}, rim = {radius, y, 0, facing, 0};
    add_ring(mesh, slices, facing > 0 ? center : rim, NULL);
    add_ring(mesh, slices, facing > 0 ? rim : center, facing > 0 ? &center : &rim);
    for (size_t i = first; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        vertex->uv[0] = vertex->uv[2] = 0.5F + vertex->position.x / (2 * radius);
        vertex->uv[1] = vertex->uv[3] = 0.5F - facing * vertex->position.z / (2 * radius);
    }
}

static void add_round(Mesh *mesh, const MeshDef *def)
{
    Profile before = {0};
    for (uint32_t i = 0; i < ring_count(def); i++) {
        const Profile ring = profile_at(def, i);
        add_ring(mesh, def->slices, ring, i ? &before : NULL);
        before = ring;
    }
    if (def->caps && (def->form == MESH_CYLINDER || def->form == MESH_CONE)) {
        if (def->top_radius > 0) {
            add_cap(mesh, def->slices, def->top_radius, def->height / 2, 1);
        }
        if (def->bottom_radius > 0) {
            add_cap(mesh, def->slices, def->bottom_radius, -def->height / 2, -1);
        }
    }
}

static Vec3 vector_at(const float *values, size_t index)
{
    return values ? VEC3(values[3 * index], values[3 * index + 1], values[3 * index + 2])
                  : VEC3(0, 1, 0);
}

static void add_written(Mesh *mesh, const MeshDef *def, bool raw)
{
    const InlineMesh *data = &def->data;
    mesh->lines = def->topology == TOPOLOGY_LINES;
    mesh->colored = data->colors;
    for (size_t i = 0; i < data->vertex_count; i++) {
        mesh_add_vertex(mesh, vector_at(data->positions, i),
                        vec3_direction(vector_at(data->normals, i)),
                        data->uvs ? data->uvs[2 * i] : 0, data->uvs ? data->uvs[2 * i + 1] : 0);
        if (data->colors) {
            vertex_set_color(&mesh->vertices.items[i], color_linear(data->colors[i], raw), 1);
        }
    }
    for (uint32_t i = 0; i < data->index_count; i++) {
        ARRAY_PUSH(mesh->indices, data->indices ? data->indices[i] : i);
    }
    if (!data->normals && !mesh->lines) {
        mesh_make_normals(mesh, 0);
    }
}

Mesh *shape_build(const MeshDef *def, bool raw)
{
    Mesh *mesh = mesh_create(def->key);
    const Vec3 size = def->extent;
    if (def->form == MESH_CUBE) {
        add_cube(mesh, size);
    } else if (def->form == MESH_PLANE || def->form == MESH_QUAD) {
        add_sheet(mesh, VEC3(0, 0, 0), VEC3(size.x, 0, 0),
                  def->form == MESH_PLANE ? VEC3(0, 0, -size.y) : VEC3(0, -size.y, 0),
                  def->segments);
    } else if (def->form == MESH_INLINE) {
        add_written(mesh, def, raw);
    } else {
        add_round(mesh, def);
    }
    mesh_make_tangents(mesh);
    mesh_finish(mesh);
    return mesh;
}

/* How far a chord falls inside its arc, when `arc` radians are cut into `pieces`. */
static float sagitta(float radius, float arc, uint32_t pieces)
{
    return radius * (1 - cosf(arc / (float)pieces / 2));
}

Mesh *shape_build_levels(const MeshDef *def, uint64_t key)
{
    if (def->form == MESH_CUBE || def->form == MESH_PLANE || def->form == MESH_QUAD ||
        def->form >= MESH_FILE) {
        return NULL;
    }
    const bool tapered = def->form == MESH_CYLINDER || def->form == MESH_CONE,
               torus = def->form == MESH_TORUS;
    Mesh *mesh = mesh_create(key);
    for (MeshDef coarse = *def; mesh->level_count < MAX_LEVELS && coarse.slices >= 3;) {
        Mesh *level = shape_build(&coarse, false);
        const float around = sagitta(level->bounds.high.x, 2 * GLM_PIf, coarse.slices);
        const float down = tapered ? 0
                                   : sagitta(torus ? def->tube_radius : def->radius,
                                             torus ? 2 * GLM_PIf : GLM_PIf, coarse.stacks);
        mesh_add_level(mesh, level, mesh->level_count ? around + down : 0);
        shared_release(level);
        coarse.slices /= 2;
        coarse.stacks = tapered ? 1 : MAX(coarse.stacks / 2, MIN(coarse.stacks, 3));
    }
    return mesh;
}
