#include "viewer/navigation.h"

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

void camera_turn(Camera *camera, float right, float down)
{
    const View view = axes_of(camera);
    const Vec3 level =
        fabsf(view.forward.y) > 0.99999F ? glms_vec3_scale(view.up, -view.forward.y) : view.forward;
    const float yaw = glm_deg(atan2f(level.x, level.z)) + right * camera->sensitivity;
    const float pitch = glm_clamp(
        glm_deg(asinf(glm_clamp(-view.forward.y, -1, 1))) + down * camera->sensitivity, -89, 89);
    const Vec3 forward = glms_vec3(transform_rotation(VEC3(pitch, yaw, 0)).col[2]);
    camera->up = VEC3(0, 1, 0);
    if (camera->control == CONTROL_FLY) {
        camera->target = vec3_along(camera->position, forward, view.focus);
    } else {
        camera->position = vec3_along(camera->target, forward, -view.focus);
    }
}

void camera_pan(Camera *camera, float right, float down, float picture_height)
{
    const View view = axes_of(camera);
    const float height = camera->projection == PROJECTION_ORTHOGRAPHIC
                             ? camera->height
                             : 2 * view.focus * tanf(glm_rad(camera->fov_degrees) / 2);
    shift(camera, glms_vec3_scale(vec3_along(glms_vec3_scale(view.up, down), view.right, -right),
                                  height / picture_height));
}

void camera_zoom(Camera *camera, float clicks)
{
    const float factor = powf(0.88F, clicks),
                least = glms_vec3_norm(camera->target) * 1e-4F + 1e-9F;
    camera->distance *= factor;
    camera->height *= camera->projection == PROJECTION_ORTHOGRAPHIC ? factor : 1;
    camera_look_at(camera, camera->target, glm_clamp(axes_of(camera).focus * factor, least, 1e12F));
}

void camera_fly(Camera *camera, Vec3 keys, float seconds)
{
    const View view = axes_of(camera);
    const Vec3 direction =
        vec3_along(vec3_along(VEC3(0, keys.y, 0), view.right, keys.x), view.forward, keys.z);
    shift(camera, glms_vec3_scale(vec3_direction(direction), camera->speed * seconds));
}

void camera_look_at(Camera *camera, Vec3 target, float distance)
{
    camera->position = vec3_along(target, axes_of(camera).forward, -distance);
    camera->target = target;
}

void player_walk(Moment *moment, const Player *player, float start_yaw_degrees,
                 const Camera *camera, Vec3 keys, float seconds)
{
    if (keys.x == 0 && keys.z == 0) {
        return;
    }
    const Vec3 right = axes_of(camera).right;
    const float wanted = atan2f(-right.z, right.x) + atan2f(keys.x, keys.z);
    const float remaining =
        remainderf(wanted - glm_rad(start_yaw_degrees + moment->player_yaw_degrees), 2 * GLM_PIf);
    /* The turn has a closed form, and the path is summed in fine steps, so any frame rate agrees.
     */
    const int steps = (int)ceilf(seconds * 1000);
    for (int i = 0; i < steps; i++) {
        const float yaw = wanted - remaining * expf(-player->turn_rate * seconds *
                                                    ((float)i + 0.5F) / (float)steps);
        moment->player_offset = vec3_along(moment->player_offset, VEC3(sinf(yaw), 0, cosf(yaw)),
                                           player->speed * seconds / (float)steps);
    }
    moment->player_yaw_degrees += glm_deg(remaining * (1 - expf(-player->turn_rate * seconds)));
}
