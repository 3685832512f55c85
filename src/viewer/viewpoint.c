#include "viewer/viewpoint.h"

#include "base/console.h"
#include "viewer/navigation.h"

#include <math.h>

#define FRAME_SHARE 0.94F /* The most of the picture that the frame guide spans, each way. */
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
    viewpoint->aspect = viewpoint->frame_aspect > 0 ? viewpoint->frame_aspect : aspect;
    viewpoint->camera = camera_settle(&camera, stage, viewpoint->aspect, &viewpoint->moment);
    viewpoint->follows_camera = camera_moves(&camera);
}

void viewpoint_look_through(Viewpoint *viewpoint, const Stage *stage, float aspect)
{
    viewpoint->camera_key = hash_camera(viewpoint, stage);
    viewpoint_reset_camera(viewpoint, stage, aspect);
}

void viewpoint_keep_view(Viewpoint *viewpoint, const Stage *stage)
{
    viewpoint->camera_key = hash_camera(viewpoint, stage);
    viewpoint->follows_camera = false;
}

void viewpoint_show_frame(Viewpoint *viewpoint, const Stage *stage, bool shows)
{
    const uint32_t *size = stage->scene.file.render.size;
    viewpoint->frame_aspect = shows ? (float)size[0] / (float)size[1] : 0;
}

float viewpoint_frame_share(const Viewpoint *viewpoint, float aspect)
{
    if (viewpoint->frame_aspect == 0) {
        return 1;
    }
    return FRAME_SHARE * fminf(aspect / viewpoint->frame_aspect, 1);
}

Camera viewpoint_camera(const Viewpoint *viewpoint, float aspect)
{
    Camera camera = viewpoint->camera;
    if (viewpoint->frame_aspect > 0) {
        const float share = viewpoint_frame_share(viewpoint, aspect);
        camera.fov_degrees = glm_deg(2 * atanf(tanf(glm_rad(camera.fov_degrees) / 2) / share));
        camera.height /= share;
    }
    return camera;
}

void viewpoint_follow_camera(Viewpoint *viewpoint, const Stage *stage)
{
    if (!viewpoint->follows_camera) {
        return;
    }
    Camera camera = stage->scene.file.camera;
    Error ignored; /* It was shown when the stage came. */
    stage_camera(stage, viewpoint->camera_name, &camera, &ignored);
    camera.control = viewpoint->camera.control;
    viewpoint->camera = camera_settle(&camera, stage, viewpoint->aspect, &viewpoint->moment);
}

void viewpoint_open(Viewpoint *viewpoint, const Stage *stage, float aspect, double time)
{
    viewpoint_show_frame(viewpoint, stage, viewpoint->frame_aspect > 0);
    viewpoint->player_key = hash_player(&stage->scene);
    viewpoint->moment = (Moment){.time = time};
    viewpoint->has_chosen_loop = false;
    viewpoint_look_through(viewpoint, stage, aspect);
}

void viewpoint_reload(Viewpoint *viewpoint, const Stage *stage, float aspect)
{
    viewpoint_show_frame(viewpoint, stage, viewpoint->frame_aspect > 0);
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
    viewpoint_follow_camera(viewpoint, stage);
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
    viewpoint->follows_camera = false;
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
    viewpoint->follows_camera = false;
    return true;
}

bool viewpoint_zoom(Viewpoint *viewpoint, float wheel_clicks)
{
    if (viewpoint->camera.control == CONTROL_FIXED) {
        return false;
    }
    camera_zoom(&viewpoint->camera, wheel_clicks);
    viewpoint->follows_camera = false;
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

/* What repeats by itself would only jump if time started again. A model alone is one clip. */
bool viewpoint_loops(const Viewpoint *viewpoint, const Stage *stage)
{
    if (viewpoint->has_chosen_loop) {
        return viewpoint->chose_loop;
    }
    const Scene *scene = &stage->scene;
    const Schedule *schedule = &scene->document.schedule;
    const bool is_clip_alone = schedule->has_any && scene->document.root->source->synthetic;
    return scene->file.render.duration > 0 || (schedule->comes_to_rest && schedule->end > 0) ||
           is_clip_alone;
}

void viewpoint_toggle_loop(Viewpoint *viewpoint, const Stage *stage)
{
    viewpoint->chose_loop = !viewpoint_loops(viewpoint, stage);
    viewpoint->has_chosen_loop = true;
}

bool viewpoint_is_playing(const Viewpoint *viewpoint, const Stage *stage)
{
    return stage->animated && !viewpoint->is_paused;
}

static void pass_time(Viewpoint *viewpoint, const Stage *stage, float seconds)
{
    double *time = &viewpoint->moment.time;
    *time += seconds;
    if (viewpoint_loops(viewpoint, stage) && *time >= stage_duration(stage)) {
        *time = fmod(*time, stage_duration(stage));
    }
}

/* The way that its front faces, before the user has turned it. */
static float player_heading_degrees(const Scene *scene, double time)
{
    const Placement *player = scene->player;
    const Track *track = player->tracks ? player->tracks->rotation : NULL;
    const float yaw = track ? track_sample(track, time, scene->raw).y : player->local.rotation.y;
    return scene->player_settings.front == FRONT_MINUS_Z ? yaw + 180 : yaw;
}

static void move_player(Viewpoint *viewpoint, const Scene *scene, Vec3 keys, float seconds)
{
    Moment *moment = &viewpoint->moment;
    Player settings = scene->player_settings;
    fields_at_time(&player_table, &settings, moment->time, scene->raw);
    player_walk(moment, &settings, player_heading_degrees(scene, moment->time), &viewpoint->camera,
                keys, seconds);
    const ModelOptions *options = scene->player->model_options;
    if (options && options->walk) {
        player_blend_clips(moment, keys, seconds);
    }
}

bool viewpoint_advance(Viewpoint *viewpoint, const Stage *stage, Vec3 keys, float seconds)
{
    const Scene *scene = &stage->scene;
    const bool is_playing = viewpoint_is_playing(viewpoint, stage);
    const bool was_walking = viewpoint->moment.walk_share > 0;
    if (is_playing) {
        pass_time(viewpoint, stage, seconds);
    }
    const bool flies = viewpoint->camera.control == CONTROL_FLY;
    if (flies && !vec3_is_zero(keys)) {
        camera_fly(&viewpoint->camera, keys, seconds);
        viewpoint->follows_camera = false;
    }
    if (scene->player) {
        move_player(viewpoint, scene, flies ? VEC3(0, 0, 0) : keys, seconds);
    }
    viewpoint_follow_camera(viewpoint, stage);
    camera_follow(&viewpoint->camera, scene, &viewpoint->moment);
    return is_playing || was_walking || !vec3_is_zero(keys);
}
