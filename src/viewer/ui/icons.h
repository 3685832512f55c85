/* The panels' icons. They are drawn from lines, so they are sharp at any scale. */
#ifndef VIEWER_UI_ICONS_H
#define VIEWER_UI_ICONS_H

#include "viewer/screen.h"

typedef enum Icon {
    ICON_NONE,
    /* Things. */
    ICON_CUBE,
    ICON_SPHERE,
    ICON_CYLINDER,
    ICON_CONE,
    ICON_PLANE,
    ICON_QUAD,
    ICON_TORUS,
    ICON_CAPSULE,
    ICON_MODEL,
    ICON_PART,
    ICON_GROUP,
    ICON_SUN,
    ICON_BULB,
    ICON_SPOT,
    ICON_PANEL,
    ICON_CAMERA,
    ICON_MATERIAL,
    ICON_WORLD,
    ICON_SLIDERS,
    ICON_GRID,
    ICON_FILE,
    ICON_FOLDER,
    ICON_IMAGE,
    /* Controls. */
    ICON_FOLDED,
    ICON_UNFOLDED,
    ICON_UP,
    ICON_EYE,
    ICON_CLOSED_EYE,
    ICON_SEARCH,
    ICON_PLUS,
    ICON_CROSS,
    ICON_TICK,
    ICON_RESET,
    ICON_LINK,
    ICON_KEY,
    ICON_FILLED_KEY,
    ICON_MOVE,
    ICON_ROTATE,
    ICON_SCALE,
    ICON_FRAME,
    ICON_FLIP,
    ICON_TRACE,
    ICON_START,
    ICON_BACK,
    ICON_FORWARD,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_LOOP,
    ICON_COUNT
} Icon;

/* `side` is in pixels. */
void icon_draw(Icon icon, ScreenPoint center, float side, uint32_t color);

#endif
