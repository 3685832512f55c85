/* The weighted sum of a point's squared distances from some planes (Garland and Heckbert, "Surface
 * Simplification Using Quadric Error Metrics", 1997). It is for points within about 1 of the
 * origin.
 */
#ifndef ASSET_QUADRIC_H
#define ASSET_QUADRIC_H

#include "base/geometry.h"

/* At a point p, the sum is p.Ap + 2 b.p + c. Zeroed has no planes. */
typedef struct Quadric {
    double a[3][3], b[3], c;
    double weight; /* Of all its planes. */
} Quadric;

void quadric_add_plane(Quadric *quadric, Vec3 unit_normal, Vec3 on_plane, float weight);
void quadric_add(Quadric *quadric, const Quadric *other);
float quadric_mean_at(const Quadric *quadric, Vec3 point); /* Of the squared distances. */
/* Where the sum is least. Along a direction that makes little difference, it stays by `near_to`. */
Vec3 quadric_best_point(const Quadric *quadric, Vec3 near_to);

#endif
