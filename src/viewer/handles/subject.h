/* A selected thing as a handle sees it: where it is in the world, and which of its values say so.
 * Entities, parts, lights and cameras all come down to this. */
#ifndef VIEWER_HANDLES_SUBJECT_H
#define VIEWER_HANDLES_SUBJECT_H

#include "viewer/canvas.h"
#include "viewer/selection.h"

/* Which value turns it. */
typedef enum Aim { AIM_NONE, AIM_BY_ROTATION, AIM_BY_DIRECTION, AIM_BY_TARGET } Aim;

/* It points into no scene, so it lasts through the loads of a drag. */
typedef struct Subject {
    double clock;
    Mat4 world_from_parent; /* Its values are in that space. */
    Vec3 origin, axes[3];   /* In the world. The axes are of unit length; Z is where it aims. */

    /* Its values at the moment. */
    bool has_position, has_scale;
    Vec3 position, scale;
    Aim aim;
    Vec3 aim_value;

    /* A sun has no place, so moving its icon changes its direction: by this for each unit. Or 0. */
    float direction_per_move;

    bool is_light; /* The rest are a light's. */
    uint32_t light_type;
    float size[2], radius, range, outer_degrees;
    float inner_degrees; /* 0 unless it is given. */
} Subject;

/* Returns false if it has no place, or one that cannot be changed, as under a parent of scale 0. */
bool subject_of(const Canvas *canvas, const Chosen *chosen, Subject *out);

#endif
