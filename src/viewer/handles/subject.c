#include "viewer/handles/subject.h"

#include "viewer/handles/light_icons.h"
#include "viewer/keying.h"

#include <string.h>

static Mat4 world_from_child_of(const Canvas *canvas, uint32_t parent)
{
    if (parent == NO_ENTITY) {
        return glms_mat4_identity();
    }
    return entity_transform(canvas->scene, parent, &canvas->moment);
}

/* `track` may be null. What lies between two keys is cut short, since it may become a key itself.
 */
static Vec3 value_at(const Track *track, double time, Vec3 unkeyed)
{
    if (!track) {
        return unkeyed;
    }
    Vec3 value = glms_vec3(track_sample(track, time, false));
    for (int i = 0; track_key_at(track, time) < 0 && i < 3; i++) {
        value.raw[i] = number_shorten(value.raw[i]);
    }
    return value;
}

/* For one whose values are in, and which stands at `world_from_own`. */
static void stand_at(Subject *subject, Mat4 world_from_own)
{
    subject->has_position = true;
    subject->has_scale = true;
    subject->aim = AIM_BY_ROTATION;
    subject->origin = glms_vec3(world_from_own.col[3]);
    const Mat4 turned =
        glms_mat4_mul(subject->world_from_parent, transform_rotation(subject->aim_value));
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 own = vec3_direction(glms_vec3(world_from_own.col[axis]));
        subject->axes[axis] = vec3_is_zero(own) ? vec3_direction(glms_vec3(turned.col[axis])) : own;
    }
}

static void see_entity(const Canvas *canvas, const Chosen *chosen, double time, Subject *subject)
{
    const Placement *placement = chosen->item.placement;
    const uint32_t entity = chosen_entities(chosen).first;
    const EntityTracks tracks = placement->tracks ? *placement->tracks : (EntityTracks){0};
    subject->world_from_parent =
        world_from_child_of(canvas, canvas->scene->expansion->entities[entity].parent);
    subject->position = value_at(tracks.position, time, placement->local.position);
    subject->aim_value = value_at(tracks.rotation, time, placement->local.rotation);
    subject->scale = value_at(tracks.scale, time, placement->local.scale);

    /* The handle of many copies stands at the position that they are laid out round. */
    const bool is_one = placement->copies->count == 1 && !placement->copies->varied;
    const Mat4 own = transform_make(subject->position, subject->aim_value, subject->scale);
    stand_at(subject, is_one ? entity_transform(canvas->scene, entity, &canvas->moment)
                             : glms_mat4_mul(subject->world_from_parent, own));
}

static PartDef part_at_time(const Item *item, double time)
{
    PartDef part;
    fields_set_defaults(&part_table, &part);
    if (item->record) {
        part = *(const PartDef *)item->record;
        fields_at_time(&part_table, &part, time, false);
    }
    return part;
}

/* At rest, with what the scene does to the nodes above it, but not to this one. */
static Mat4 model_from_part(const Model *model, const Item *item, double time)
{
    uint32_t node = item->model_node;
    Mat4 transform = model->nodes.items[node].parent_from_node;
    while (node != 0) {
        node = model->nodes.items[node].parent;
        const Item above = item_of_part(item->placement, model, node);
        const PartDef part = part_at_time(&above, time);
        transform =
            glms_mat4_mul(transform_make(part.position, part.rotation, part.scale), transform);
        transform = glms_mat4_mul(model->nodes.items[node].parent_from_node, transform);
    }
    return transform;
}

static void see_part(const Canvas *canvas, const Chosen *chosen, double time, Subject *subject)
{
    const Item *item = &chosen->item;
    const Model *model = stage_model(canvas->stage, item->placement->mesh);
    const Mat4 world_from_entity = world_from_child_of(canvas, chosen_entities(chosen).first);
    const Mat4 world_from_model =
        glms_mat4_mul(world_from_entity, model_fit(model, item->placement->mesh));
    const PartDef part = part_at_time(item, time);
    subject->world_from_parent =
        glms_mat4_mul(world_from_model, model_from_part(model, item, time));
    subject->position = part.position;
    subject->aim_value = part.rotation;
    subject->scale = part.scale;
    stand_at(subject, glms_mat4_mul(subject->world_from_parent,
                                    transform_make(part.position, part.rotation, part.scale)));
}

