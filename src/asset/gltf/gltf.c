#include "asset/gltf/gltf.h"

#include "asset/gltf/accessors.h"
#include "asset/read_limits.h"

#include <stdlib.h>

static uint32_t *list_of_no_index(Gltf *gltf, uint32_t count)
{
    uint32_t *indices = ARENA_NEW(&gltf->arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = NO_INDEX;
    }
    return indices;
}

static void index_lists(Gltf *gltf)
{
    const Node *root = gltf->root;
    gltf->accessors = gltf_list(gltf, root, "accessors");
    gltf->animations = gltf_list(gltf, root, "animations");
    gltf->buffers = gltf_list(gltf, root, "buffers");
    gltf->views = gltf_list(gltf, root, "bufferViews");
    gltf->cameras = gltf_list(gltf, root, "cameras");
    gltf->images = gltf_list(gltf, root, "images");
    gltf->materials = gltf_list(gltf, root, "materials");
    gltf->meshes = gltf_list(gltf, root, "meshes");
    gltf->nodes = gltf_list(gltf, root, "nodes");
    gltf->samplers = gltf_list(gltf, root, "samplers");
    gltf->scenes = gltf_list(gltf, root, "scenes");
    gltf->skins = gltf_list(gltf, root, "skins");
    gltf->textures = gltf_list(gltf, root, "textures");
    gltf->lights = gltf_list(gltf, gltf_extension(gltf, root, "KHR_lights_punctual"), "lights");
    gltf->variants =
        gltf_list(gltf, gltf_extension(gltf, root, "KHR_materials_variants"), "variants");

    Arena *arena = &gltf->arena;
    gltf->buffer_bytes = ARENA_NEW(arena, Bytes, gltf->buffers.count);
    gltf->view_bytes = ARENA_NEW(arena, Bytes, gltf->views.count);
    gltf->read_accessors = ARENA_NEW(arena, Accessor, gltf->accessors.count);
    gltf->image_sources = ARENA_NEW(arena, ImageSource, gltf->images.count);
    gltf->mesh_spans = ARENA_NEW(arena, MeshSpan, gltf->meshes.count);
    gltf->material_indices = list_of_no_index(gltf, gltf->materials.count);
    gltf->node_indices = list_of_no_index(gltf, gltf->nodes.count);
}

/* Its exporters wrote a string or a number. */
static bool says_version_1(const Node *version)
{
    if (node_is(version, NODE_STRING)) {
        return version->string[0] == '1';
    }
    double number = 0;
    return node_number(version, &number) && floor(number) == 1;
}

static void check_version(Gltf *gltf)
{
    const Node *asset = gltf_required(gltf, gltf->root, "asset");
    const Node *version = gltf_required(gltf, asset, "version");
    const Node *least = gltf_member(asset, "minVersion");
    if (version && says_version_1(version)) {
        gltf_leave_version_1(gltf);
    } else if (version && (!node_is(version, NODE_STRING) || version->string[0] != '2')) {
        gltf_fail(gltf, version, "expected \"2.0\" or \"1.0\"");
    } else if (node_is(least, NODE_STRING) && strcmp(least->string, "2.0") > 0) {
        gltf_fail(gltf, least, "the model needs glTF %s, and only 2.0 can be read", least->string);
    }
}

/* A mesh is known by the files that it came from, which are only now all known. */
static void give_keys(Gltf *gltf)
{
    Model *model = gltf->model;
    model->shared.key = watch_hash(&model->watch);
    for (size_t i = 0; i < gltf->made_meshes.count; i++) {
        gltf->made_meshes.items[i]->shared.key = HASH_VALUE(model->shared.key, i);
    }
}

static void release(Gltf *gltf)
{
    for (size_t i = 0; i < gltf->files.count; i++) {
        text_release(&gltf->files.items[i]);
    }
    free(gltf->files.items);
    free(gltf->top_nodes.items);
    free(gltf->primitives.items);
    free(gltf->made_meshes.items);
    free(gltf->uv_sets.items);
    free(gltf->node_sources.items);
    map_release(&gltf->warned);
    finder_release(&gltf->finder);
    arena_release(&gltf->arena);
}

bool gltf_read(Model *model, const char *path, const Text *file)
{
    static void (*const steps[])(Gltf *) = {
        check_version,     gltf_check_extensions,        index_lists,      gltf_survey,
        gltf_unpack_draco, gltf_read_variants,           gltf_read_meshes, gltf_read_nodes,
        gltf_pose_at_rest, gltf_read_cameras_and_lights, gltf_read_clips,
    };
    Gltf gltf = {.model = model,
                 .path = path,
                 .finder = {.model = model, .model_path = path},
                 .limit = READ_BASE_BYTES};
    gltf_allow_for_file(&gltf, file->size);
    gltf_parse(&gltf, file);
    for (size_t i = 0; i < COUNT_OF(steps) && !gltf.failed; i++) {
        steps[i](&gltf);
    }
    give_keys(&gltf);
    release(&gltf);
    return !gltf.is_version_1;
}
