/* What each key does. The keys that walk and fly are held, not pressed: see viewpoint_advance. */
#ifndef VIEWER_KEYS_H
#define VIEWER_KEYS_H

#include "viewer/actions.h"

#include <stdbool.h>

/* A key that types an ASCII character is that character, in lower case. These are the others. */
enum {
    KEY_OTHER = 0,
    KEY_TAB = '\t',
    KEY_ESCAPE = 0x1b,
    KEY_FIRST_SPECIAL = 0x80, /* Past ASCII. */
    KEY_F1 = KEY_FIRST_SPECIAL,
    KEY_F12,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
};

typedef struct KeyPress {
    int key;
    bool ctrl, shift;
} KeyPress;

typedef struct KeyContext {
    bool is_typing; /* A text field takes the keys, apart from those with Ctrl. */
    bool has_scene; /* The opened scene shows. */
} KeyContext;

Action key_action(KeyPress press, KeyContext context);
extern const char keys_help[]; /* A table, for a font of one width. */

#endif
