/* Vectors, affine transforms and boxes, on cglm.
 *
 * Space is left-handed: +X right, +Y up, +Z into the screen. Vectors are columns, so
 * `a_from_b * b_from_c` is `a_from_c`. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include <stdbool.h>

#define CGLM_ALL_UNALIGNED /* Vectors live in packed GPU data. A matrix stays aligned. */
#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct.h>

typedef vec3s Vec3;
typedef vec4s Vec4;
typedef mat4s Mat4;

#define VEC3(x, y, z) ((Vec3){{(x), (y), (z)}})
#define VEC4(x, y, z, w) ((Vec4){{(x), (y), (z), (w)}})

/* Along the axes. Start one from box_empty: a zeroed box holds the origin. */
typedef struct Box {
    Vec3 low, high;
} Box;

typedef struct Sphere {
    Vec3 center;
    float radius;
} Sphere;

Vec3 vec3_along(Vec3 from, Vec3 direction, float distance); /* from + direction * distance */
/* Normalises a vector of any length that floats can hold. Zero stays zero. */
Vec3 vec3_direction(Vec3 vector);
/* A level unit vector to the right of one who looks this way; +X for straight up or down. */
Vec3 vec3_right_of(Vec3 forward);
bool vec3_is_zero(Vec3 vector);

/* Scales; rolls about Z, pitches about X and yaws about Y; then moves. */
Mat4 transform_make(Vec3 position, Vec3 rotation_degrees, Vec3 scale);
Mat4 transform_rotation(Vec3 rotation_degrees);
/* Of all the angles that give this rotation, those nearest to `near_degrees`. */
Vec3 transform_angles(Mat4 rotation, Vec3 near_degrees);
Vec3 transform_point(Mat4 transform, Vec3 point);
Vec3 transform_vector(Mat4 transform, Vec3 vector);
bool transform_mirrors(Mat4 transform);
float transform_stretch(Mat4 transform); /* No length grows by more than this. */

enum { BOX_CORNERS = 8 };

Box box_empty(void);
bool box_is_empty(Box box);
Box box_union(Box a, Box b);
Box box_add_point(Box box, Vec3 point);
Vec3 box_corner(Box box, int corner); /* Its bits choose the high x, y and z. */
Box box_grow(Box box, float margin);
Box box_transform(Box box, Mat4 transform); /* The smallest that holds the result. */
Sphere box_sphere(Box box);                 /* An empty box gives a unit sphere at the origin. */
Vec3 box_half_size(Box box);
float box_reach(Box box); /* From the origin to the farthest corner. */

/* To the largest power of ten that is no more than `step`, so that it prints in few digits. */
float round_to_step(float value, float step);
float nearest_multiple(float value, float step);
float number_shorten(float value); /* To about five digits. */

/* To and from linear light, with both from 0 to 1. */
float srgb_decode(float encoded);
float srgb_encode(float linear);

#endif
