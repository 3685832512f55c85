/* Gives levels of detail to the meshes that are drawn enough to be worth them. */
#include "asset/mesh_levels.h"
#include "asset/shapes.h"
#include "base/parallel.h"
#include "stage/staging.h"

#include <stdlib.h>

/* Making levels takes time at load, which a mesh must be heavy enough to win back. */
enum {
    FEWEST_TRIANGLES_TO_SIMPLIFY = 64,
    TRIANGLES_WORTH_LEVELS = 500000, /* In all its instances. */
    /* In a stage as heavy as this, so is any mesh with a few instances. */
    TRIANGLES_OF_HEAVY_STAGE = 4000000,
    FEW_INSTANCES = 16,
    /* Levels that depend on a mesh's maps are made again when those are edited. A larger mesh takes
     * too long for that, so its levels suit any map. */
    MOST_TRIANGLES_FITTED_TO_MAPS = 65536,
};

/* A mesh, with all the batches that could draw it simpler. */
typedef struct MeshUse {
    const Mesh *mesh;
    const MeshDef *def;
    const Binding *binding; /* Or null. */
    SampledPoses sampled;
    uint64_t instance_count;
    Texturing texturing;
    uint64_t key;       /* Of its levels. */
    const Mesh *levels; /* Or null. */
} MeshUse;

typedef ARRAY(MeshUse *) MeshUses;

typedef struct Survey {
    Arena arena;
    Map by_mesh;
    MeshUses uses;
    uint64_t triangle_count;
    bool shows_uvs; /* The picture is of them. */
} Survey;

static bool may_be_simplified(const Batch *batch, const RenderSettings *render)
{
    const GpuMaterial *material = batch->material;
    const DrawQueue queue = material_queue(material);
    if (queue == QUEUE_ON_TOP) {
        return false; /* Levels change the order of instances, which here would show. */
    }
    const bool may_be_crowd = batch->instance_count >= FEWEST_IN_CROWD && !batch->is_posed &&
                              !material_is_glass(material);
    if (queue == QUEUE_SORTED && !may_be_crowd) {
        return false; /* What the CPU sorts is always drawn in full. */
    }
    return batch_shows_faces(batch, render->wireframe) && !material_moves_vertices(material) &&
           mesh_triangle_count(batch->mesh) >= FEWEST_TRIANGLES_TO_SIMPLIFY;
}

static void add_maps(MeshUse *use, const GpuMaterial *material)
{
    for (MapKind map = 0; map < MAP_COUNT; map++) {
        if (material->maps[map]) {
            const ShownMap shown = {.image = material->maps[map],
                                    .sampling = material->sampling[map]};
            texturing_add_map(&use->texturing, shown);
        }
    }
    const bool is_large = mesh_triangle_count(use->mesh) > MOST_TRIANGLES_FITTED_TO_MAPS;
    const bool maps_slide = TRACK_OF(material_table, &material->values, uv_scale) ||
                            TRACK_OF(material_table, &material->values, uv_offset);
    if (material->surface.file || ((is_large || maps_slide) && use->texturing.map_count)) {
        use->texturing.shows_anything = true;
    }
}

static void add_batch(Survey *survey, const Batch *batch)
{
    MeshUse *use = map_get(&survey->by_mesh, hash_pointer(batch->mesh));
    if (!use) {
        use = ARENA_NEW(&survey->arena, MeshUse, 1);
        *use = (MeshUse){.mesh = batch->mesh,
                         .def = batch->def,
                         .binding = batch->binding,
                         .texturing.shows_anything = survey->shows_uvs};
        map_put(&survey->by_mesh, hash_pointer(batch->mesh), use);
        ARRAY_PUSH(survey->uses, use);
    }
    use->instance_count += batch->instance_count;
    add_maps(use, batch->material);
    survey->triangle_count += batch_triangle_count(batch);
}

static bool is_worth_levels(const Survey *survey, const MeshUse *use)
{
    if (survey->triangle_count >= TRIANGLES_OF_HEAVY_STAGE &&
        use->instance_count >= FEW_INSTANCES) {
        return true;
    }
    return use->instance_count * mesh_triangle_count(use->mesh) >= TRIANGLES_WORTH_LEVELS;
}

/* A round shape is built again with fewer slices. Anything else is simplified. */
static void make_levels(void *context, size_t index)
{
    const MeshUses *missing = context;
    MeshUse *use = missing->items[index];
    use->levels = shape_build_levels(use->def, use->key);
    if (use->binding) {
        const SampledPoses *sampled = &use->sampled;
        const Bending bending =
            bending_make(use->binding, sampled->poses.items, sampled->poses.count);
        use->levels = mesh_simplify(use->mesh, &use->texturing, &bending, use->key);
    } else if (!use->levels) {
        use->levels = mesh_simplify(use->mesh, &use->texturing, NULL, use->key);
    }
}

static void fetch_levels(Staging *staging, const Survey *survey)
{
    Store *assets = &staging->loader->assets;
    MeshUses missing = {0};
    for (size_t i = 0; i < survey->uses.count; i++) {
        MeshUse *use = survey->uses.items[i];
        if (!is_worth_levels(survey, use)) {
            continue;
        }
        use->key = texturing_hash(hash_string(use->mesh->shared.key, "levels"), &use->texturing);
        if (use->binding) {
            use->sampled = stage_sample_poses(staging->stage, use->binding);
            use->key = HASH_VALUE(use->key, use->sampled.key);
        }
        use->levels = staging_hold(staging, store_find(assets, use->key));
        if (!use->levels) {
            ARRAY_PUSH(missing, use);
        }
    }
    parallel_for(missing.count, make_levels, &missing);
    for (size_t i = 0; i < missing.count; i++) {
        const MeshUse *use = missing.items[i];
        store_keep(assets, use->key, staging_hold(staging, use->levels));
    }
    free(missing.items);
    for (size_t i = 0; i < survey->uses.count; i++) {
        sampled_poses_release(&survey->uses.items[i]->sampled);
    }
}

void staging_add_levels(Staging *staging)
{
    Stage *stage = staging->stage;
    const RenderSettings *render = &stage->scene.file.render;
    if (!render->lod) {
        return;
    }
    Survey survey = {.shows_uvs = render->view == VIEW_UV};
    for (size_t i = 0; i < stage->batches.count; i++) {
        if (may_be_simplified(&stage->batches.items[i], render)) {
            add_batch(&survey, &stage->batches.items[i]);
        }
    }
    fetch_levels(staging, &survey);
    for (size_t i = 0; i < stage->batches.count; i++) {
        Batch *batch = &stage->batches.items[i];
        const MeshUse *use = map_get(&survey.by_mesh, hash_pointer(batch->mesh));
        if (use && use->levels && may_be_simplified(batch, render)) {
            batch->mesh = use->levels;
        }
    }
    free(survey.uses.items);
    map_release(&survey.by_mesh);
    arena_release(&survey.arena);
}
