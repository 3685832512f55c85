/* Packs the meshes into a few pools, so that one call can draw many of them. */
#include "stage/staging.h"

/* An edit to one mesh sends its whole pool again. A larger mesh has a pool to itself. */
#define POOL_BYTES (16 * BYTES_PER_MIB)

static uint64_t size_of(uint64_t index_count, uint64_t vertex_count)
{
    return index_count * sizeof(uint32_t) + vertex_count * sizeof(Vertex);
}

/* `open` is the pool that small meshes are filling, or UINT32_MAX before the first. */
static uint32_t choose_pool(Stage *stage, const Mesh *mesh, uint32_t *open)
{
    const uint64_t size = size_of(mesh->indices.count, mesh->vertices.count);
    if (*open != UINT32_MAX) {
        const MeshPool *pool = &stage->pools.items[*open];
        if (size_of(pool->index_count, pool->vertex_count) + size <= POOL_BYTES) {
            return *open;
        }
    }
    const uint32_t index = (uint32_t)ARRAY_PUSH(stage->pools, (MeshPool){0});
    if (size < POOL_BYTES / 2) {
        *open = index;
    }
    return index;
}

static PooledMesh add_mesh(Stage *stage, const Mesh *mesh, uint32_t *open)
{
    const uint32_t index = choose_pool(stage, mesh, open);
    MeshPool *pool = &stage->pools.items[index];
    const PooledMesh pooled = {.pool = index,
                               .first_index = (uint32_t)pool->index_count,
                               .first_vertex = (uint32_t)pool->vertex_count};
    ARRAY_PUSH(pool->meshes, mesh);
    pool->key = HASH_VALUE(pool->key, mesh->shared.key);
    pool->index_count += mesh->indices.count;
    pool->vertex_count += mesh->vertices.count;
    return pooled;
}

void stage_pool_meshes(Stage *stage)
{
    Map first_users = {0}; /* By their mesh. */
    uint32_t open = UINT32_MAX;
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        const Batch *first = map_get(&first_users, hash_pointer(batch->mesh));
        if (first) {
            batch->pooled = first->pooled;
        } else {
            batch->pooled = add_mesh(stage, batch->mesh, &open);
            map_put(&first_users, hash_pointer(batch->mesh), batch);
        }
    }
    map_release(&first_users);
}
