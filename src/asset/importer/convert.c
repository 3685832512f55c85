/* Turns assimp's scene into a Model: its meshes, nodes and cameras. */
#include "asset/importer/import.h"
#include "base/parallel.h"
#include "format/limits.h"

#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

enum { CREASE_DEGREES = 40 }; /* For normals that a file lacks. glTF asks for flat ones. */

static Vec3 left_handed(struct aiVector3D v)
{
    return VEC3(v.x, v.y, -v.z);
}

static Mat4 left_handed_matrix(const struct aiMatrix4x4 *m)
{
    return (Mat4){.raw = {{m->a1, m->b1, -m->c1, 0},
                          {m->a2, m->b2, -m->c2, 0},
                          {-m->a3, -m->b3, m->c3, 0},
                          {m->a4, m->b4, -m->c4, 1}}};
}

/* Before triangulation, which would follow a bad index. */
static const char *find_fault(const struct aiScene *scene)
{
    for (unsigned m = 0; m < scene->mNumMeshes; m++) {
        const struct aiMesh *mesh = scene->mMeshes[m];
        uint64_t triangles = 0;
        if ((mesh->mNumVertices && !mesh->mVertices) || (mesh->mNumFaces && !mesh->mFaces) ||
            mesh->mMaterialIndex >= scene->mNumMaterials) {
            return "a mesh is incomplete";
        }
        for (unsigned f = 0; f < mesh->mNumFaces; f++) {
            const struct aiFace *face = &mesh->mFaces[f];
            triangles += MAX(face->mNumIndices, 2) - 2;
            for (unsigned i = 0; i < face->mNumIndices; i++) {
                if (face->mIndices[i] >= mesh->mNumVertices) {
                    return "a face names a vertex that does not exist";
                }
            }
        }
        if (triangles > MAX_TRIANGLES) {
            return "a mesh has more than the limit of 50,000,000 triangles";
        }
        for (unsigned v = 0; v < mesh->mNumVertices; v++) {
            if (!(glms_vec3_norm(left_handed(mesh->mVertices[v])) < 1e18F)) {
                return "a vertex is not a finite number";
            }
        }
    }
    return scene->mRootNode ? NULL : "it holds no scene";
}

/* Returns whether every vertex had a usable normal. */
static bool copy_vertices(Mesh *mesh, const struct aiMesh *source, bool srgb_colors)
{
    bool has_normals = source->mNormals;
    mesh->colored = source->mColors[0];
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        const Vec3 normal =
            source->mNormals ? vec3_direction(left_handed(source->mNormals[i])) : VEC3(0, 1, 0);
        has_normals &= glms_vec3_norm2(normal) > 0.5F;
        mesh_add_vertex(mesh, left_handed(source->mVertices[i]), normal, 0, 0);
        Vertex *vertex = &mesh->vertices.items[i];
        for (size_t set = 0; set < 2 && source->mTextureCoords[0]; set++) {
            const struct aiVector3D uv =
                source->mTextureCoords[source->mTextureCoords[set] ? set : 0][i];
            vertex->uv[2 * set] = uv.x;
            vertex->uv[2 * set + 1] = 1 - uv.y;
        }
        if (source->mColors[0]) {
            const struct aiColor4D c = source->mColors[0][i];

            vertex_set_color(vertex, color_linear((Color){{c.r, c.g, c.b, 1}, srgb_colors}, false),
                             c.a);
        }
        if (source->mTangents && source->mBitangents) {
            const Vec3 tangent = vec3_direction(left_handed(source->mTangents[i]));
            memcpy(vertex->tangent, &tangent, sizeof tangent);
            vertex->tangent[3] = glms_vec3_dot(glms_vec3_cross(normal, tangent),
                                               left_handed(source->mBitangents[i])) < 0
                                     ? -1.0F
                                     : 1.0F;
        }
    }
    bool has_alpha = false; /* assimp leaves it at 0 in a three-component glTF colour. */
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        has_alpha |= mesh->vertices.items[i].color[3] != 0;
    }
    for (size_t i = 0; i < mesh->vertices.count && !has_alpha; i++) {
        mesh->vertices.items[i].color[3] = UINT16_MAX;
    }
    return has_normals;
}

