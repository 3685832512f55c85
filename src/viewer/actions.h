/* What the user can ask of the viewer. Keys and panels name an action, and the controller acts. */
#ifndef VIEWER_ACTIONS_H
#define VIEWER_ACTIONS_H

#include <stdint.h>

typedef enum ActionKind {
    ACTION_NONE,

    ACTION_SAVE,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_REVERT,
    ACTION_TOGGLE_AT_SOURCE,

    ACTION_NEXT_SCENE,
    ACTION_PREVIOUS_SCENE,
    ACTION_CLOSE, /* Asks first, if there are unsaved changes. The next three are the answers. */
    ACTION_SAVE_AND_CLOSE,
    ACTION_DISCARD_AND_CLOSE,
    ACTION_STAY_OPEN,

    ACTION_TOGGLE_INSPECTOR,
    ACTION_TOGGLE_HELP,
    ACTION_TOGGLE_PAUSE,

    /* The rest may be named only while the opened scene shows. */
    ACTION_DISMISS, /* The help, the question and the selection. */
    ACTION_SCREENSHOT,
    ACTION_KEEP_VIEW,
    ACTION_KEY_VIEW,
    ACTION_OPEN_IN_EDITOR, /* The selection. */

    ACTION_SHOW_VIEW,
    ACTION_TOGGLE_WIREFRAME,
    ACTION_TOGGLE_TRACING,
    ACTION_TOGGLE_SOLO,   /* Of the selected light. */
    ACTION_TOGGLE_HIDDEN, /* Of the selected entity or file. */
    ACTION_SHOW_ALL,

    ACTION_SET_TIME,
    ACTION_STEP_BACK,
    ACTION_STEP_FORWARD,
    ACTION_TOGGLE_LOOP,
    ACTION_NEXT_CONTROL,
    ACTION_FRAME_SELECTION,
    ACTION_RESET_CAMERA,
} ActionKind;

/* Zeroed is none. */
typedef struct Action {
    ActionKind kind;
    uint32_t view; /* For ACTION_SHOW_VIEW: VIEW_COLOR, or another value of render.view. */
    double time;   /* For ACTION_SET_TIME. */
} Action;

#endif
