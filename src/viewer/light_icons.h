/* Where each light's icon stands in the scene, and which one the mouse is on. */
#ifndef VIEWER_LIGHT_ICONS_H
#define VIEWER_LIGHT_ICONS_H

#include "viewer/canvas.h"

/* It has only a direction, so its icon circles what the camera looks at, on the side that the light
 * comes from. */
bool light_is_placeless(const Light *light);
LightPose light_icon_pose(const Canvas *canvas, const Light *light);

/* The first light there that the text writes, or null. */
const Light *light_icon_at(const Canvas *canvas, ScreenPoint mouse);

#endif
