#include "viewer/navigation.h"

#define WORLD_UP VEC3(0, 1, 0)

/* Short of straight up or down, where a turn would have no direction. */
#define MAX_PITCH_DEGREES 89.0F
/* A camera whose forward vector has more y than this is taken to look straight up or down. */
#define VERTICAL_Y 0.99999F

/* What one click of the wheel leaves of the distance. */
#define ZOOM_PER_CLICK 0.88F
/* Any nearer, and floats could not tell the eye from the target: a share of the target's distance
 * from the origin, and a length for a target at the origin. */
#define NEAREST_SHARE 1e-4F
#define NEAREST_DISTANCE 1e-9F
/* Its square still fits a float. */
#define FARTHEST_DISTANCE 1e12F
/* So that framing a point leaves the camera a direction. */
#define SMALLEST_FRAMED_RADIUS 1e-6F

enum { WALK_STEPS_PER_SECOND = 1000 };

/* Only the axes and the focus are set. */
static View axes_of(const Camera *camera)
{
    View view = {.focus = glms_vec3_distance(camera->position, camera->target)};
    view_aim(&view, glms_vec3_sub(camera->target, camera->position), camera->up);
    return view;
}

static void shift(Camera *camera, Vec3 by)
{
    camera->position = glms_vec3_add(camera->position, by);
    camera->target = glms_vec3_add(camera->target, by);
}

/* Keeps its direction. */
static void look_at(Camera *camera, Vec3 target, float distance)
{
    camera->position = vec3_along(target, axes_of(camera).forward, -distance);
    camera->target = target;
}

/* Looking straight down, the top of the picture says which way the camera faces. */
static float yaw_degrees(const View *view)
{
    Vec3 heading = view->forward;
    if (fabsf(view->forward.y) > VERTICAL_Y) {
        heading = glms_vec3_scale(view->up, -view->forward.y);
    }
    return glm_deg(atan2f(heading.x, heading.z));
}

/* Above 0 looks down. */
static float pitch_degrees(const View *view)
{
    return glm_deg(asinf(glm_clamp(-view->forward.y, -1, 1)));
}

void camera_turn(Camera *camera, float right, float down)
{
    const View view = axes_of(camera);
    const float yaw = yaw_degrees(&view) + right * camera->sensitivity;
    const float pitch = glm_clamp(pitch_degrees(&view) + down * camera->sensitivity,
                                  -MAX_PITCH_DEGREES, MAX_PITCH_DEGREES);
    const Vec3 forward = transform_vector(transform_rotation(VEC3(pitch, yaw, 0)), VEC3(0, 0, 1));
    camera->up = WORLD_UP;
    if (camera->control == CONTROL_FLY) {
        camera->target = vec3_along(camera->position, forward, view.focus);
    } else {
        camera->position = vec3_along(camera->target, forward, -view.focus);
    }
}

void camera_pan(Camera *camera, float right, float down, float picture_height)
{
    const View view = axes_of(camera);
    float height_at_target = camera->height;
    if (camera->projection != PROJECTION_ORTHOGRAPHIC) {
        height_at_target = 2 * view.focus * tanf(glm_rad(camera->fov_degrees) / 2);
    }
    const Vec3 against_mouse = vec3_along(glms_vec3_scale(view.up, down), view.right, -right);
    shift(camera, glms_vec3_scale(against_mouse, height_at_target / picture_height));
}

void camera_zoom(Camera *camera, float wheel_clicks)
{
    const float factor = powf(ZOOM_PER_CLICK, wheel_clicks);
    const float nearest = glms_vec3_norm(camera->target) * NEAREST_SHARE + NEAREST_DISTANCE;
    const float distance = glm_clamp(axes_of(camera).focus * factor, nearest, FARTHEST_DISTANCE);
    look_at(camera, camera->target, distance);
    camera->distance *= factor;
    if (camera->projection == PROJECTION_ORTHOGRAPHIC) {
        camera->height *= factor;
    }
}

void camera_frame(Camera *camera, Sphere sphere)
{
    const float radius = fmaxf(sphere.radius, SMALLEST_FRAMED_RADIUS);
    camera->height = 2 * radius;
    look_at(camera, sphere.center, radius / sinf(glm_rad(camera->fov_degrees) / 2));
}

void camera_fly(Camera *camera, Vec3 keys, float seconds)
{
    const View view = axes_of(camera);
    Vec3 direction = glms_vec3_scale(WORLD_UP, keys.y);
    direction = vec3_along(direction, view.right, keys.x);
    direction = vec3_along(direction, view.forward, keys.z);
    shift(camera, glms_vec3_scale(vec3_direction(direction), camera->speed * seconds));
}

/* The angle still to turn decays exponentially, which has a closed form, and the path is summed in
 * fine steps. So any frame rate gives the same walk. Angles are in radians. */
void player_walk(Moment *moment, const Player *player, float start_yaw_degrees,
                 const Camera *camera, Vec3 keys, float seconds)
{
    if (keys.x == 0 && keys.z == 0) {
        return;
    }
    const Vec3 right = axes_of(camera).right;
    const float camera_yaw = atan2f(-right.z, right.x);
    const float wanted_yaw = camera_yaw + atan2f(keys.x, keys.z);
    const float yaw_now = glm_rad(start_yaw_degrees + moment->player_yaw_degrees);
    const float to_turn = remainderf(wanted_yaw - yaw_now, 2 * GLM_PIf); /* The short way round. */
    const float decay = -player->turn_rate * seconds;

    const int steps = (int)ceilf(seconds * WALK_STEPS_PER_SECOND);
    for (int i = 0; i < steps; i++) {
        const float midpoint = (float)i + 0.5F;
        const float yaw = wanted_yaw - to_turn * expf(decay * midpoint / (float)steps);
        const Vec3 heading = VEC3(sinf(yaw), 0, cosf(yaw));
        const float stride = player->speed * seconds / (float)steps;
        moment->player_offset = vec3_along(moment->player_offset, heading, stride);
    }
    moment->player_yaw_degrees += glm_deg(to_turn * (1 - expf(decay)));
}

void player_blend_clips(Moment *moment, Vec3 keys, float seconds)
{
    const float blend_seconds = 0.2F;
    const bool walks = keys.x != 0 || keys.z != 0;
    const float change = (walks ? seconds : -seconds) / blend_seconds;
    moment->walk_share = glm_clamp_zo(moment->walk_share + change);
    moment->walk_time = moment->walk_share > 0 ? moment->walk_time + seconds : 0;
}
