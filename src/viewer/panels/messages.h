/* What the window has to say: in the status bar, or with no panels over the top of the picture.
 * They have no state. */
#ifndef VIEWER_PANELS_MESSAGES_H
#define VIEWER_PANELS_MESSAGES_H

#include "viewer/frame_meter.h"
#include "viewer/notices.h"
#include "viewer/panels/requests.h"

typedef struct MessageInputs {
    const Notices *notices;
    const FrameMeter *meter;
    const Scene *scene;      /* Or null. */
    const char *view_notice; /* That the picture is not the scene as it is being edited; or "". */
    bool is_playing;
    bool shows_help;
} MessageInputs;

void status_bar_draw(const PanelContext *context, ScreenRect rect, const MessageInputs *inputs);

/* It takes only the room that it needs, and none while there is nothing to say. */
void messages_draw_over_picture(const Kit *kit, ScreenRect picture, const MessageInputs *inputs);

/* Asks what to do with unsaved changes, in the middle of the window. */
void closing_question_draw(const PanelContext *context);

#endif
