#include "viewer/handles/light_icons.h"

/* The radius of a placeless light's circle, as a share of the picture's height. */
#define CIRCLE_SHARE 0.3F

bool light_is_placeless(const Light *light)
{
    const bool is_aimed = light->aims_at_point || light->target != NO_ENTITY;
    return light->def->type == LIGHT_DIRECTIONAL && !is_aimed;
}

LightPose light_icon_pose(const Canvas *canvas, const Light *light)
{
    LightDef storage;
    const Light now = stage_light_at(canvas->stage, light, &canvas->moment, &storage);
    LightPose pose = light_pose(canvas->scene, &now, &canvas->moment);
    if (light_is_placeless(light)) {
        const float points = CIRCLE_SHARE * (float)canvas->view.height / canvas->pixels_per_point;
        const float radius = canvas_world_length(canvas, canvas->camera_target, points);
        pose.position = vec3_along(canvas->camera_target, pose.direction, -radius);
    }
    return pose;
}

const Light *light_icon_at(const Canvas *canvas, ScreenPoint mouse)
{
    for (size_t i = 0; i < canvas->scene->lights.count; i++) {
        const Light *light = &canvas->scene->lights.items[i];
        if (!light->def->record.node) {
            continue;
        }
        const Vec3 icon = light_icon_pose(canvas, light).position;
        if (canvas_points_between(canvas, icon, mouse) < GRIP_RADIUS_POINTS) {
            return light;
        }
    }
    return NULL;
}

bool camera_has_icon(const Canvas *canvas, const Camera *camera)
{
    return camera->placed && camera->record.node &&
           !strings_are_equal(camera->name, canvas->camera_name);
}

const Camera *camera_at_index(const Scene *scene, size_t index)
{
    if (index == 0) {
        return &scene->file.camera;
    }
    return index <= scene->cameras.count ? &scene->cameras.items[index - 1] : NULL;
}

const Camera *camera_icon_at(const Canvas *canvas, ScreenPoint mouse)
{
    for (size_t i = 0; i <= canvas->scene->cameras.count; i++) {
        const Camera *camera = camera_at_index(canvas->scene, i);
        if (!camera_has_icon(canvas, camera)) {
            continue;
        }
        const Vec3 icon = camera_settle(camera, canvas->stage, 1, &canvas->moment).position;
        if (canvas_points_between(canvas, icon, mouse) < GRIP_RADIUS_POINTS) {
            return camera;
        }
    }
    return NULL;
}