static void convert_mesh(void *context, size_t index)
{
    const Import *import = context;
    const struct aiMesh *source = import->scene->mMeshes[index];
    Mesh *mesh = mesh_create(0);
    mesh_reserve(mesh, source->mNumVertices, 3 * (size_t)source->mNumFaces);
    const bool has_normals = copy_vertices(mesh, source, !import->gltf);
    mesh->lines = true;
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        mesh->lines &= source->mFaces[f].mNumIndices < 3;
    }
    for (unsigned f = 0; f < source->mNumFaces; f++) {
        const unsigned *corners = source->mFaces[f].mIndices, count = source->mFaces[f].mNumIndices;
        if (count == 3) {
            mesh_add_triangle(mesh, corners[0], corners[2], corners[1]);
        }
        for (unsigned i = 0; mesh->lines && count == 2 && i < 2; i++) {
            ARRAY_PUSH(mesh->indices, corners[i]);
        }
    }
    if (!mesh->indices.count) {
        shared_release(mesh);
        mesh = NULL;
    } else {
        if (!has_normals && !mesh->lines) {
            mesh_make_normals(mesh, import->gltf ? 0 : CREASE_DEGREES);
        } else if (!import->gltf) {
            mesh_weld(mesh);
        }
        if (source->mTextureCoords[0] && !(has_normals && source->mTangents)) {
            mesh_make_tangents(mesh);
        }
        mesh_finish(mesh);
    }
    import->model->meshes.items[index] = (ModelMesh){mesh, source->mMaterialIndex};
}

static float metadata_number(const struct aiMetadata *metadata, const char *key, float fallback)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &metadata->mValues[i];
        if (strcmp(metadata->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? (float)*(int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(float *)entry->mData
                   : entry->mType == AI_DOUBLE ? (float)*(double *)entry->mData
                                               : fallback;
        }
    }
    return fallback;
}

/* Only FBX leaves its units (centimetres) and its up axis for us to apply. */
static Mat4 file_axes(const struct aiMetadata *metadata)
{
    const float unit = metadata_number(metadata, "UnitScaleFactor", 100) / 100,
                axis = metadata_number(metadata, "UpAxis", 1);
    const float sign = metadata_number(metadata, "UpAxisSign", 1);
    const Vec3 turn = axis == 2   ? VEC3(90 * sign, 0, 0)
                      : axis == 0 ? VEC3(0, 0, 90 * sign)
                                  : VEC3(sign < 0 ? 180.0F : 0, 0, 0);
    return transform_make(VEC3(0, 0, 0), turn, VEC3(unit, unit, unit));
}

/* Breadth first, since a file's hierarchy may be deeper than the stack. */
static void convert_nodes(const Import *import)
{
    Model *model = import->model;
    typedef struct Pending {
        const struct aiNode *node;
        uint32_t parent;
    } Pending;
    ARRAY(Pending) queue = {0};
    ARRAY_PUSH(queue, (Pending){import->scene->mRootNode, 0});
    for (size_t i = 0; i < queue.count; i++) {
        const Pending next = queue.items[i];
        uint32_t *meshes = ARENA_NEW(&model->arena, uint32_t, next.node->mNumMeshes);
        const Mat4 outer = i ? model->nodes.items[next.parent].model_from_node
                             : file_axes(import->scene->mMetaData);
        ModelNode node = {arena_copy_string(&model->arena, next.node->mName.data), next.parent,
                          glms_mat4_mul(outer, left_handed_matrix(&next.node->mTransformation)),
                          meshes, 0};
        for (unsigned m = 0; m < next.node->mNumMeshes; m++) {
            const unsigned index = next.node->mMeshes[m];
            if (index < model->meshes.count && model->meshes.items[index].mesh) {
                meshes[node.mesh_count++] = index;
                model->bounds =
                    box_union(model->bounds, box_transform(model->meshes.items[index].mesh->bounds,
                                                           node.model_from_node));
            }
        }
        ARRAY_PUSH(model->nodes, node);
        for (unsigned c = 0; c < next.node->mNumChildren; c++) {
            ARRAY_PUSH(queue, (Pending){next.node->mChildren[c], (uint32_t)i});
        }
    }
    free(queue.items);
}

