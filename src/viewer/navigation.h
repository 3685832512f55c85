/* The geometry of moving a camera and the player. Every camera here is a settled one. */
#ifndef VIEWER_NAVIGATION_H
#define VIEWER_NAVIGATION_H

#include "stage/cameras.h"

/* `right` and `down` are the mouse's movement, in the unit of `picture_height`. A flying camera
 * turns where it stands, and any other about its target. A pan keeps the target under the mouse. */
void camera_turn(Camera *camera, float right, float down);
void camera_pan(Camera *camera, float right, float down, float picture_height);
void camera_zoom(Camera *camera, float wheel_clicks); /* Above 0 is closer. */

/* Keeps its direction, and fits the sphere to the picture's height. */
void camera_frame(Camera *camera, Sphere sphere);

/* `keys` is right, up and forward, each from -1 to 1. */
void camera_fly(Camera *camera, Vec3 keys, float seconds);
/* Turns the player toward the keys' direction as the camera sees it, and moves it forward. */
void player_walk(Moment *moment, const Player *player, float start_yaw_degrees,
                 const Camera *camera, Vec3 keys, float seconds);

/* Blends toward its "walk" clip while it walks, and back when it stops. */
void player_blend_clips(Moment *moment, Vec3 keys, float seconds);

#endif
