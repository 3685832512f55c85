#include "viewer/keep_view.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Numbers are rounded to about this share of the picture. */
#define FINEST_SHARE 0.002F

typedef struct Keeper {
    const KeptView *view;
    /* At the moment, and in the space of the written one's parent. */
    const Camera *shown, *written;
    const char *path; /* Of the written one. */
    Assignments *out;
} Keeper;

/* Null if the text has none of that name. */
static const Camera *find_named(const Scene *scene, const char *name)
{
    for (size_t i = 0; i < scene->cameras.count; i++) {
        if (strcmp(scene->cameras.items[i].name, name) == 0) {
            return &scene->cameras.items[i];
        }
    }
    return NULL;
}

static void note_wish(const Keeper *keeper, const char *key, KeyWish wish)
{
    const Field *field = table_find(&camera_table, key);
    assignments_wish(keeper->out, wish, field_track(&camera_table, keeper->written, field));
}

static void keep_vector(const Keeper *keeper, const char *key, Vec3 value, float step)
{
    const Vec3 rounded = VEC3(round_to_step(value.x, step), round_to_step(value.y, step),
                              round_to_step(value.z, step));
    assignments_add_vector(keeper->out, keeper->path, key, rounded);
    note_wish(keeper, key, keeper->view->wish);
}

/* A camera keeps 0 for a number that is left to the default. */
static void keep_number(const Keeper *keeper, const char *key, float value)
{
    if (value == 0) {
        assignments_add_removal(keeper->out, keeper->path, key);
    } else {
        const float rounded = round_to_step(value, value * FINEST_SHARE);
        assignments_add_number(keeper->out, keeper->path, key, rounded);
        note_wish(keeper, key, keeper->view->wish);
    }
}

static void keep_if_different(const Keeper *keeper, const char *key)
{
    const Field *field = table_find(&camera_table, key);
    assert(field);
    const void *shown = (const char *)keeper->shown + field->offset;
    const void *written = (const char *)keeper->written + field->offset;
    if (memcmp(shown, written, field->size) == 0) {
        return;
    }
    if (field->type == FIELD_FLOAT) {
        keep_number(keeper, key, *(const float *)shown);
        return;
    }
    Text json = {0};
    field_add_value(&json, field, shown);
    assignments_add(keeper->out, keeper->path, key, json.data);
    text_release(&json);
}

/* Whether the written `up` would turn the picture about its centre. */
static bool is_rolled(const Camera *shown, const Camera *written)
{
    const Vec3 forward = glms_vec3_sub(shown->target, shown->position);
    View with_shown;
    View with_written;
    view_aim(&with_shown, forward, shown->up);
    view_aim(&with_written, forward, written->up);
    return glms_vec3_distance(with_shown.up, with_written.up) > FINEST_SHARE;
}

/* Each angle is the nearest to what its keys give now, so that it turns the short way. */
static void keep_rotation(const Keeper *keeper)
{
    const float step_degrees = 0.1F;
    const Camera *shown = keeper->shown;
    const Mat4 axes = camera_axes(glms_vec3_sub(shown->target, shown->position), shown->up);
    const Vec3 forward = glms_vec3(axes.col[2]);
    Vec3 degrees =
        VEC3(glm_deg(asinf(glm_clamp(-forward.y, -1, 1))), glm_deg(atan2f(forward.x, forward.z)),
             glm_deg(atan2f(axes.col[0].y, axes.col[1].y)));
    for (int axis = 0; axis < 3; axis++) {
        const float now = keeper->written->rotation.raw[axis];
        degrees.raw[axis] = now + remainderf(degrees.raw[axis] - now, 360);
    }
    keep_vector(keeper, "rotation", degrees, step_degrees);
}

/* With keys, a point in its place would change the view at every other time too. */
static bool still_aims_at_entity(const Keeper *keeper, float step)
{
    const KeptView *view = keeper->view;
    const Mount aim = keeper->written->aim;
    const Vec3 entity = glms_vec3(mount_transform(view->stage, aim, view->moment).col[3]);
    const bool has_keys = view->wish == KEY_ADD || keeper->written->record.tracks;
    return aim.is_on_entity &&
           (has_keys || glms_vec3_distance(view->shown->target, entity) <= step);
}

static void keep_pose(const Keeper *keeper)
{
    const Camera *shown = keeper->shown;
    const Camera *written = keeper->written;
    const bool keeps_rotation =
        written->aims_by_rotation && TRACK_OF(camera_table, written, rotation);
    /* A file may not give both a rotation and a target. */
    if (!keeps_rotation && node_member(written->record.node, "rotation")) {
        assignments_add_removal(keeper->out, keeper->path, "rotation");
    }
    const float step = glms_vec3_distance(shown->position, shown->target) * FINEST_SHARE;
    keep_vector(keeper, "position", shown->position, step);
    if (keeps_rotation) {
        keep_rotation(keeper);
        return;
    }
    if (written->aims_by_rotation || !still_aims_at_entity(keeper, step)) {
        keep_vector(keeper, "target", shown->target, step);
    }
    if (is_rolled(shown, written)) {
        keep_vector(keeper, "up", vec3_direction(shown->up), FINEST_SHARE);
    }
}

static void keep_lens(const Keeper *keeper)
{
    const bool is_orthographic = keeper->shown->projection == PROJECTION_ORTHOGRAPHIC;
    keep_if_different(keeper, "projection");
    keep_if_different(keeper, is_orthographic ? "height" : "fov");
    keep_if_different(keeper, "near");
    keep_if_different(keeper, "far");
}

/* Of the controls, only following changes the picture. */
static void keep_control(const Keeper *keeper)
{
    const bool follows = keeper->shown->control == CONTROL_FOLLOW;
    if (follows || keeper->written->control == CONTROL_FOLLOW) {
        keep_if_different(keeper, "control");
    }
    if (follows) {
        keep_if_different(keeper, "distance");
    }
}

void keep_view(const KeptView *view, Assignments *out)
{
    const Scene *scene = &view->stage->scene;
    const Camera *named = view->name ? find_named(scene, view->name) : NULL;
    Camera written = named ? *named : scene->file.camera;
    fields_at_time(&camera_table, &written, view->moment->time, scene->raw);
    Camera shown = *view->shown;
    if (written.mount.is_on_entity) {
        camera_transform(&shown,
                         glms_mat4_inv(mount_transform(view->stage, written.mount, view->moment)));
    }

    Keeper keeper = {
        .view = view, .shown = &shown, .written = &written, .path = "camera", .out = out};
    Text named_path = {0};
    if (named) {
        node_add_path(&named_path, named->record.node);
        keeper.path = named_path.data;
    }
    keep_pose(&keeper);
    keep_lens(&keeper);
    keep_control(&keeper);
    text_release(&named_path);
}
