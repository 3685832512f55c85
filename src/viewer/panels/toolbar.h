/* The strip above the picture: the handle's tools, the camera, and ways of looking. */
#ifndef VIEWER_PANELS_TOOLBAR_H
#define VIEWER_PANELS_TOOLBAR_H

#include "stage/stage.h"
#include "viewer/handles/tool.h"
#include "viewer/panels/requests.h"

typedef struct ToolbarInputs {
    const Stage *stage;      /* Or null. */
    const char *camera_name; /* Null for the scene's own. */
    ToolChoice tool;
    const char *notice; /* That the picture is not the scene as it is being edited; or "". */
} ToolbarInputs;

void toolbar_draw(const PanelContext *context, ScreenRect rect, const ToolbarInputs *inputs);

#endif
