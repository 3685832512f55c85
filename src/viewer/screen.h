/* Places in the window, in pixels from its top left corner. */
#ifndef VIEWER_SCREEN_H
#define VIEWER_SCREEN_H

#include <stdbool.h>
#include <stdint.h>

typedef struct ScreenPoint {
    float x, y;
} ScreenPoint;

typedef struct ScreenRect {
    float left, top, right, bottom;
} ScreenRect;

typedef struct ScreenSize {
    uint32_t width, height;
    float pixels_per_point;
} ScreenSize;

#ifdef __cplusplus
extern "C" {
#endif

float rect_width(ScreenRect rect);
float rect_height(ScreenRect rect);
ScreenPoint rect_center(ScreenRect rect);
bool rect_holds(ScreenRect rect, ScreenPoint point);
ScreenRect rect_inset(ScreenRect rect, float across, float down); /* From each of the sides. */

/* Each takes a strip from that side of `rect`, or as much as there is, and returns the strip. */
ScreenRect rect_cut_left(ScreenRect *rect, float width);
ScreenRect rect_cut_right(ScreenRect *rect, float width);
ScreenRect rect_cut_top(ScreenRect *rect, float height);
ScreenRect rect_cut_bottom(ScreenRect *rect, float height);

#ifdef __cplusplus
}
#endif

#endif
