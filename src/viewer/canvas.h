/* Goes between the scene and the window, for what is drawn over the picture and clicked on. */
#ifndef VIEWER_CANVAS_H
#define VIEWER_CANVAS_H

#include "viewer/screen.h"
#include "viewer/viewpoint.h"

/* Good for one event or one frame. */
typedef struct Canvas {
    const Stage *stage;
    const Scene *scene; /* That stage's. */
    Moment moment;
    View view;
    Vec3 camera_target;
    const char *camera_name; /* The viewpoint's. */
    ScreenRect area;         /* The picture's, in the window. */
    float pixels_per_point;
} Canvas;

typedef struct Ray {
    Vec3 start, direction; /* The direction may have any length. */
} Ray;

enum { GRIP_RADIUS_POINTS = 9 }; /* How near the mouse has to be to take hold of something. */

Canvas canvas_make(const Stage *stage, const Viewpoint *viewpoint, ScreenRect area,
                   float pixels_per_point);

bool canvas_is_in_front(const Canvas *canvas, Vec3 point);
/* It means nothing for a point that is not in front. */
ScreenPoint canvas_project(const Canvas *canvas, Vec3 point);
/* Cuts off the part that is not well in front. Returns false if nothing is left. */
bool canvas_project_line(const Canvas *canvas, Vec3 from, Vec3 to, ScreenPoint *start,
                         ScreenPoint *end);
Ray canvas_ray(const Canvas *canvas, ScreenPoint through);

Vec3 canvas_sight_line(const Canvas *canvas, Vec3 point); /* From the eye, and of unit length. */

/* Where the ray through a pixel meets a plane. It is not finite if that is behind the eye. */
Vec3 canvas_point_in_plane(const Canvas *canvas, ScreenPoint through, Vec3 point, Vec3 normal);

/* What places snap to at `at`: 1 or 5 times a power of ten, and at least 10 points long. */
float canvas_snap_step(const Canvas *canvas, Vec3 at);

/* The length in the world that looks `points` long at `at`. */
float canvas_world_length(const Canvas *canvas, Vec3 at, float points);
/* How far from `mouse` a point shows, in points; infinity if it is not in front. */
float canvas_points_between(const Canvas *canvas, Vec3 point, ScreenPoint mouse);

#endif
