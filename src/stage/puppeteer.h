/* Makes a Puppet of a model, as one entity's clips and parts ask. Private to this folder. */
#ifndef STAGE_PUPPETEER_H
#define STAGE_PUPPETEER_H

#include "stage/staging.h"

typedef struct Puppeteer {
    Staging *staging;
    const Model *model;
    const Placement *placement;
    const PartState *parts;
    Puppet *puppet;            /* Null if nothing moves the model. The stage owns it. */
    struct NodeCurves *curves; /* For each node. */
    Mat4 *model_from_nodes;    /* Likewise, as the parts leave it at rest. */
    Arena arena;
    Map known; /* The first outputs of skins and of nodes' weights. */
} Puppeteer;

/* The curves of each clip for one node. */
typedef struct NodeCurves {
    const Curve *of_path[CLIPS_AT_ONCE][PATH_WEIGHTS + 1];
} NodeCurves;

/* Finds the clips and makes the links. Release it even if it has no puppet. */
Puppeteer puppeteer_begin(Staging *staging, const Model *model, const Placement *placement,
                          const PartState *parts);
void puppeteer_release(Puppeteer *puppeteer);

/* The rest need a puppet. */

/* Adds an output for what lies in a node that moves, and returns it. */
uint32_t puppeteer_add_bone(Puppeteer *puppeteer, uint32_t node, Mat4 node_from_bone);

/* For one of the node's meshes. Null if it keeps its shape at all times. */
const Bend *puppeteer_bend(Puppeteer *puppeteer, uint32_t node, const ModelMesh *slot);

/* For a placement that is drawn. Null after an error. */
const Actor *staging_add_actor(Staging *staging, const Placement *placement, const Puppet *puppet);

#endif
