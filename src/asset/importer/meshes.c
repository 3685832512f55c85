/* Turns assimp's meshes into ours, and makes the normals and tangents that they lack. */
#include "asset/importer/import.h"

#include "asset/importer/smoothing.h"
#include "base/parallel.h"

#include <stdlib.h>
#include <string.h>

enum {
    CREASE_DEGREES = 40, /* For normals that a file lacks, and says nothing of. */
    UV_SET_COUNT = 2,
    ALPHA_CHANNEL = 3,
};

/* assimp's v runs up. A mesh with one set has it twice. */
static void copy_uvs(Vertex *vertex, const struct aiMesh *source, unsigned index)
{
    for (size_t set = 0; set < UV_SET_COUNT; set++) {
        const struct aiVector3D *uvs = source->mTextureCoords[set];
        if (!uvs) {
            uvs = source->mTextureCoords[0];
        }
        vertex->uv[2 * set] = uvs[index].x;
        vertex->uv[2 * set + 1] = 1 - uvs[index].y;
    }
}

static Vec3 linear_color(struct aiColor4D color)
{
    return VEC3(srgb_decode(color.r), srgb_decode(color.g), srgb_decode(color.b));
}

/* Returns whether every vertex had a usable normal. */
static bool copy_vertices(const struct aiMesh *source, Mesh *mesh)
{
    bool has_normals = source->mNormals != NULL;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        Vec3 normal = VEC3(0, 1, 0);
        if (source->mNormals) {
            normal = vec3_direction(left_handed(source->mNormals[i]));
            has_normals &= glms_vec3_norm2(normal) > 0.5F; /* It is 1, or else 0 or NaN. */
            has_normals &= !smoothing_is_mark(source->mNormals[i]);
        }
        mesh_add_vertex(mesh, left_handed(source->mVertices[i]), normal, 0, 0);
        Vertex *vertex = &mesh->vertices.items[i];
        if (source->mTextureCoords[0]) {
            copy_uvs(vertex, source, i);
        }
        if (source->mColors[0]) {
            const struct aiColor4D color = source->mColors[0][i];
            vertex_set_color(vertex, linear_color(color), color.a);
        }
        if (source->mTangents && source->mBitangents) {
            const Vec3 tangent = vec3_direction(left_handed(source->mTangents[i]));
            vertex_set_tangent(vertex, tangent, left_handed(source->mBitangents[i]));
        }
    }
    return has_normals;
}

/* assimp leaves it at 0 in some colours that have three components. */
static void mend_missing_alpha(Mesh *mesh)
{
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        if (mesh->vertices.items[i].color[ALPHA_CHANNEL] != 0) {
            return;
        }
    }
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        mesh->vertices.items[i].color[ALPHA_CHANNEL] = UINT16_MAX;
    }
}

/* A mesh with no faces at all is a cloud of its vertices. */
static void copy_faces(const struct aiMesh *source, Mesh *mesh)
{
    const uint32_t corners = topology_corners(mesh->topology);
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        const unsigned *indices = source->mFaces[f].mIndices;
        if (source->mFaces[f].mNumIndices != corners) {
            continue;
        }
        if (mesh_has_faces(mesh)) {
            /* Turning Z round has turned the winding too. */
            mesh_add_triangle(mesh, indices[0], indices[2], indices[1]);
            continue;
        }
        for (uint32_t corner = 0; corner < corners; corner++) {
            ARRAY_PUSH(mesh->indices, indices[corner]);
        }
    }
    const bool is_cloud = source->mNumFaces == 0 && mesh->topology == TOPOLOGY_POINTS;
    for (uint32_t i = 0; is_cloud && i < source->mNumVertices; i++) {
        ARRAY_PUSH(mesh->indices, i);
    }
}

static void make_normals(const Import *import, const struct aiMesh *source, Mesh *mesh)
{
    const size_t count = mesh->indices.count / 3;
    uint32_t *groups = NEW(uint32_t, count);
    bool smooths_any = false;
    for (size_t i = 0; i < count; i++) {
        const struct aiVector3D *normal =
            source->mNormals ? &source->mNormals[mesh->indices.items[3 * i]] : NULL;
        groups[i] = normal && smoothing_is_mark(*normal) ? smoothing_marked_group(*normal)
                                                         : import->smoothing_group;
        smooths_any |= groups[i] != SMOOTH_NEVER;
    }
    const Smoothing by_groups = {.crease_degrees = CREASE_DEGREES, .groups = groups};
    mesh_make_normals(mesh, smooths_any ? by_groups : (Smoothing){.crease_degrees = 0});
    free(groups);
}

/* Null if it has nothing of this topology. One that can bend gets a vertex for each corner, since
 * vertices that are alike now may part, and `file_vertices` then says which of assimp's each is. */
static Mesh *convert_mesh(const Import *import, const struct aiMesh *source, uint32_t topology,
                          uint32_t **file_vertices)
{
    Mesh *mesh = mesh_create(0);
    mesh->topology = topology;
    copy_faces(source, mesh);
    if (mesh->indices.count == 0) {
        shared_release(mesh);
        return NULL;
    }
    if (import_mesh_bends(source)) {
        *file_vertices = NEW(uint32_t, mesh->indices.count);
        memcpy(*file_vertices, mesh->indices.items, mesh->indices.count * sizeof(uint32_t));
    }
    mesh_reserve(mesh, source->mNumVertices, 0);
    mesh->colored = source->mColors[0] != NULL;
    mesh->has_normals = copy_vertices(source, mesh);
    mend_missing_alpha(mesh);
    if (!mesh->has_normals && mesh_has_faces(mesh)) {
        make_normals(import, source, mesh);
    } else {
        mesh_weld(mesh); /* An importer may give each corner a vertex of its own. */
    }
    const bool has_tangents = mesh->has_normals && source->mTangents;
    if (source->mTextureCoords[0] && !has_tangents) {
        mesh_make_tangents(mesh, 0);
    }
    if (import_mesh_bends(source)) {
        mesh_unshare(mesh);
    }
    mesh_finish(mesh);
    return mesh;
}

static void fill_slots(void *context, size_t index)
{
    const Import *import = context;
    const struct aiMesh *source = import->scene->mMeshes[index];
    for (uint32_t topology = 0; topology < TOPOLOGY_COUNT; topology++) {
        const uint32_t slot = import_mesh_index(import, (uint32_t)index, topology);
        import->model->meshes.items[slot] = (ModelMesh){
            .mesh = convert_mesh(import, source, topology, &import->file_vertices[slot]),
            .material = source->mMaterialIndex,
        };
    }
}

void import_meshes(Import *import)
{
    Model *model = import->model;
    const size_t count = (size_t)import->scene->mNumMeshes * TOPOLOGY_COUNT;
    model->meshes.items = NEW(ModelMesh, count);
    import->file_vertices = ARENA_NEW(&model->arena, uint32_t *, count);
    model->meshes.count = count;
    model->meshes.capacity = count;
    parallel_for(import->scene->mNumMeshes, fill_slots, import);
}
