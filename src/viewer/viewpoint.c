#include "viewer/viewpoint.h"

#include "base/console.h"
#include "viewer/navigation.h"

#define STEP_SECONDS (1 / 60.0)

static Camera written_camera(const Viewpoint *viewpoint, const Stage *stage)
{
    Camera camera = stage->scene.file.camera;
    Error error;
    if (!stage_camera(stage, viewpoint->camera_name, &camera, &error)) {
        console_error(&error);
    }
    return camera;
}

static uint64_t hash_camera(const Viewpoint *viewpoint, const Stage *stage)
{
    const Camera camera = written_camera(viewpoint, stage);
    return fields_hash(0, &camera_table, &camera);
}

/* Where the player starts; 0 if there is none. */
static uint64_t hash_player(const Scene *scene)
{
    if (!scene->player) {
        return 0;
    }
    const Entity *start = &scene->player->local;
    return HASH_VALUE(HASH_VALUE(0, start->position), start->rotation);
}

void viewpoint_reset_camera(Viewpoint *viewpoint, const Stage *stage, float aspect)
{
    const Camera camera = written_camera(viewpoint, stage);
    viewpoint->camera = camera_settle(&camera, stage, aspect, &viewpoint->moment);
}

void viewpoint_open(Viewpoint *viewpoint, const Stage *stage, float aspect, double time)
{
    viewpoint->camera_key = hash_camera(viewpoint, stage);
    viewpoint->player_key = hash_player(&stage->scene);
    viewpoint->moment = (Moment){.time = time};
    viewpoint_reset_camera(viewpoint, stage, aspect);
}

void viewpoint_reload(Viewpoint *viewpoint, const Stage *stage, float aspect)
{
    const uint64_t camera_key = hash_camera(viewpoint, stage);
    if (camera_key != viewpoint->camera_key) {
        viewpoint->camera_key = camera_key;
        viewpoint_reset_camera(viewpoint, stage, aspect);
    }
    const uint64_t player_key = hash_player(&stage->scene);
    if (player_key != viewpoint->player_key) {
        viewpoint->player_key = player_key;
        viewpoint->moment = (Moment){.time = viewpoint->moment.time};
    }
}

static uint32_t control_after(uint32_t control, const Scene *scene)
{
    switch (control) {
    case CONTROL_ORBIT:
        return CONTROL_FLY;
    case CONTROL_FLY:
        return scene->player ? CONTROL_FOLLOW : CONTROL_ORBIT;
    case CONTROL_FOLLOW: /* With no player it has been orbiting. */
        return scene->player ? CONTROL_ORBIT : CONTROL_FLY;
    default:
        return scene->player ? CONTROL_FLY : CONTROL_ORBIT;
    }
}

void viewpoint_next_control(Viewpoint *viewpoint, const Scene *scene)
{
    viewpoint->camera.control = control_after(viewpoint->camera.control, scene);
}

void viewpoint_frame(Viewpoint *viewpoint, const Stage *stage, Box bounds)
{
    const Box framed = box_is_empty(bounds) ? stage->framed_bounds : bounds;
    camera_frame(&viewpoint->camera, box_sphere(framed));
}

bool viewpoint_drag(Viewpoint *viewpoint, const CameraDrag *drag)
{
    Camera *camera = &viewpoint->camera;
    if (camera->control == CONTROL_FIXED) {
        return false;
    }
    if (drag->prefers_pan && camera->control == CONTROL_ORBIT) {
        camera_pan(camera, drag->right, drag->down, drag->picture_height);
    } else {
        camera_turn(camera, drag->right, drag->down);
    }
    return true;
}

bool viewpoint_zoom(Viewpoint *viewpoint, float wheel_clicks)
{
    if (viewpoint->camera.control == CONTROL_FIXED) {
        return false;
    }
    camera_zoom(&viewpoint->camera, wheel_clicks);
    return true;
}

void viewpoint_set_time(Viewpoint *viewpoint, double time)
{
    viewpoint->moment.time = time;
    viewpoint->is_paused = true;
}

void viewpoint_step_time(Viewpoint *viewpoint, int steps)
{
    viewpoint_set_time(viewpoint, viewpoint->moment.time + steps * STEP_SECONDS);
}

bool viewpoint_is_playing(const Viewpoint *viewpoint, const Stage *stage)
{
    return stage->animated && !viewpoint->is_paused;
}

bool viewpoint_advance(Viewpoint *viewpoint, const Stage *stage, Vec3 keys, float seconds)
{
    const Scene *scene = &stage->scene;
    const bool is_playing = viewpoint_is_playing(viewpoint, stage);
    if (is_playing) {
        viewpoint->moment.time += seconds;
    }
    if (viewpoint->camera.control == CONTROL_FLY) {
        camera_fly(&viewpoint->camera, keys, seconds);
    } else if (scene->player) {
        const float start_yaw_degrees = scene->player->local.rotation.y;
        player_walk(&viewpoint->moment, &scene->player_settings, start_yaw_degrees,
                    &viewpoint->camera, keys, seconds);
        camera_follow(&viewpoint->camera, scene, &viewpoint->moment);
    }
    return is_playing || !vec3_is_zero(keys);
}
