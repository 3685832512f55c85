/* How a stage's batches are drawn: which share buffers, which share a draw call, and which are
 * culled together. Plain data. Each group and each section is a stretch of the drawing order. */
#ifndef STAGE_GROUPS_H
#define STAGE_GROUPS_H

#include "stage/batch.h"

/* Meshes that lie one after another in one buffer, with all their indices first. */
typedef struct MeshPool {
    uint64_t key; /* Equal for equal contents. */
    ARRAY(const Mesh *) meshes;
    uint64_t index_count, vertex_count;
} MeshPool;

/* Groups of one queue whose instances are chosen in the same way. */
typedef struct Section {
    /* The GPU picks its instances and their levels. If not, each group is one batch, drawn whole.
     */
    bool is_picked;
    bool is_disjoint;          /* It is one batch, of which no two instances can touch. */
    uint32_t placing_features; /* Of all its batches. */
    uint32_t first_instance, instance_count;
    uint32_t first_command, command_count;
    uint32_t index;       /* Among the stage's. */
    uint32_t level_count; /* The most that any of its meshes has. */
    uint64_t triangle_count;
    uint64_t likely_triangle_count; /* The same, but for what levels of detail usually save. */
} Section;

/* Batches that one call draws, since they have the same pipeline, textures and pool. */
typedef struct Group {
    const Batch *batches;
    uint32_t batch_count, instance_count;
    uint32_t section;
    uint32_t first_command, command_count; /* Only in a section that is picked. */
    bool mixes_materials;                  /* Each instance then reads its own material's row. */

    /* Each holds those batches at all times. Empty if there are none. */
    Box bounds, caster_bounds, moving_caster_bounds;
    bool unbounded; /* Some may be drawn outside those. */
} Group;

/* One level of one mesh, for all the batches in a row that have that mesh. */
typedef struct DrawCommand {
    const Batch *batch; /* The first of them. */
    uint32_t level, instance_count;
} DrawCommand;

#endif
