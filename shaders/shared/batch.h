/* What the GPU knows of each batch, so that it can cull and draw many at once.
 * src/frame/batch_tables.c fills these in. */
#ifndef DIORAMA_SHARED_BATCH_H
#define DIORAMA_SHARED_BATCH_H

#include "shared/prelude.h"

#define BATCH_CASTS_SHADOWS 1
#define BATCH_SHOWS_FACES 2 /* Not lines or points, which spill past its box by some pixels. */
#define BATCH_IS_SOLID 4    /* Its faces have no holes. */
#define BATCH_IS_BOUNDED 8  /* It is drawn within its box, but for that spill. */

#define ERRORS_IN_ROW 4

struct BatchRow {
    float3 box_center; /* Of its mesh. */
    uint material;
    float3 box_half;
    uint flags;
    /* Where its levels' errors start in their table, for the picture and for shadows. They are
     * those from level 1 on, and infinity fills up the last row. */
    uint picture_errors;
    uint shadow_errors;
    uint error_rows;
    uint unused;
};
#define BATCH_ROWS 3

/* One level of one mesh, and the stage's instances that may be drawn with it. */
struct CommandRow {
    uint index_count;
    uint first_index;
    uint first_vertex;
    uint level;
    uint first_instance;
    uint instance_count;
    uint has_faces;
    uint unused;
};
#define COMMAND_ROWS 2

#define DRAW_ARGUMENT_WORDS 5 /* Of D3D12_DRAW_INDEXED_ARGUMENTS. */

#endif
