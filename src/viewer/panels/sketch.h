/* Draws lines of the world over the picture. Widths and sizes are in points. */
#ifndef VIEWER_PANELS_SKETCH_H
#define VIEWER_PANELS_SKETCH_H

#include "viewer/canvas.h"

typedef struct Pen {
    const Canvas *canvas;
    uint32_t color;
    float width;
} Pen;

typedef struct Circle {
    Vec3 center, right, up;
    float radius;
} Circle;

Circle circle_about(Vec3 center, Vec3 normal, float radius);
Vec3 circle_point(const Circle *circle, float turns);

void sketch_line(Pen pen, Vec3 from, Vec3 to);
void sketch_loop(Pen pen, const Vec3 *corners, size_t count);
void sketch_circle(Pen pen, const Circle *circle);
void sketch_disc(Pen pen, Vec3 center, float radius); /* With a dark rim, to show on any picture. */

#endif
