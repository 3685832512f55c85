#include "viewer/screen.h"

#include <math.h>

float rect_width(ScreenRect rect)
{
    return rect.right - rect.left;
}

float rect_height(ScreenRect rect)
{
    return rect.bottom - rect.top;
}

ScreenPoint rect_center(ScreenRect rect)
{
    return (ScreenPoint){.x = (rect.left + rect.right) / 2, .y = (rect.top + rect.bottom) / 2};
}

bool rect_holds(ScreenRect rect, ScreenPoint point)
{
    return point.x >= rect.left && point.x < rect.right && point.y >= rect.top &&
           point.y < rect.bottom;
}

ScreenRect rect_inset(ScreenRect rect, float across, float down)
{
    rect_cut_left(&rect, across);
    rect_cut_right(&rect, across);
    rect_cut_top(&rect, down);
    rect_cut_bottom(&rect, down);
    return rect;
}

ScreenRect rect_cut_left(ScreenRect *rect, float width)
{
    ScreenRect strip = *rect;
    strip.right = fminf(rect->left + width, rect->right);
    rect->left = strip.right;
    return strip;
}

ScreenRect rect_cut_right(ScreenRect *rect, float width)
{
    ScreenRect strip = *rect;
    strip.left = fmaxf(rect->right - width, rect->left);
    rect->right = strip.left;
    return strip;
}

ScreenRect rect_cut_top(ScreenRect *rect, float height)
{
    ScreenRect strip = *rect;
    strip.bottom = fminf(rect->top + height, rect->bottom);
    rect->top = strip.bottom;
    return strip;
}

ScreenRect rect_cut_bottom(ScreenRect *rect, float height)
{
    ScreenRect strip = *rect;
    strip.top = fmaxf(rect->bottom - height, rect->top);
    rect->bottom = strip.top;
    return strip;
}
