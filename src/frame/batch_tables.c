/* Turns the batches into the tables that the GPU culls and draws them from. */
#include "frame/framing.h"

#include <assert.h>
#include <stdlib.h>

static_assert(sizeof(struct BatchRow) == BATCH_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct CommandRow) == COMMAND_ROWS * sizeof(uint4), "it is whole rows");
static_assert(sizeof(struct MaterialRow) == MATERIAL_ROWS * sizeof(float4), "it is whole rows");

static uint32_t batch_flags(const Batch *batch, bool all_are_wireframe)
{
    const GpuMaterial *material = batch->material;
    const bool shows_faces = batch_shows_faces(batch, all_are_wireframe);
    /* A deform shader may move a vertex anywhere, and a point may be of any size. */
    const bool is_bounded = !material->deform.file && batch->mesh->topology != TOPOLOGY_POINTS;
    uint32_t flags = 0;
    flags |= batch_casts_shadows(batch) ? BATCH_CASTS_SHADOWS : 0;
    flags |= shows_faces ? BATCH_SHOWS_FACES : 0;
    flags |= shows_faces && !material_cuts_out(material) ? BATCH_IS_SOLID : 0;
    flags |= is_bounded ? BATCH_IS_BOUNDED : 0;
    return flags;
}

static uint32_t error_row_count(const Mesh *mesh)
{
    return (mesh->level_count - 1 + ERRORS_IN_ROW - 1) / ERRORS_IN_ROW;
}

/* The errors of its look, and then those of its shape. */
static void add_errors(BatchTables *tables, const Mesh *mesh)
{
    const uint32_t end = 1 + error_row_count(mesh) * ERRORS_IN_ROW;
    for (uint32_t i = 1; i < end; i++) {
        ARRAY_PUSH(tables->level_errors,
                   i < mesh->level_count ? mesh->levels[i].error.look : INFINITY);
    }
    for (uint32_t i = 1; i < end; i++) {
        ARRAY_PUSH(tables->level_errors,
                   i < mesh->level_count ? mesh->levels[i].error.shape : INFINITY);
    }
}

static Box culling_box(const Batch *batch)
{
    const Mesh *mesh = batch->mesh;
    const float displacement = material_displacement(batch->material);
    if (!batch->binding) {
        return box_grow(mesh->bounds, displacement);
    }
    /* The GPU adds the box of each pose to a skinned mesh's. A level may bend a little past it. */
    const Box box = batch->binding->influence_rows > 0 ? (Box){0} : batch->mesh_box;
    return box_grow(box, displacement + mesh->levels[mesh->level_count - 1].error.shape);
}

static void add_batches(BatchTables *tables, const Stage *stage)
{
    uint32_t first_error_row = 0;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        if (i == 0 || batch[-1].mesh != batch->mesh) {
            first_error_row = (uint32_t)tables->level_errors.count / ERRORS_IN_ROW;
            add_errors(tables, batch->mesh);
        }
        const uint32_t error_rows = error_row_count(batch->mesh);
        const bool shadow_shows_texture = material_cuts_out(batch->material);
        const Box box = culling_box(batch);
        const struct BatchRow row = {
            .box_center = box_sphere(box).center,
            .material = batch->material->index,
            .box_half = box_half_size(box),
            .flags = batch_flags(batch, stage->scene.file.render.wireframe),
            .picture_errors = first_error_row,
            .shadow_errors = first_error_row + (shadow_shows_texture ? 0 : error_rows),
            .error_rows = error_rows};
        ARRAY_PUSH(tables->batches, row);
    }
}

static void add_commands(BatchTables *tables, const Stage *stage)
{
    for (size_t i = 0; i < stage->commands.count; i++) {
        const DrawCommand *command = &stage->commands.items[i];
        const Batch *batch = command->batch;
        const MeshLevel *level = &batch->mesh->levels[command->level];
        const struct CommandRow row = {.has_faces = mesh_has_faces(batch->mesh),
                                       .index_count = level->index_count,
                                       .first_index =
                                           batch->pooled.first_index + level->first_index,
                                       .first_vertex = batch->pooled.first_vertex,
                                       .level = command->level,
                                       .first_instance = batch->first_instance,
                                       .instance_count = command->instance_count};
        ARRAY_PUSH(tables->commands, row);
    }
}

static bool any_group_mixes_materials(const Stage *stage)
{
    for (size_t i = 0; i < stage->groups.count; i++) {
        if (stage->groups.items[i].mixes_materials) {
            return true;
        }
    }
    return false;
}

BatchTables batch_tables_make(const Stage *stage, const struct MaterialConstants *materials)
{
    BatchTables tables = {0};
    add_batches(&tables, stage);
    add_commands(&tables, stage);
    const size_t row_count = any_group_mixes_materials(stage) ? stage->materials.count : 0;
    for (size_t i = 0; i < row_count; i++) {
        ARRAY_PUSH(tables.materials, materials[i].row);
    }
    return tables;
}

void batch_tables_release(BatchTables *tables)
{
    free(tables->batches.items);
    free(tables->level_errors.items);
    free(tables->commands.items);
    free(tables->materials.items);
}
