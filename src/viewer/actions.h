/* What the user can ask of the viewer. Keys and panels name an action, and the controller acts. */
#ifndef VIEWER_ACTIONS_H
#define VIEWER_ACTIONS_H

#include <stdint.h>

/* Beside each is what it reads of the Action. */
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

    ACTION_TOGGLE_PANELS,
    ACTION_TOGGLE_DRAWER,
    ACTION_SHOW_TAB, /* choice: a DrawerTab. */
    ACTION_TOGGLE_HELP,
    ACTION_TOGGLE_PAUSE,

    /* The rest may be named only while the opened scene shows. */
    ACTION_DISMISS, /* The help, the question and the selection. */
    ACTION_SCREENSHOT,
    ACTION_KEEP_VIEW,
    ACTION_KEY_VIEW,
    ACTION_OPEN_IN_EDITOR, /* The selection. */
    ACTION_ASK,            /* choice: a Question, which the panels then put. */

    ACTION_MATCH_PIXEL,     /* With the selected light; or no longer. */
    ACTION_SET_PIXEL_COLOR, /* choice: 0xRRGGBB. */

    ACTION_SET_TOOL, /* choice: a Tool. */
    ACTION_TOGGLE_LOCAL_AXES,

    ACTION_SHOW_VIEW, /* choice: VIEW_COLOR, or another value of render.view. */
    ACTION_TOGGLE_WIREFRAME,
    ACTION_TOGGLE_TRACING,
    ACTION_TOGGLE_FLOOR_GRID,
    ACTION_TOGGLE_SOLO,   /* Of the selected light. */
    ACTION_TOGGLE_HIDDEN, /* path; or with none, the selection. */
    ACTION_SHOW_ALL,
    ACTION_FLIP_TO_SAVED, /* Or back. */
    ACTION_FLIP_TO_OTHER_SCENE,

    ACTION_SET_TIME, /* time. */
    ACTION_STEP_BACK,
    ACTION_STEP_FORWARD,
    ACTION_TOGGLE_LOOP,
    ACTION_NEXT_CONTROL,
    ACTION_FRAME_SELECTION,
    ACTION_RESET_CAMERA,
    ACTION_LOOK_THROUGH, /* text: a camera's name; null for the scene's own. */
    ACTION_NEXT_CAMERA,
    ACTION_TOGGLE_FRAME_GUIDE,

    /* These are building/proposal.h's. */
    ACTION_ADD_SHAPE, /* choice: a MeshForm. */
    ACTION_ADD_LIGHT, /* choice: its type. */
    ACTION_ADD_CAMERA,
    ACTION_ADD_GROUP,
    ACTION_ADD_MATERIAL, /* For what is selected, if that can wear one. */
    ACTION_ADD_GRADIENT_SKY,
    ACTION_USE_FILE, /* text: a model's, an image's or a sky's path. */
    ACTION_USE_SKY,  /* text: likewise. */
    ACTION_DUPLICATE,
    ACTION_DELETE,
    ACTION_RENAME,   /* path, and text: the new name. */
    ACTION_REPARENT, /* path: of the selection's new parent; null for none. */
    ACTION_GROUP,    /* Puts the selection in a new one. */
} ActionKind;

/* What only a panel can ask the user. */
typedef enum Question {
    QUESTION_NONE,
    QUESTION_NAME,
    QUESTION_SEARCH,
    QUESTION_WHAT_TO_ADD,
    QUESTION_WHICH_MODEL,
    QUESTION_WHICH_SKY,
} Question;

/* Zeroed is none. Its texts are borrowed. */
typedef struct Action {
    ActionKind kind;
    uint32_t choice;
    double time;
    const char *path, *text;
} Action;

#endif