static void convert_camera(const Import *import, const struct aiCamera *source)
{
    Model *model = import->model;
    const ModelNode *node = model->nodes.items, *end = node + model->nodes.count;
    while (node < end && strcmp(node->name, source->mName.data) != 0) {
        node++;
    }
    if (node == end) {
        return;
    }
    Camera camera = *(const Camera *)camera_table.defaults;
    camera.name = node->name;
    camera.placed = true;
    /* For glTF, assimp repeats the node's translation in the camera, and multiplies the vertical
     * angle by the aspect ratio; the other importers give half the horizontal angle. */
    camera.position = transform_point(
        node->model_from_node, import->gltf ? VEC3(0, 0, 0) : left_handed(source->mPosition));
    const Sphere whole = box_sphere(model->bounds);
    const float distance =
        fmaxf(glms_vec3_distance(camera.position, whole.center), whole.radius / 4);
    camera.target = vec3_along(
        camera.position,
        vec3_direction(transform_vector(node->model_from_node, left_handed(source->mLookAt))),
        distance);
    camera.up = transform_vector(node->model_from_node, left_handed(source->mUp));
    const float aspect = source->mAspect > 0 ? source->mAspect : 1;
    const float half_width =
        source->mHorizontalFOV / (string_ends_with(import->path, ".dae") ? 2.0F : 1.0F);
    camera.fov_degrees = glm_clamp(glm_deg(import->gltf ? source->mHorizontalFOV / aspect
                                                        : 2 * atanf(tanf(half_width) / aspect)),
                                   0.01F, 179);
    if (source->mOrthographicWidth > 0) {
        camera.projection = PROJECTION_ORTHOGRAPHIC;
        camera.height = 2 * source->mOrthographicWidth / aspect;
    }
    ARRAY_PUSH(model->cameras, camera);
}

static void note_what_is_not_shown(const Import *import)
{
    const struct aiScene *scene = import->scene;
    bool skins = false, morphs = false, points = false;
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        skins |= scene->mMeshes[i]->mNumBones > 0;
        morphs |= scene->mMeshes[i]->mNumAnimMeshes > 0;
        points |= !import->model->meshes.items[i].mesh && scene->mMeshes[i]->mNumVertices;
    }
    const char *found[] = {scene->mNumAnimations ? "animation" : NULL, skins ? "skinning" : NULL,
                           morphs ? "morph targets" : NULL, scene->mNumLights ? "lights" : NULL,
                           points ? "points" : NULL};
    Text list = {0};
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        if (found[i]) {
            text_format(&list, "%s%s", list.size ? ", " : "", found[i]);
        }
    }
    if (list.size) {
        ARRAY_PUSH(import->model->warnings,
                   arena_format(&import->model->arena, "%s holds things that are not shown: %s",
                                import->path, list.data));
    }
    text_release(&list);
}

static const char *convert(Import *import)
{
    Model *model = import->model;
    const char *fault = find_fault(import->scene);
    bool polygons = false;
    for (unsigned m = 0; !fault && m < import->scene->mNumMeshes; m++) {
        for (unsigned f = 0; f < import->scene->mMeshes[m]->mNumFaces; f++) {
            polygons |= import->scene->mMeshes[m]->mFaces[f].mNumIndices > 3;
        }
    }
    if (fault || (polygons &&
                  !(import->scene = aiApplyPostProcessing(import->scene, aiProcess_Triangulate)))) {
        return fault ? fault : "its polygons cannot be cut into triangles";
    }
    model->meshes.items = NEW(ModelMesh, import->scene->mNumMeshes);
    model->meshes.count = import->scene->mNumMeshes;
    parallel_for(model->meshes.count, convert_mesh, import);
    convert_nodes(import);
    if (box_is_empty(model->bounds)) {
        return "it holds no triangles or lines";
    }
    if (!(box_reach(model->bounds) < 1e18F)) {
        return "a node's transform is not finite";
    }
    import_materials(import);
    if (import->gltf) {
        import_gltf_extensions(import);
    }
    for (unsigned i = 0; i < import->scene->mNumCameras; i++) {
        convert_camera(import, import->scene->mCameras[i]);
    }
    note_what_is_not_shown(import);
    return NULL;
}

bool import_model(Import *import, Error *error)
{
    import->gltf =
        string_ends_with(import->path, ".gltf") || string_ends_with(import->path, ".glb");
    import->scene = import_read(import, error);
    if (!import->scene) {
        return false;
    }
    const char *fault = convert(import);
    return !fault || FAIL(error, FAULT_INPUT, "cannot load %s: %s", import->path, fault);
}
