/* A field that shows a thing's name, and renames it when another has been typed. */
#ifndef VIEWER_PANELS_NAME_FIELD_H
#define VIEWER_PANELS_NAME_FIELD_H

#include "viewer/panels/requests.h"

enum {
    NAME_BYTES = 512
}; /* A longer name is shown cut short, and stays unless it is typed over. */

typedef struct NameDesc {
    const char *widget_name;
    const char *path;
    const char *name; /* Null if it has none. */
    const char *hint; /* Shows while it is empty. */
    FontStyle style;
} NameDesc;

/* Zeroed is at rest. Several fields may share one, since only one can be typed in. */
typedef struct NameTyping {
    Text path; /* Of what is being renamed; empty while nothing is. */
    char text[NAME_BYTES];
} NameTyping;

void name_field_draw(NameTyping *typing, const PanelContext *context, ScreenRect rect,
                     const NameDesc *desc);
void name_typing_release(NameTyping *typing);

#endif
