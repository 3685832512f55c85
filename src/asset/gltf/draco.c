/* Has all of a file's KHR_draco_mesh_compression primitives unpacked, by one helper. */
#include "asset/gltf/reader.h"

#include "asset/decoding.h"

/* Each block once, however many primitives share it. */
typedef struct Blocks {
    Bytes *bytes;
    DracoMesh *meshes;
    const Node **named_at;
    size_t count;
} Blocks;

static Blocks gather_blocks(Gltf *gltf)
{
    const size_t most = MIN(gltf->primitives.count, gltf->views.count);
    Blocks blocks = {.bytes = ARENA_NEW(&gltf->arena, Bytes, most),
                     .meshes = ARENA_NEW(&gltf->arena, DracoMesh, most),
                     .named_at = ARENA_NEW(&gltf->arena, const Node *, most)};
    const DracoMesh **mesh_of_view = ARENA_NEW(&gltf->arena, const DracoMesh *, gltf->views.count);
    for (size_t i = 0; i < gltf->primitives.count; i++) {
        GltfPrimitive *primitive = &gltf->primitives.items[i];
        const Node *json = gltf_extension(gltf, primitive->json, "KHR_draco_mesh_compression");
        const uint32_t view =
            gltf_index(gltf, gltf_required(gltf, json, "bufferView"), &gltf->views);
        if (view == NO_INDEX) {
            continue;
        }
        if (!mesh_of_view[view]) {
            mesh_of_view[view] = &blocks.meshes[blocks.count];
            blocks.bytes[blocks.count] = gltf_view(gltf, view);
            blocks.named_at[blocks.count] = json;
            gltf_spend(gltf, json, blocks.bytes[blocks.count].size, 1);
            blocks.count++;
        }
        primitive->draco = mesh_of_view[view];
    }
    return blocks;
}

void gltf_unpack_draco(Gltf *gltf)
{
    const Blocks blocks = gather_blocks(gltf);
    if (gltf->failed || blocks.count == 0) {
        return;
    }
    Error error;
    if (!decoding_draco(&gltf->arena, blocks.bytes, blocks.count, blocks.meshes, &error)) {
        gltf_fail(gltf, NULL, "its Draco meshes cannot be unpacked: %s", error.message);
        gltf->model->failure.fault = error.fault;
    }
    for (size_t i = 0; i < blocks.count; i++) {
        if (blocks.meshes[i].vertex_count == 0) {
            gltf_fail(gltf, blocks.named_at[i], "its compressed data is damaged");
        }
    }
}
