#include "asset/binding.h"

#include "base/map.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TANGENT_SIGN = 3 };
#define WIDEST_CREASE_DEGREES 180.0F

static_assert(sizeof(struct MorphOffset) == MORPH_OFFSET_ROWS * sizeof(uint4), "it is whole rows");

typedef struct Binder {
    const MeshRig *rig;
    Binding *binding;
    ARRAY(struct MorphOffset) offsets;
    uint32_t entry_count;
    Arena arena;
    Map entries; /* By their content. */
} Binder;

static uint32_t entry_rows(const Binding *binding)
{
    return binding->influence_rows + (binding->has_morphs ? 1 : 0);
}

/* 0 if it has no weight that would show. */
static uint32_t pack_influence(Influence influence)
{
    const uint32_t weight = (uint32_t)lroundf(influence.weight * INFLUENCE_WEIGHT_MASK);
    return weight ? influence.joint << INFLUENCE_WEIGHT_BITS | weight : 0;
}

static int compare_weights(const void *left, const void *right)
{
    const int a = *(const uint32_t *)left & INFLUENCE_WEIGHT_MASK;
    const int b = *(const uint32_t *)right & INFLUENCE_WEIGHT_MASK;
    return b - a;
}

/* Returns how many have any weight. `out` may be null. */
static uint32_t pack_influences(const MeshRig *rig, uint32_t file_vertex, uint32_t *out)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->influence_count; i++) {
        const uint32_t packed =
            pack_influence(rig->influences[(size_t)file_vertex * rig->influence_count + i]);
        if (packed && out) {
            out[count] = packed;
        }
        count += packed ? 1 : 0;
    }
    return count;
}

static uint32_t count_influence_rows(const Mesh *mesh, const MeshRig *rig)
{
    uint32_t most = 1;
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const uint32_t count = pack_influences(rig, rig->file_vertices[i], NULL);
        most = MAX(most, count);
    }
    return (most + INFLUENCES_IN_ROW - 1) / INFLUENCES_IN_ROW;
}

static Vec3 offset_or_zero(const Vec3 *offsets, uint32_t file_vertex)
{
    return offsets ? offsets[file_vertex] : VEC3(0, 0, 0);
}

/* Most targets move few vertices, so only what is not zero is kept. */
static void add_offsets(Binder *binder, uint32_t file_vertex)
{
    for (uint32_t i = 0; i < binder->rig->target_count; i++) {
        const MorphTarget *target = &binder->rig->targets[i];
        const struct MorphOffset offset = {.position =
                                               offset_or_zero(target->positions, file_vertex),
                                           .normal = offset_or_zero(target->normals, file_vertex),
                                           .tangent = offset_or_zero(target->tangents, file_vertex),
                                           .target = i};
        if (!vec3_is_zero(offset.position) || !vec3_is_zero(offset.normal) ||
            !vec3_is_zero(offset.tangent)) {
            ARRAY_PUSH(binder->offsets, offset);
        }
    }
}

/* Adds the vertex's entry, and takes it back if there is one like it. Returns its number. */
static uint32_t find_entry(Binder *binder, uint32_t file_vertex)
{
    Binding *binding = binder->binding;
    const size_t first_row = binding->rows.count;
    const size_t first_offset = binder->offsets.count;
    for (uint32_t i = 0; i < binding->influence_rows; i++) {
        ARRAY_PUSH(binding->rows, (uint4){.x = 0});
    }
    uint64_t key = 0;
    if (binding->influence_rows > 0) {
        uint32_t *words = (uint32_t *)&binding->rows.items[first_row];
        const uint32_t count = pack_influences(binder->rig, file_vertex, words);
        qsort(words, count, sizeof *words, compare_weights);
        key = hash_bytes(key, words, count * sizeof *words);
    }
    add_offsets(binder, file_vertex);
    for (size_t i = first_offset; i < binder->offsets.count; i++) {
        key = HASH_VALUE(key, binder->offsets.items[i]);
    }
    if (binding->has_morphs) {
        const uint4 stretch = {.x = (uint32_t)first_offset * MORPH_OFFSET_ROWS,
                               .y = (uint32_t)(binder->offsets.count - first_offset)};
        ARRAY_PUSH(binding->rows, stretch);
    }

    const uint32_t *known = map_get(&binder->entries, key);
    if (known) {
        binding->rows.count = first_row;
        binder->offsets.count = first_offset;
        return *known;
    }
    uint32_t *number = ARENA_NEW(&binder->arena, uint32_t, 1);
    *number = binder->entry_count++;
    map_put(&binder->entries, key, number);
    return *number;
}

static void append_offsets(const Binder *binder)
{
    Binding *binding = binder->binding;
    const uint32_t first_row = (uint32_t)binding->rows.count;
    for (size_t entry = 0; entry < binder->entry_count; entry++) {
        binding->rows.items[entry * entry_rows(binding) + binding->influence_rows].x += first_row;
    }
    for (size_t i = 0; i < binder->offsets.count; i++) {
        uint4 rows[MORPH_OFFSET_ROWS];
        memcpy(rows, &binder->offsets.items[i], sizeof rows);
        for (size_t row = 0; row < MORPH_OFFSET_ROWS; row++) {
            ARRAY_PUSH(binding->rows, rows[row]);
        }
    }
}

