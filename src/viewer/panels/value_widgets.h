/* The widget that suits each kind of value in a form. */
#ifndef VIEWER_PANELS_VALUE_WIDGETS_H
#define VIEWER_PANELS_VALUE_WIDGETS_H

#include "viewer/forms/row.h"
#include "viewer/ui/widgets.h"

typedef struct ValueContext {
    const Kit *kit;
    float view_size; /* The distance from the camera to its target. */
    bool raw;        /* The scene's. */
} ValueContext;

uint32_t value_widget_count(const Row *row); /* How many fields stand side by side. */

/* For any row of a value but a word, which has a list. Returns whether the user changed it. */
bool value_widget_draw(const ValueContext *context, ScreenRect rect, Row *row);

/* A field for hex, and a swatch. The colour is as the screen shows it, from 0 to 1. */
bool color_widget_draw(const Kit *kit, ScreenRect rect, const char *name, Vec3 *color);
uint32_t color_widget_pack(Vec3 color); /* As 0xRRGGBB. */

#endif
