/* What the user asked of the panels in one frame. The controller is told once they have all been
 * drawn, so none of them sees the scene change under it. */
#ifndef VIEWER_PANELS_REQUESTS_H
#define VIEWER_PANELS_REQUESTS_H

#include "viewer/assignments.h"
#include "viewer/keys.h"
#include "viewer/ui/widgets.h"

/* Zeroed is none. */
typedef struct Requests {
    Arena arena;
    ARRAY(Action) actions;
    Assignments assignments;
} Requests;

void requests_add(Requests *requests, Action action); /* Copies its texts. */
void requests_release(Requests *requests);

/* For each of keys.h's commands. */
typedef struct CommandStates {
    bool is_allowed[MAX_COMMANDS], is_on[MAX_COMMANDS];
} CommandStates;

/* What every panel is given. */
typedef struct PanelContext {
    const Kit *kit;
    const CommandStates *commands;
    Requests *requests;
} PanelContext;

/* A button that gives a command, with that one's state, key and help. `look` has its icon or its
 * label. It takes its room from the left of `row`, or from the right. */
void command_button(const PanelContext *context, ScreenRect *row, Align side, Action action,
                    Button look);

#endif