/* `entries` has one for each vertex of `source`, whose corners are those of the mesh. */
static void number_vertices(Mesh *mesh, const Mesh *source, const uint32_t *entries)
{
    for (size_t corner = 0; corner < mesh->indices.count; corner++) {
        float *sign = &mesh->vertices.items[mesh->indices.items[corner]].tangent[TANGENT_SIGN];
        const float size = (float)(1 + entries[source->indices.items[corner]]);
        *sign = *sign < 0 ? -size : size;
    }
}

/* A faceted mesh has a vertex for each corner, which would be several times the work. */
static void share_corners(Mesh *mesh, const Mesh *source, const uint32_t *entries)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        memset(mesh->vertices.items[i].tangent, 0, sizeof mesh->vertices.items->tangent);
    }
    number_vertices(mesh, source, entries); /* So that those which bend apart are not merged. */
    mesh_make_normals(mesh, (Smoothing){.crease_degrees = WIDEST_CREASE_DEGREES});
    mesh_make_tangents(mesh, 0);
}

static const Mesh *make_mesh(const Binding *binding, const Mesh *source, const uint32_t *entries)
{
    Mesh *mesh = mesh_copy_unfinished(hash_string(binding->shared.key, "mesh"), source);
    if (binding->is_faceted) {
        share_corners(mesh, source, entries);
    }
    number_vertices(mesh, source, entries);
    mesh_weld(mesh);
    mesh_finish(mesh);
    return mesh;
}

static void destroy_binding(void *object)
{
    Binding *binding = object;
    shared_release(binding->mesh);
    free(binding->rows.items);
}

Binding *binding_create(uint64_t key, const Mesh *mesh, const MeshRig *rig, bool is_skinned)
{
    Binding *binding = shared_create(sizeof *binding, key, destroy_binding);
    binding->influence_rows = is_skinned ? count_influence_rows(mesh, rig) : 0;
    binding->has_morphs = rig->target_count > 0;
    binding->is_faceted = rig->is_flat;

    Binder binder = {.rig = rig, .binding = binding};
    uint32_t *entries = NEW(uint32_t, mesh->vertices.count);
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        entries[i] = find_entry(&binder, rig->file_vertices[i]);
    }
    if (binding->has_morphs) {
        append_offsets(&binder);
    }
    binding->mesh = make_mesh(binding, mesh, entries);

    free(entries);
    free(binder.offsets.items);
    map_release(&binder.entries);
    arena_release(&binder.arena);
    return binding;
}

BoundVertex binding_look_up(const Binding *binding, const Vertex *vertex)
{
    const size_t entry = (size_t)fabsf(vertex->tangent[TANGENT_SIGN]) - 1;
    const uint4 *rows = &binding->rows.items[entry * entry_rows(binding)];
    BoundVertex bound = {.influences = (const uint32_t *)rows};
    while (bound.influence_count < binding->influence_rows * INFLUENCES_IN_ROW &&
           bound.influences[bound.influence_count] != 0) {
        bound.influence_count++;
    }
    if (binding->has_morphs) {
        const uint4 stretch = rows[binding->influence_rows];
        bound.offsets = (const struct MorphOffset *)(binding->rows.items + stretch.x);
        bound.offset_count = stretch.y;
    }
    return bound;
}

void bend_pose_release(BendPose *pose)
{
    free(pose->joints);
    free(pose->weights);
}

Vec3 binding_bend(const Binding *binding, const Vertex *vertex, const BendPose *pose)
{
    const BoundVertex bound = binding_look_up(binding, vertex);
    Vec3 position = vertex->position;
    for (uint32_t i = 0; i < bound.offset_count; i++) {
        position =
            vec3_along(position, bound.offsets[i].position, pose->weights[bound.offsets[i].target]);
    }
    Vec3 sum = VEC3(0, 0, 0);
    float total = 0;
    for (uint32_t i = 0; i < bound.influence_count; i++) {
        const float weight = (float)(bound.influences[i] & INFLUENCE_WEIGHT_MASK);
        const Mat4 joint = pose->joints[influence_joint(bound.influences[i])];
        sum = vec3_along(sum, transform_point(joint, position), weight);
        total += weight;
    }
    return total > 0 ? glms_vec3_divs(sum, total) : position;
}

/* By the joints that hold its vertices most. */
Bending bending_make(const Binding *binding, const BendPose *poses, size_t pose_count)
{
    Bending bending = {.binding = binding, .poses = poses, .pose_count = pose_count};
    bool *is_seen = NEW(bool, MAX_BOUND_JOINTS);
    for (size_t i = 0; i < binding->mesh->vertices.count; i++) {
        const BoundVertex bound = binding_look_up(binding, &binding->mesh->vertices.items[i]);
        if (bound.influence_count == 0 || is_seen[influence_joint(bound.influences[0])]) {
            continue;
        }
        const uint32_t joint = influence_joint(bound.influences[0]);
        is_seen[joint] = true;
        for (size_t pose = 0; pose < pose_count; pose++) {
            bending.stretch = fmaxf(bending.stretch, transform_stretch(poses[pose].joints[joint]));
        }
    }
    free(is_seen);
    bending.stretch = isnormal(bending.stretch) ? bending.stretch : 1;
    return bending;
}

void binding_copy_entry(Vertex *vertex, const Vertex *source)
{
    float *sign = &vertex->tangent[TANGENT_SIGN];
    *sign = copysignf(source->tangent[TANGENT_SIGN], *sign);
}
