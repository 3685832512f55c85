/* Goes between the scene and the window, for what is drawn over the picture and clicked on.
 *
 * Places in the window are in pixels. Sizes are in points, which are as large on every display: a
 * dense one has more pixels to the point. */
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include "viewer/viewpoint.h"

/* In pixels from the top left corner. */
typedef struct ScreenPoint {
    float x, y;
} ScreenPoint;

typedef struct ScreenSize {
    uint32_t width, height; /* In pixels. */
    float pixels_per_point;
} ScreenSize;

/* Good for one event or one frame. */
typedef struct Canvas {
    const Stage *stage;
    const Scene *scene; /* That stage's. */
    Moment moment;
    View view;
    Vec3 camera_target;
    float pixels_per_point;
} Canvas;

typedef struct Ray {
    Vec3 start, direction; /* The direction may have any length. */
} Ray;

enum { GRIP_RADIUS_POINTS = 9 }; /* How near the mouse has to be to take hold of something. */

Canvas canvas_make(const Stage *stage, const Viewpoint *viewpoint, ScreenSize size);

bool canvas_is_in_front(const Canvas *canvas, Vec3 point);
/* It means nothing for a point that is not in front. */
ScreenPoint canvas_project(const Canvas *canvas, Vec3 point);
/* Cuts off the part that is not well in front. Returns false if nothing is left. */
bool canvas_project_line(const Canvas *canvas, Vec3 from, Vec3 to, ScreenPoint *start,
                         ScreenPoint *end);
Ray canvas_ray(const Canvas *canvas, ScreenPoint through);

/* The length in the world that looks `points` long at `at`. */
float canvas_world_length(const Canvas *canvas, Vec3 at, float points);
/* How far from `mouse` a point shows, in points; infinity if it is not in front. */
float canvas_points_between(const Canvas *canvas, Vec3 point, ScreenPoint mouse);

#endif
