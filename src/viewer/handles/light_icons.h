/* Where the icon of each light and camera stands in the scene, and which one the mouse is on. */
#ifndef VIEWER_LIGHT_ICONS_H
#define VIEWER_LIGHT_ICONS_H

#include "viewer/canvas.h"

/* It has only a direction, so its icon circles what the camera looks at, on the side that the light
 * comes from. */
bool light_is_placeless(const Light *light);
LightPose light_icon_pose(const Canvas *canvas, const Light *light);

/* The first light there that the text writes, or null. */
const Light *light_icon_at(const Canvas *canvas, ScreenPoint mouse);

/* One that is looked through has none, and nor has one that has no place of its own. */
bool camera_has_icon(const Canvas *canvas, const Camera *camera);

/* The scene's own, and then the named ones. Null past the last. */
const Camera *camera_at_index(const Scene *scene, size_t index);
const Camera *camera_icon_at(const Canvas *canvas, ScreenPoint mouse); /* Or null. */

#endif
