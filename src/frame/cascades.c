/* Fits a directional light's cascades to the camera: each is a box around a slice of its view. */
#include "frame/framing.h"

#include <float.h>

enum {
    SIZES_PER_DOUBLING = 4,
    FAR_PLANE_IN_HALF_WIDTHS = 8,
    CASTER_ROOM_IN_RADII = 4, /* Of the scene; for what a deform shader moves. */
};

/* Snapping moves a cascade by up to a texel, and the filter reads a few more. */
#define RADIUS_MARGIN 1.02F

/* The smallest sphere around a slice of the view. Its size does not change as the camera turns. */
static Sphere slice_sphere(const View *view, float from, float to)
{
    const float half_diagonal2 =
        view->half_width * view->half_width + view->half_height * view->half_height;
    float depth = (from + to) / 2;
    float far_corner2 = half_diagonal2; /* The square of its distance from the view's axis. */
    if (!view->orthographic) {
        depth = fminf(depth * (1 + half_diagonal2), to);
        far_corner2 = half_diagonal2 * (to * to);
    }
    return (Sphere){.center = vec3_along(view->eye, view->forward, depth),
                    .radius = sqrtf((to - depth) * (to - depth) + far_corner2)};
}

/* Each cascade ends the same number of times farther off than the last. In a very deep scene that
 * would leave nothing sharp, so the nearer ones have limits, and the last takes what is left. */
static Sphere perspective_slice(const View *camera, uint32_t cascade)
{
    static const float longest_steps[SHADOW_CASCADES] = {4, 8, 32, INFINITY};
    float from = camera->nearest;
    float to = fmaxf(camera->nearest, fminf(camera->focus / 2, camera->farthest / 4));
    for (uint32_t i = 0; i <= cascade; i++) {
        const float even_step = powf(camera->farthest / to, 1.0F / (float)(SHADOW_CASCADES - i));
        if (i > 0) {
            from = to;
        }
        to *= fminf(even_step, longest_steps[i]);
    }
    return slice_sphere(camera, from, to);
}

/* Even slices, unless the scene is so deep that those would be blurs. Then the cascades lie one
 * inside another, around what the camera looks at. */
static Sphere orthographic_slice(const View *camera, uint32_t cascade)
{
    enum { DEEPEST_EVEN_SLICE = 32, NESTING_STEP = 8 }; /* In half diagonals of the picture. */
    const float half_diagonal = hypotf(camera->half_width, camera->half_height);
    const float depth = (camera->farthest - camera->nearest) / SHADOW_CASCADES;
    if (depth <= DEEPEST_EVEN_SLICE * half_diagonal) {
        const float from = camera->nearest + depth * (float)cascade;
        return slice_sphere(camera, from, from + depth);
    }
    if (cascade + 1 == SHADOW_CASCADES) {
        return slice_sphere(camera, camera->nearest, camera->farthest);
    }
    const float reach = half_diagonal * powf(NESTING_STEP, (float)cascade);
    return slice_sphere(camera, camera->focus - reach, camera->focus + reach);
}

static Sphere find_slice(const View *camera, uint32_t cascade)
{
    return camera->orthographic ? orthographic_slice(camera, cascade)
                                : perspective_slice(camera, cascade);
}

bool cascade_follows_camera(const View *camera, Sphere scene, uint32_t cascade)
{
    return find_slice(camera, cascade).radius < scene.radius;
}

static double exact_dot(Vec3 a, Vec3 b)
{
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z;
}

/* Moves a point along an axis to a whole number of texels. */
static Vec3 snap(Vec3 point, Vec3 axis, float texel)
{
    return vec3_along(point, axis, (float)-remainder(exact_dot(point, axis), texel));
}

static float round_up_to_step(float size)
{
    return exp2f(ceilf(log2f(size) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING);
}

/* Sizes come in steps and centres in whole texels, so edges hold still as the camera moves. */
void cascade_fit(const View *camera, Sphere scene, uint32_t cascade, View *view)
{
    const Sphere sphere =
        cascade_follows_camera(camera, scene, cascade) ? find_slice(camera, cascade) : scene;
    const float rounding = glms_vec3_norm(sphere.center) * FLT_EPSILON;
    const float half_width = round_up_to_step(sphere.radius * RADIUS_MARGIN + rounding);
    const float texel = 2 * half_width / (float)view->width;
    view->orthographic = true;
    view->half_width = half_width;
    view->half_height = half_width;
    view->eye = snap(snap(sphere.center, view->right, texel), view->up, texel);
    /* Casters anywhere in the scene count. Depth is finest toward the far plane, so that stays
     * close behind what the cascade is for. */
    const float to_scene = glms_vec3_distance(view->eye, scene.center);
    view->near_plane = -to_scene - CASTER_ROOM_IN_RADII * scene.radius;
    view->far_plane = FAR_PLANE_IN_HALF_WIDTHS * half_width;
}
