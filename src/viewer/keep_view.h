/* Keep view: writes the camera that the user looks through into the scene. */
#ifndef VIEWER_KEEP_VIEW_H
#define VIEWER_KEEP_VIEW_H

#include "scene/scene.h"
#include "viewer/assignments.h"

/* Adds what makes a camera of the text give the picture of `shown`, which is settled. That camera
 * is the one of `name`; or the scene's own, if the name is null or that of a model's camera. */
void keep_view(const Scene *scene, const char *name, const Camera *shown, Assignments *out);

#endif
