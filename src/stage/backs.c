/* A blended mesh with two sides shows its far side first, which takes two draws for each instance.
 * Where there are many, the mesh gets its back faces as triangles of their own instead. */
#include "stage/staging.h"

enum { MOST_DRAWN_ONE_BY_ONE = 64 };

static bool could_have_backs(const Stage *stage, const Batch *batch)
{
    const GpuMaterial *material = batch->material;
    return batch_draws_sides_apart(batch) && material_queue(material) == QUEUE_SORTED &&
           batch_shows_faces(batch, stage->scene.file.render.wireframe) &&
           !material_moves_vertices(material) && !material_is_glass(material);
}

static const Mesh *fetch_with_backs(Staging *staging, const Mesh *mesh)
{
    Store *assets = &staging->loader->assets;
    const uint64_t key = hash_string(mesh->shared.key, "backs");
    const Mesh *both = store_find(assets, key);
    if (!both) {
        both = store_keep(assets, key, mesh_with_backs(mesh, key));
    }
    return staging_hold(staging, both);
}

void staging_add_backs(Staging *staging)
{
    Stage *stage = staging->stage;
    uint64_t instance_count = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        instance_count += could_have_backs(stage, batch) ? batch->instance_count : 0;
    }
    if (instance_count <= MOST_DRAWN_ONE_BY_ONE) {
        return;
    }
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        if (could_have_backs(stage, batch)) {
            batch->mesh = fetch_with_backs(staging, batch->mesh);
        }
    }
}
