/* Every command that the user can give, with its menu and its key. The menu bar, the help and the
 * keyboard all read this one table. The keys that walk and fly are held, not pressed: see
 * viewpoint_advance. */
#ifndef VIEWER_KEYS_H
#define VIEWER_KEYS_H

#include "base/text.h"
#include "viewer/actions.h"

/* A key that types an ASCII character is that character, in lower case. These are the others. */
enum {
    KEY_OTHER = 0,
    KEY_TAB = '\t',
    KEY_ESCAPE = 0x1b,
    KEY_DELETE = 0x7f,
    KEY_FIRST_SPECIAL = 0x80, /* Past ASCII. */
    KEY_F1 = KEY_FIRST_SPECIAL,
    KEY_F2,
    KEY_F12,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
};

typedef struct KeyPress {
    int key;
    bool ctrl, shift;
} KeyPress;

typedef enum Menu {
    MENU_NONE, /* For a second key of a command. */
    MENU_FILE,
    MENU_EDIT,
    MENU_ADD,
    MENU_VIEW,
    MENU_SHADING,
    MENU_TIME,
    MENU_WINDOW,
    MENU_COUNT
} Menu;

/* What a command cannot do without. Each takes in those before it. */
typedef enum Need {
    NEEDS_NOTHING,
    NEEDS_SCENE,
    NEEDS_SELECTION,
    NEEDS_OWN_THING, /* One that the user can rename. */
} Need;

typedef struct Command {
    Menu menu;
    const char *label;
    Action action;
    KeyPress key; /* KEY_OTHER for none. Shift makes no difference unless it is set. */
    Need need;
    bool works_while_typing;
    bool starts_group; /* A line parts it from those above. */
    const char *help;  /* May be null. */
} Command;

enum { MAX_COMMANDS = 96 };

extern const Command commands[];
extern const size_t command_count;
extern const char *const menu_titles[MENU_COUNT];

const Command *command_for(Action action);  /* By its kind and its choice. There has to be one. */
void key_add_name(Text *out, KeyPress key); /* Such as "Ctrl+S"; nothing for none. */

typedef struct KeyContext {
    bool is_typing; /* A text field or a menu takes the keys. */
    bool has_scene; /* The opened scene shows. */
} KeyContext;

Action key_action(KeyPress press, KeyContext context);

/* What the mouse and the held keys do, for the help. */
typedef struct Gesture {
    const char *input, *effect;
} Gesture;

extern const Gesture gestures[];
extern const size_t gesture_count;

#endif
