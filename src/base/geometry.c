#include "base/geometry.h"

#include <float.h>
#include <math.h>

Vec3 vec3_along(Vec3 from, Vec3 direction, float distance)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, distance));
}

/* In doubles, where the square of any float fits. */
Vec3 vec3_direction(Vec3 vector)
{
    const double x = vector.x;
    const double y = vector.y;
    const double z = vector.z;
    const double length = sqrt(x * x + y * y + z * z);
    if (length > 0) {
        return VEC3((float)(x / length), (float)(y / length), (float)(z / length));
    }
    return vector;
}

Vec3 vec3_right_of(Vec3 forward)
{
    const Vec3 right = vec3_direction(VEC3(forward.z, 0, -forward.x));
    return vec3_is_zero(right) ? VEC3(1, 0, 0) : right;
}

bool vec3_is_zero(Vec3 vector)
{
    return vector.x == 0 && vector.y == 0 && vector.z == 0;
}

Mat4 transform_make(Vec3 position, Vec3 rotation_degrees, Vec3 scale)
{
    const Vec3 angles = glms_vec3_scale(rotation_degrees, GLM_PIf / 180);
    Mat4 transform = vec3_is_zero(angles) ? glms_mat4_identity() : glms_euler_yxz(angles);
    for (int axis = 0; axis < 3; axis++) {
        transform.col[axis] = glms_vec4_scale(transform.col[axis], scale.raw[axis]);
    }
    transform.col[3] = glms_vec4(position, 1);
    return transform;
}

Mat4 transform_rotation(Vec3 rotation_degrees)
{
    return transform_make(VEC3(0, 0, 0), rotation_degrees, VEC3(1, 1, 1));
}

static Vec3 wind_toward(Vec3 degrees, Vec3 near_degrees)
{
    Vec3 wound;
    for (int i = 0; i < 3; i++) {
        wound.raw[i] = near_degrees.raw[i] + remainderf(degrees.raw[i] - near_degrees.raw[i], 360);
    }
    return wound;
}

Vec3 transform_angles(Mat4 rotation, Vec3 near_degrees)
{
    /* Pitched straight up or down, roll and yaw are one turn, so the roll may stay as it is. */
    const float least_level = 1e-4F;
    const Vec3 forward = glms_vec3(rotation.col[2]);
    const float level = hypotf(forward.x, forward.z);
    const float pitch = glm_deg(atan2f(-forward.y, level));
    const float roll = level > least_level ? glm_deg(atan2f(rotation.col[0].y, rotation.col[1].y))
                                           : near_degrees.z;
    const Vec4 right = glms_mat4_mul(rotation, transform_rotation(VEC3(0, 0, -roll))).col[0];
    const float yaw = glm_deg(atan2f(-right.z, right.x));

    const Vec3 upright = wind_toward(VEC3(pitch, yaw, roll), near_degrees);
    const Vec3 flipped = wind_toward(VEC3(180 - pitch, yaw + 180, roll + 180), near_degrees);
    const bool upright_is_nearer =
        glms_vec3_distance(upright, near_degrees) <= glms_vec3_distance(flipped, near_degrees);
    return upright_is_nearer ? upright : flipped;
}

Vec3 transform_point(Mat4 transform, Vec3 point)
{
    return glms_mat4_mulv3(transform, point, 1);
}

Vec3 transform_vector(Mat4 transform, Vec3 vector)
{
    return glms_mat4_mulv3(transform, vector, 0);
}

bool transform_mirrors(Mat4 transform)
{
    Vec3 axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = vec3_direction(glms_vec3(transform.col[i]));
    }
    return glms_vec3_dot(glms_vec3_cross(axes[0], axes[1]), axes[2]) < 0;
}

/* Gershgorin's bound on the largest eigenvalue of M^T M, which is exact without shear. */
float transform_stretch(Mat4 transform)
{
    float largest = 0;
    for (int i = 0; i < 3; i++) {
        float sum = 0;
        for (int j = 0; j < 3; j++) {
            sum += fabsf(glms_vec3_dot(glms_vec3(transform.col[i]), glms_vec3(transform.col[j])));
        }
        largest = fmaxf(largest, sum);
    }
    return sqrtf(largest);
}

Box box_empty(void)
{
    return (Box){.low = VEC3(FLT_MAX, FLT_MAX, FLT_MAX),
                 .high = VEC3(-FLT_MAX, -FLT_MAX, -FLT_MAX)};
}

bool box_is_empty(Box box)
{
    return box.low.x > box.high.x;
}

Box box_union(Box a, Box b)
{
    return (Box){.low = glms_vec3_minv(a.low, b.low), .high = glms_vec3_maxv(a.high, b.high)};
}

Box box_add_point(Box box, Vec3 point)
{
    return box_union(box, (Box){.low = point, .high = point});
}

Vec3 box_corner(Box box, int corner)
{
    return VEC3(corner & 1 ? box.high.x : box.low.x, corner & 2 ? box.high.y : box.low.y,
                corner & 4 ? box.high.z : box.low.z);
}

Box box_grow(Box box, float margin)
{
    if (box_is_empty(box)) {
        return box;
    }
    return (Box){.low = glms_vec3_subs(box.low, margin), .high = glms_vec3_adds(box.high, margin)};
}

Box box_transform(Box box, Mat4 transform)
{
    if (box_is_empty(box)) {
        return box;
    }
    const Vec3 center = transform_point(transform, glms_vec3_center(box.low, box.high));
    Vec3 half = VEC3(0, 0, 0);
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = glms_vec3(transform.col[i]);
        const Vec3 unsigned_axis = VEC3(fabsf(axis.x), fabsf(axis.y), fabsf(axis.z));
        const float side = box.high.raw[i] - box.low.raw[i];
        half = vec3_along(half, unsigned_axis, side / 2);
    }
    return (Box){.low = glms_vec3_sub(center, half), .high = glms_vec3_add(center, half)};
}

Sphere box_sphere(Box box)
{
    if (box_is_empty(box)) {
        return (Sphere){.center = VEC3(0, 0, 0), .radius = 1};
    }
    return (Sphere){
        .center = glms_vec3_center(box.low, box.high),
        .radius = glms_vec3_distance(box.low, box.high) / 2,
    };
}

Vec3 box_half_size(Box box)
{
    return glms_vec3_scale(glms_vec3_sub(box.high, box.low), 0.5F);
}

float box_reach(Box box)
{
    if (box_is_empty(box)) {
        return 0;
    }
    const Vec3 farthest = glms_vec3_maxv(glms_vec3_negate(box.low), box.high);
    return glms_vec3_norm(farthest);
}

float round_to_step(float value, float step)
{
    const double unit = pow(10, floor(log10((double)step)));
    const float rounded = (float)(round(value / unit) * unit);
    return rounded + 0.0F; /* That turns -0 into 0. */
}

float nearest_multiple(float value, float step)
{
    return roundf(value / step) * step;
}

float number_shorten(float value)
{
    const float digits_share = 1e-4F;
    return value == 0 ? 0 : round_to_step(value, fmaxf(fabsf(value), 0.01F) * digits_share);
}

/* This and its inverse are the transfer function of IEC 61966-2-1. */
float srgb_decode(float encoded)
{
    return encoded <= 0.04045F ? encoded / 12.92F : powf((encoded + 0.055F) / 1.055F, 2.4F);
}

float srgb_encode(float linear)
{
    return linear <= 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}
