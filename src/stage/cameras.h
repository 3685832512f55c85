/* Makes a stage's cameras concrete: places them, and fits their planes to the scene. */
#ifndef STAGE_CAMERAS_H
#define STAGE_CAMERAS_H

#include "stage/stage.h"
#include "stage/view.h"

/* Gives the camera a position, a target and an up vector. One with no position frames `bounds`. */
Camera camera_settle(const Camera *camera, Box bounds, float aspect);

/* Puts a settled camera that follows at its distance from the player, looking the way it did. */
void camera_follow(Camera *camera, const Scene *scene, const Moment *moment);

Box stage_bounds(const Stage *stage, const Moment *moment); /* With the player where it is now. */

View view_make(const Stage *stage, const Camera *camera, uint32_t width, uint32_t height,
               const Moment *moment);

#endif