static void face_along(Subject *subject, Vec3 forward, Vec3 across)
{
    subject->axes[0] = across;
    subject->axes[1] = glms_vec3_cross(forward, across);
    subject->axes[2] = forward;
}

static void see_light(const Canvas *canvas, const Light *light, double time, Subject *subject)
{
    LightDef def = *light->def;
    fields_at_time(&light_table, &def, time, canvas->scene->raw);
    const LightPose pose = light_icon_pose(canvas, light);
    subject->world_from_parent = world_from_child_of(canvas, light->parent);
    subject->is_light = true;
    subject->light_type = def.type;
    memcpy(subject->size, def.size, sizeof def.size);
    subject->radius = def.radius;
    subject->range = def.range;
    subject->outer_degrees = def.outer_degrees;
    subject->inner_degrees = GIVEN(light_table, &def, inner_degrees) ? def.inner_degrees : 0;
    face_along(subject, pose.direction, pose.across);

    if (def.type != LIGHT_POINT && light->target == NO_ENTITY) {
        subject->aim = light->aims_at_point ? AIM_BY_TARGET : AIM_BY_DIRECTION;
        subject->aim_value = light->aims_at_point ? def.target : def.direction;
    }
    if (light_is_placeless(light)) {
        /* The direction runs from the icon to the camera's target, so it changes against the icon's
         * movement, and by its own length for each of that distance. */
        const Vec3 direction = transform_vector(subject->world_from_parent, def.direction);
        subject->origin = pose.position;
        subject->direction_per_move =
            -glms_vec3_norm(direction) / glms_vec3_distance(pose.position, canvas->camera_target);
    } else {
        subject->has_position = true;
        subject->position = def.position;
        subject->origin = transform_point(subject->world_from_parent, def.position);
    }
}

static void see_camera(const Canvas *canvas, const Camera *written, Subject *subject)
{
    Camera camera = *written;
    fields_at_time(&camera_table, &camera, canvas->moment.time, canvas->scene->raw);
    const Camera settled = camera_settle(written, canvas->stage, 1, &canvas->moment);
    const Mat4 axes = camera_axes(glms_vec3_sub(settled.target, settled.position), settled.up);
    subject->world_from_parent = mount_transform(canvas->stage, camera.mount, &canvas->moment);
    subject->has_position = true;
    subject->position = camera.position;
    subject->origin = settled.position;
    face_along(subject, glms_vec3(axes.col[2]), glms_vec3(axes.col[0]));
    if (camera.aims_by_rotation) {
        subject->aim = AIM_BY_ROTATION;
        subject->aim_value = camera.rotation;
    } else if (!camera.aim.is_on_entity) {
        subject->aim = AIM_BY_TARGET;
        subject->aim_value = camera.target;
    }
}

bool subject_of(const Canvas *canvas, const Chosen *chosen, Subject *out)
{
    const Item *item = &chosen->item;
    Subject subject = {.clock = chosen_clock(chosen, canvas->scene)};
    const double time = canvas->moment.time + subject.clock;
    if (item->kind == ITEM_ENTITY) {
        see_entity(canvas, chosen, time, &subject);
    } else if (item->kind == ITEM_PART) {
        see_part(canvas, chosen, time, &subject);
    } else if (item->kind == ITEM_LIGHT) {
        see_light(canvas, item->light, time, &subject);
    } else if (item->kind == ITEM_CAMERA && camera_has_icon(canvas, item->record)) {
        see_camera(canvas, item->record, &subject);
    } else {
        return false;
    }
    if (!isfinite(glms_mat4_inv(subject.world_from_parent).raw[0][0])) {
        return false;
    }
    *out = subject;
    return true;
}
