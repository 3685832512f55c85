/* The panels that lie over the picture and hold text. They have no state. */
#ifndef VIEWER_PANELS_MESSAGES_H
#define VIEWER_PANELS_MESSAGES_H

#include "render/renderer.h"
#include "viewer/actions.h"
#include "viewer/filters.h"
#include "viewer/notices.h"
#include "viewer/panels/ui.h"
#include "viewer/trace.h"

typedef struct MessageInputs {
    const Notices *notices;
    const Filters *filters;
    TraceProgress traced;
    bool is_playing;
    bool shows_help;
    bool asks_about_closing;
    Trace trace;
} MessageInputs;

/* `area` is the part of the window that the inspector leaves. Neither shows while it is empty. */

/* At the top. Returns the user's answer to the question, in the frame that has one. */
Action messages_draw(const MessageInputs *inputs, UiRect area);
/* At the bottom: what made the pixel that was clicked on. */
void messages_draw_explanation(const Text *explanation, UiRect area);

#endif
