#include "viewer/keep_view.h"

#include "stage/cameras.h"

#include <assert.h>
#include <string.h>

/* Numbers are rounded to about this share of the picture. */
#define FINEST_SHARE 0.002F

typedef struct Keeper {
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

static void keep_vector(const Keeper *keeper, const char *key, Vec3 value, float step)
{
    const Vec3 rounded = VEC3(round_to_step(value.x, step), round_to_step(value.y, step),
                              round_to_step(value.z, step));
    assignments_add_vector(keeper->out, keeper->path, key, rounded);
}

/* A camera keeps 0 for a number that is left to the default. */
static void keep_number(const Keeper *keeper, const char *key, float value)
{
    if (value == 0) {
        assignments_add_removal(keeper->out, keeper->path, key);
    } else {
        const float rounded = round_to_step(value, value * FINEST_SHARE);
        assignments_add_number(keeper->out, keeper->path, key, rounded);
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

static void keep_pose(const Keeper *keeper)
{
    const Camera *shown = keeper->shown;
    /* A file may not give both a rotation and a target. */
    if (node_member(keeper->written->record.node, "rotation")) {
        assignments_add_removal(keeper->out, keeper->path, "rotation");
    }
    const float step = glms_vec3_distance(shown->position, shown->target) * FINEST_SHARE;
    keep_vector(keeper, "position", shown->position, step);
    keep_vector(keeper, "target", shown->target, step);
    if (is_rolled(shown, keeper->written)) {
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

void keep_view(const Scene *scene, const char *name, const Camera *shown, Assignments *out)
{
    Keeper keeper = {.shown = shown, .written = &scene->file.camera, .path = "camera", .out = out};
    const Camera *named = name ? find_named(scene, name) : NULL;
    Text named_path = {0};
    if (named) {
        node_add_path(&named_path, named->record.node);
        keeper.written = named;
        keeper.path = named_path.data;
    }
    keep_pose(&keeper);
    keep_lens(&keeper);
    keep_control(&keeper);
    text_release(&named_path);
}
