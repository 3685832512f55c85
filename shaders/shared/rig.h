/* What the vertex stage knows of a mesh that bends, and where it finds the pose. */
#ifndef DIORAMA_SHARED_RIG_H
#define DIORAMA_SHARED_RIG_H

#include "shared/prelude.h"

/* A mesh's rig is rows of four words. A vertex has some rows of influences, and if the mesh has
 * morph targets, a row with the first of its offsets and their count. The offsets come last.
 *
 * An influence has its joint above these bits, and its weight in them. The heaviest is first. */
#define INFLUENCE_WEIGHT_BITS 16
#define INFLUENCE_WEIGHT_MASK 0xffff
#define INFLUENCES_IN_ROW 4

/* What a weight of 1 for this target adds to a vertex. */
struct MorphOffset {
    float3 position;
    uint target;
    float3 normal;
    uint unused;
    float3 tangent;
    uint unused_too;
};
#define MORPH_OFFSET_ROWS 3

#define NO_SLOT 0xffffffffU

/* Faces wind the other way in a mirror. So what is mirrored only at times is in two batches, as
 * two parts, and each shows while it has its own side. */
#define SIDE_EITHER 0
#define SIDE_PLAIN 1
#define SIDE_MIRRORED 2

/* One for each of the stage's parts. Its slots are among the poses, or for `box` among the boxes,
 * and any may be NO_SLOT. They are the first entity's, and each next one's are a stride on. */
struct PosedPart {
    uint first_entity;
    uint stride;
    uint bone; /* It carries the whole mesh. */
    uint side;
    uint first_joint;
    uint first_weight;
    uint first_rig_row;
    uint influence_rows;
    uint box; /* Of a skinned mesh. */
    uint box_stride;
    uint2 unused;
};
#define POSED_PART_ROWS 3

/* A skinned mesh's box, in its model's space, is a row for its centre and one for half its size. */
#define POSED_BOX_ROWS 2

#endif
