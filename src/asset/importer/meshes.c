/* Turns assimp's meshes into ours, and makes the normals and tangents that they lack. */
#include "asset/importer/import.h"

#include "base/parallel.h"

enum {
    CREASE_DEGREES = 40, /* For normals that a file lacks. glTF asks for flat ones. */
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

/* glTF's are linear, and the other formats' are sRGB. */
static Vec3 linear_color(const Import *import, struct aiColor4D color)
{
    if (import->gltf) {
        return VEC3(color.r, color.g, color.b);
    }
    return VEC3(srgb_decode(color.r), srgb_decode(color.g), srgb_decode(color.b));
}

/* Returns whether every vertex had a usable normal. */
static bool copy_vertices(const Import *import, const struct aiMesh *source, Mesh *mesh)
{
    bool has_normals = source->mNormals != NULL;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        Vec3 normal = VEC3(0, 1, 0);
        if (source->mNormals) {
            normal = vec3_direction(left_handed(source->mNormals[i]));
            has_normals &= glms_vec3_norm2(normal) > 0.5F; /* It is 1, or else 0 or NaN. */
        }
        mesh_add_vertex(mesh, left_handed(source->mVertices[i]), normal, 0, 0);
        Vertex *vertex = &mesh->vertices.items[i];
        if (source->mTextureCoords[0]) {
            copy_uvs(vertex, source, i);
        }
        if (source->mColors[0]) {
            const struct aiColor4D color = source->mColors[0][i];
            vertex_set_color(vertex, linear_color(import, color), color.a);
        }
        if (source->mTangents && source->mBitangents) {
            const Vec3 tangent = vec3_direction(left_handed(source->mTangents[i]));
            vertex_set_tangent(vertex, tangent, left_handed(source->mBitangents[i]));
        }
    }
    return has_normals;
}

/* assimp leaves it at 0 in a three-component glTF colour. */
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

static bool has_triangles(const struct aiMesh *source)
{
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        if (source->mFaces[f].mNumIndices >= 3) {
            return true;
        }
    }
    return false;
}

/* Lines are kept only where there is no triangle, and points never. */
static void copy_faces(const struct aiMesh *source, Mesh *mesh)
{
    mesh->lines = !has_triangles(source);
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        const struct aiFace *face = &source->mFaces[f];
        if (face->mNumIndices == 3) {
            /* Turning Z round has turned the winding too. */
            mesh_add_triangle(mesh, face->mIndices[0], face->mIndices[2], face->mIndices[1]);
        } else if (face->mNumIndices == 2 && mesh->lines) {
            ARRAY_PUSH(mesh->indices, face->mIndices[0]);
            ARRAY_PUSH(mesh->indices, face->mIndices[1]);
        }
    }
}

/* Null if it has nothing to draw. */
static Mesh *convert_mesh(const Import *import, const struct aiMesh *source)
{
    Mesh *mesh = mesh_create(0);
    mesh_reserve(mesh, source->mNumVertices, 3 * (size_t)source->mNumFaces);
    mesh->colored = source->mColors[0] != NULL;
    const bool has_normals = copy_vertices(import, source, mesh);
    mend_missing_alpha(mesh);
    copy_faces(source, mesh);
    if (mesh->indices.count == 0) {
        shared_release(mesh);
        return NULL;
    }
    if (!has_normals && !mesh->lines) {
        mesh_make_normals(mesh, import->gltf ? 0 : CREASE_DEGREES);
    } else if (!import->gltf) {
        mesh_weld(mesh); /* Other importers may give each corner a vertex of its own. */
    }
    const bool has_tangents = has_normals && source->mTangents;
    if (source->mTextureCoords[0] && !has_tangents) {
        mesh_make_tangents(mesh);
    }
    mesh_finish(mesh);
    return mesh;
}

static void fill_slot(void *context, size_t index)
{
    const Import *import = context;
    const struct aiMesh *source = import->scene->mMeshes[index];
    import->model->meshes.items[index] = (ModelMesh){
        .mesh = convert_mesh(import, source),
        .material = source->mMaterialIndex,
    };
}

void import_meshes(Import *import)
{
    Model *model = import->model;
    const size_t count = import->scene->mNumMeshes;
    model->meshes.items = NEW(ModelMesh, count);
    model->meshes.count = count;
    model->meshes.capacity = count;
    parallel_for(count, fill_slot, import);
}
