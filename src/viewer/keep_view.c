/* Keep view: writes the camera that the user looks through into the scene. */
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

/* Numbers are rounded to about this share of the picture. */
#define FINEST_SHARE 0.002F

/* The camera of the text that the view is written to. */
typedef struct Written {
    const char *path;
    const Camera *camera;
} Written;

/* A model's camera is not in the text, so the scene's own takes its place. */
static Written find_written(const Viewer *viewer, Text *path)
{
    const Scene *scene = &viewer->stage->scene;
    for (size_t i = 0; i < scene->cameras.count && viewer->desc->camera; i++) {
        const Camera *camera = &scene->cameras.items[i];
        if (strcmp(camera->name, viewer->desc->camera) == 0) {
            node_add_path(path, camera->record.node);
            return (Written){.path = path->data, .camera = camera};
        }
    }
    return (Written){.path = "camera", .camera = &scene->file.camera};
}

static void write_vector(Viewer *viewer, Written written, const char *key, Vec3 value, float step)
{
    for (int axis = 0; axis < 3; axis++) {
        value.raw[axis] = round_to_step(value.raw[axis], step);
    }
    Text json = {0};
    text_add_numbers(&json, value.raw, 3);
    changes_set(viewer, written.path, key, json.data);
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

static void write_if_different(Viewer *viewer, Written written, const char *key)
{
    const Field *field = table_find(&camera_table, key);
    const void *shown = (const char *)&viewer->shot.camera + field->offset;
    if (memcmp(shown, (const char *)written.camera + field->offset, field->size) == 0) {
        return;
    }
    Text json = {0};
    const float *number = shown;
    if (field->type != FIELD_FLOAT) {
        field_add_value(&json, field, shown);
    } else if (*number == 0) {
        text_add(&json, "null");
    } else {
        text_add(&json, number_text(round_to_step(*number, *number * FINEST_SHARE)).digits);
    }
    changes_set(viewer, written.path, key, json.data);
    text_release(&json);
}

void keep_view(Viewer *viewer)
{
    const Camera *shown = &viewer->shot.camera;
    Text path = {0};
    const Written written = find_written(viewer, &path);
    if (node_member(written.camera->record.node, "rotation")) {
        changes_set(viewer, written.path, "rotation", "null");
    }
    const float step = glms_vec3_distance(shown->position, shown->target) * FINEST_SHARE;
    write_vector(viewer, written, "position", shown->position, step);
    write_vector(viewer, written, "target", shown->target, step);
    if (is_rolled(shown, written.camera)) {
        write_vector(viewer, written, "up", vec3_direction(shown->up), FINEST_SHARE);
    }
    write_if_different(viewer, written, "projection");
    write_if_different(viewer, written,
                       shown->projection == PROJECTION_ORTHOGRAPHIC ? "height" : "fov");
    write_if_different(viewer, written, "near");
    write_if_different(viewer, written, "far");
    /* Of the controls, only following changes the picture. */
    if (shown->control == CONTROL_FOLLOW || written.camera->control == CONTROL_FOLLOW) {
        write_if_different(viewer, written, "control");
    }
    if (shown->control == CONTROL_FOLLOW) {
        write_if_different(viewer, written, "distance");
    }
    text_release(&path);
}
