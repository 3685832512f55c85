#include "asset/round_shapes.h"

/* One point of the outline, which the sweep makes a ring of vertices. They run from the top down.
 */
typedef struct OutlinePoint {
    float radius, y;
    float normal_out, normal_y; /* Of any length. */
    float v;
} OutlinePoint;

/* Its last vertex lies on its first, with another u. */
static void add_ring(Mesh *mesh, uint32_t slices, OutlinePoint point)
{
    for (uint32_t i = 0; i <= slices; i++) {
        const double angle = 2 * GLM_PI * (i % slices) / slices;
        const float x = (float)cos(angle);
        const float z = (float)sin(angle);
        const Vec3 position = VEC3(x * point.radius, point.y, z * point.radius);
        const Vec3 normal = VEC3(x * point.normal_out, point.normal_y, z * point.normal_out);
        const float u = (float)i / (float)slices;
        mesh_add_vertex(mesh, position, vec3_direction(normal), u, point.v);
    }
}

/* Adds the ring of `lower`, and joins it to that of `upper`, which was the last to be added. Where
 * either is a pole, half of the triangles would have no area. */
static void add_band(Mesh *mesh, uint32_t slices, OutlinePoint upper, OutlinePoint lower)
{
    const uint32_t first_below = (uint32_t)mesh->vertices.count;
    const uint32_t first_above = first_below - (slices + 1);
    add_ring(mesh, slices, lower);
    for (uint32_t i = 0; i < slices; i++) {
        const uint32_t above = first_above + i;
        const uint32_t below = first_below + i;
        if (upper.radius != 0) {
            mesh_add_triangle(mesh, above, above + 1, below + 1);
        }
        if (lower.radius != 0) {
            mesh_add_triangle(mesh, above, below + 1, below);
        }
    }
}

static OutlinePoint tapered_point(const MeshDef *def, uint32_t ring)
{
    const float v = (float)ring / (float)def->stacks;
    return (OutlinePoint){
        .radius = def->top_radius * (1 - v) + def->bottom_radius * v,
        .y = def->height * (0.5F - v),
        .normal_out = def->height,
        .normal_y = def->bottom_radius - def->top_radius,
        .v = v,
    };
}

static OutlinePoint torus_point(const MeshDef *def, uint32_t ring)
{
    const double angle = 2 * GLM_PI * (ring % def->stacks) / def->stacks;
    const float out = (float)sin(angle);
    const float up = (float)cos(angle);
    return (OutlinePoint){
        .radius = def->radius + def->tube_radius * out,
        .y = def->tube_radius * up,
        .normal_out = out,
        .normal_y = up,
        .v = (float)ring / (float)def->stacks,
    };
}

/* `step` of `steps` from pole to pole. Its v is the distance along the outline. */
static OutlinePoint meridian_point(float radius, uint32_t step, uint32_t steps)
{
    const float angle = GLM_PIf * (float)step / (float)steps;
    const float out = step == steps ? 0 : sinf(angle); /* The sine of a rounded pi is not 0. */
    const float up = cosf(angle);
    return (OutlinePoint){
        .radius = radius * out,
        .y = radius * up,
        .normal_out = out,
        .normal_y = up,
        .v = angle * radius,
    };
}

static OutlinePoint sphere_point(const MeshDef *def, uint32_t ring)
{
    OutlinePoint point = meridian_point(def->radius, ring, def->stacks);
    point.v /= GLM_PIf * def->radius;
    return point;
}

/* It is rounded up to be even, so that a ring lies on the equator. */
static uint32_t capsule_steps(const MeshDef *def)
{
    return def->stacks + def->stacks % 2;
}

/* A capsule is a sphere whose equator is two rings, pulled apart. */
static OutlinePoint capsule_point(const MeshDef *def, uint32_t ring)
{
    const uint32_t steps = capsule_steps(def);
    const float straight = def->height - 2 * def->radius;
    OutlinePoint point;
    if (ring <= steps / 2) {
        point = meridian_point(def->radius, ring, steps);
        point.y += straight / 2;
    } else {
        point = meridian_point(def->radius, ring - 1, steps);
        point.y -= straight / 2;
        point.v += straight;
    }
    point.v /= GLM_PIf * def->radius + straight;
    return point;
}

static OutlinePoint outline_point(const MeshDef *def, uint32_t ring)
{
    switch (def->form) {
    case MESH_SPHERE:
        return sphere_point(def, ring);
    case MESH_CAPSULE:
        return capsule_point(def, ring);
    case MESH_TORUS:
        return torus_point(def, ring);
    default:
        return tapered_point(def, ring);
    }
}

/* `normal_y` is 1 for the top and -1 for the bottom. The image lies flat on it, seen from outside.
 */
static void add_cap(Mesh *mesh, const MeshDef *def, float radius, float normal_y)
{
    const float y = normal_y * def->height / 2;
    const OutlinePoint center = {.radius = 0, .y = y, .normal_y = normal_y};
    const OutlinePoint rim = {.radius = radius, .y = y, .normal_y = normal_y};
    const OutlinePoint start = normal_y > 0 ? center : rim;
    const OutlinePoint end = normal_y > 0 ? rim : center;
    const size_t first = mesh->vertices.count;
    add_ring(mesh, def->slices, start);
    add_band(mesh, def->slices, start, end);
    for (size_t i = first; i < mesh->vertices.count; i++) {
        Vertex *vertex = &mesh->vertices.items[i];
        const float u = 0.5F + vertex->position.x / (2 * radius);
        const float v = 0.5F - normal_y * vertex->position.z / (2 * radius);
        vertex_set_uv(vertex, u, v);
    }
}

void round_shape_add(Mesh *mesh, const MeshDef *def)
{
    const uint32_t bands = def->form == MESH_CAPSULE ? capsule_steps(def) + 1 : def->stacks;
    OutlinePoint upper = outline_point(def, 0);
    add_ring(mesh, def->slices, upper);
    for (uint32_t ring = 1; ring <= bands; ring++) {
        const OutlinePoint lower = outline_point(def, ring);
        add_band(mesh, def->slices, upper, lower);
        upper = lower;
    }
    if (!mesh_def_is_tapered(def) || !def->caps) {
        return;
    }
    if (def->top_radius > 0) {
        add_cap(mesh, def, def->top_radius, 1);
    }
    if (def->bottom_radius > 0) {
        add_cap(mesh, def, def->bottom_radius, -1);
    }
}

/* How far a chord falls inside its arc, when `arc` radians are cut into `pieces`. */
static float sagitta(float radius, float arc, uint32_t pieces)
{
    return radius * (1 - cosf(arc / (float)pieces / 2));
}

float round_shape_error(const MeshDef *def, const Mesh *mesh)
{
    const float widest_radius = mesh->bounds.high.x; /* Each ring starts on +X. */
    const float around = sagitta(widest_radius, 2 * GLM_PIf, def->slices);
    if (mesh_def_is_tapered(def)) {
        return around; /* Its outline is straight. */
    }
    if (def->form == MESH_TORUS) {
        return around + sagitta(def->tube_radius, 2 * GLM_PIf, def->stacks);
    }
    return around + sagitta(def->radius, GLM_PIf, def->stacks);
}
