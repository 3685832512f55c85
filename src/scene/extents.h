/* What holds for all the copies of a placement, at all times. */
#ifndef SCENE_EXTENTS_H
#define SCENE_EXTENTS_H

#include "scene/scene.h"

/* Where the copies' positions may lie, in the parent's space. */
Box extent_of_positions(const Placement *placement);

/* The least distance between two copies that is certain, or 0. */
float extent_separation(const Placement *placement);

Vec3 extent_largest_scale(const Placement *placement); /* Each axis's, without sign. */

/* Where a box in the entity's space can be in the world. No point of what it holds is farther than
 * `reach` from the entity's origin. */
Box extent_sweep(const Placement *placement, Box box, float reach);

bool scales_change_sign(Box scales);         /* On any axis, within this range. */
bool track_changes_sign(const Track *scale); /* Accepts null. */

/* A keyed scale, its own or a parent's, mirrors it at some times and not at others. */
bool extent_may_flip(const Placement *placement);

#endif
