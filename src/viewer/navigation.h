/* Moves the camera and the player in answer to input. It knows nothing of windows. */
#ifndef VIEWER_NAVIGATION_H
#define VIEWER_NAVIGATION_H

#include "frame/view.h"

/* All take a settled camera. Turns and pans are in pixels of mouse movement. */
void camera_turn(Camera *camera, float right, float down);
void camera_pan(Camera *camera, float right, float down, float picture_height);
void camera_zoom(Camera *camera, float clicks);
void camera_fly(Camera *camera, Vec3 keys,
                float seconds); /* Right, up and forward, from -1 to 1. */
void camera_look_at(Camera *camera, Vec3 target, float distance); /* Keeps its direction. */

/* Turns the player toward the keys' direction as the camera sees it, and moves it forward. */
void player_walk(Moment *moment, const Player *player, float start_yaw_degrees,
                 const Camera *camera, Vec3 keys, float seconds);

#endif
