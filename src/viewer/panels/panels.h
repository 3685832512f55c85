/* Draws the panels of a frame. It gives each the parts of the controller that it reads, hands back
 * what the user asked of them, and collects the triangles for the renderer. */
#ifndef VIEWER_PANELS_PANELS_H
#define VIEWER_PANELS_PANELS_H

#include "viewer/controller.h"
#include "viewer/frame_meter.h"
#include "viewer/panels/diff_view.h"
#include "viewer/panels/form_panel.h"
#include "viewer/panels/menus.h"
#include "viewer/panels/tree.h"

typedef struct Panels {
    Trace trace;
    Typeset typeset;
    size_t told_of_lacking; /* How much of the fonts' list the user has been told of. */
    Thumbnails *thumbnails;

    MenuBar menu_bar;
    Tree tree;
    FormPanel form;
    DiffView diff;
    FilePicker files;    /* For the Add menu. */
    ActionKind file_use; /* What is done with the one that is chosen there. */

    Overlay overlay; /* Of the last frame. */
} Panels;

/* `wake` is called from another thread when they have something new to show. */
void panels_init(Panels *panels, Trace trace, UiClipboard clipboard, void (*wake)(void));
void panels_release(Panels *panels); /* Accepts a zeroed one. */

/* Call often. Returns whether they need drawing again, as when a thumbnail has been made. */
bool panels_have_news(Panels *panels);

/* `seconds` is since the last frame, and above 0. */
void panels_draw(Panels *panels, Controller *controller, const FrameMeter *meter, const UiInput *ui,
                 float seconds);

#endif
