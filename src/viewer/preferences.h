/* How the user left the window's panels, which is kept from one run to the next. */
#ifndef VIEWER_PREFERENCES_H
#define VIEWER_PREFERENCES_H

#include "format/fields.h"

typedef enum DrawerTab { TAB_CHANGES, TAB_PROBLEMS, TAB_PIXEL, TAB_KEYS, TAB_COUNT } DrawerTab;

/* Sizes are in points. */
typedef struct Preferences {
    Record record;
    bool shows_panels, shows_drawer;
    uint32_t tab;
    float tree_width, properties_width, drawer_height;
} Preferences;

Preferences preferences_of_first_run(void);

/* Neither can fail: what is missing or damaged is as in a first run, and nothing of the user's work
 * is lost if the file cannot be written. */
Preferences preferences_read(void);
void preferences_write(const Preferences *preferences);

bool preferences_are_equal(const Preferences *a, const Preferences *b);

#endif
