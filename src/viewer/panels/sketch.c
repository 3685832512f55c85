#include "viewer/panels/sketch.h"

#include "viewer/ui/theme.h"
#include "viewer/ui/ui.h"

#define RIM_WIDTH 1.5F
enum { CIRCLE_SEGMENTS = 48 };

Circle circle_about(Vec3 center, Vec3 normal, float radius)
{
    View axes;
    view_aim(&axes, normal, VEC3(0, 1, 0));
    return (Circle){.center = center, .right = axes.right, .up = axes.up, .radius = radius};
}

Vec3 circle_point(const Circle *circle, float turns)
{
    const float angle = 2 * GLM_PIf * turns;
    const Vec3 across = vec3_along(circle->center, circle->right, circle->radius * cosf(angle));
    return vec3_along(across, circle->up, circle->radius * sinf(angle));
}

void sketch_line(Pen pen, Vec3 from, Vec3 to)
{
    ScreenPoint ends[2];
    if (canvas_project_line(pen.canvas, from, to, &ends[0], &ends[1])) {
        ui_polyline(ends, COUNT_OF(ends), pen.color, pen.width * pen.canvas->pixels_per_point,
                    false);
    }
}

void sketch_loop(Pen pen, const Vec3 *corners, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sketch_line(pen, corners[i], corners[(i + 1) % count]);
    }
}

void sketch_circle(Pen pen, const Circle *circle)
{
    Vec3 points[CIRCLE_SEGMENTS];
    for (size_t i = 0; i < CIRCLE_SEGMENTS; i++) {
        points[i] = circle_point(circle, (float)i / CIRCLE_SEGMENTS);
    }
    sketch_loop(pen, points, CIRCLE_SEGMENTS);
}

void sketch_disc(Pen pen, Vec3 center, float radius)
{
    if (canvas_is_in_front(pen.canvas, center)) {
        const ScreenPoint at = canvas_project(pen.canvas, center);
        ui_disc(at, (radius + RIM_WIDTH) * pen.canvas->pixels_per_point, COLOR_OVER_PICTURE);
        ui_disc(at, radius * pen.canvas->pixels_per_point, pen.color);
    }
}
