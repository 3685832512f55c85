/* Drags the selection's handle, with no window. */
#ifndef TESTS_SUPPORT_DRAGS_H
#define TESTS_SUPPORT_DRAGS_H

#include "viewer/handles/drag.h"

/* The picture is 800 by 600, and its centre shows the origin. A unit is 150 pixels in the flat
 * camera; in the deep one too at the origin, which is 2 away with 90 degrees in view. */
#define FLAT "'camera': {'position': [0, 0, -10], 'projection': 'orthographic', 'height': 4}"
#define DEEP "'camera': {'position': [0, 0, -2], 'fov': 90}"
#define BOX "{'name': 'box', 'mesh': 'cube'}"
enum { UNIT = 150, CENTER_X = 400, CENTER_Y = 300 };

Canvas canvas_of(const Stage *stage);
ScreenPoint from_center(float right, float up);

typedef struct Stroke {
    const char *path, *also; /* What is selected. The second may be null. */
    ToolChoice tool;
    Snapping snapping;
    ScreenPoint from, to;
} Stroke;

/* `expected` has PATH=VALUE for each change, with spaces between. */
void assert_stroke(const Stage *stage, const Stroke *stroke, const char *expected);

#endif
