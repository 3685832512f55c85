#include "asset/quadric.h"

#include <string.h>

#define PULL 1e-3 /* Toward `near_to`, as a share of the planes' weight. */

void quadric_add_plane(Quadric *quadric, Vec3 unit_normal, Vec3 on_plane, float weight)
{
    const double offset = -glms_vec3_dot(unit_normal, on_plane);
    for (int row = 0; row < 3; row++) {
        const double weighted = (double)weight * unit_normal.raw[row];
        for (int column = 0; column < 3; column++) {
            quadric->a[row][column] += weighted * unit_normal.raw[column];
        }
        quadric->b[row] += weighted * offset;
    }
    quadric->c += weight * offset * offset;
    quadric->weight += weight;
}

void quadric_add(Quadric *quadric, const Quadric *other)
{
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            quadric->a[row][column] += other->a[row][column];
        }
        quadric->b[row] += other->b[row];
    }
    quadric->c += other->c;
    quadric->weight += other->weight;
}

static double row_times(const double row[3], Vec3 point)
{
    return row[0] * point.x + row[1] * point.y + row[2] * point.z;
}

float quadric_mean_at(const Quadric *quadric, Vec3 point)
{
    double sum = quadric->c;
    for (int row = 0; row < 3; row++) {
        sum += point.raw[row] * (row_times(quadric->a[row], point) + 2 * quadric->b[row]);
    }
    return sum > 0 ? (float)(sum / quadric->weight) : 0;
}

static double determinant(const double a[3], const double b[3], const double c[3])
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

Vec3 quadric_best_point(const Quadric *quadric, Vec3 near_to)
{
    double curvature[3][3];
    double slope[3];
    for (int row = 0; row < 3; row++) {
        memcpy(curvature[row], quadric->a[row], sizeof curvature[row]);
        curvature[row][row] += PULL * quadric->weight;
        slope[row] = row_times(quadric->a[row], near_to) + quadric->b[row];
    }
    /* By Cramer's rule. The pull keeps the determinant above 0, unless there is no plane. */
    const double whole = determinant(curvature[0], curvature[1], curvature[2]);
    if (whole <= 0) {
        return near_to;
    }
    const Vec3 step = VEC3((float)(determinant(slope, curvature[1], curvature[2]) / whole),
                           (float)(determinant(curvature[0], slope, curvature[2]) / whole),
                           (float)(determinant(curvature[0], curvature[1], slope) / whole));
    return glms_vec3_sub(near_to, step);
}
