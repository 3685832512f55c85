#include "viewer/handles.h"

#include "viewer/light_icons.h"

#include <assert.h>

/* An arrow can be held at each tenth of its length, from where it leaves the centre's grip. */
enum { GRIP_STEPS = 10, FIRST_GRIP_STEP = 3 };
/* A dragged value is rounded to about what this movement changes it by. */
enum { ROUNDING_POINTS = 3 };
/* A component that moves by less than so small a part of that keeps the digits that it has. */
enum { UNMOVED_DIVISOR = 100 };

/* Zero for the centre. */
static Vec3 part_direction(HandlePart part)
{
    static const Vec3 directions[HANDLE_PART_COUNT] = {
        [HANDLE_X] = {{1, 0, 0}},
        [HANDLE_Y] = {{0, 1, 0}},
        [HANDLE_Z] = {{0, 0, 1}},
    };
    assert(part < HANDLE_PART_COUNT);
    return directions[part];
}

static Mat4 world_from_child_of(const Canvas *canvas, uint32_t parent)
{
    if (parent == NO_ENTITY) {
        return glms_mat4_identity();
    }
    return entity_transform(canvas->scene, parent, &canvas->moment);
}

static Handle position_handle(Mat4 world_from_parent, Vec3 position)
{
    return (Handle){
        .key = "position",
        .value = position,
        .origin = transform_point(world_from_parent, position),
        .value_from_world = glms_mat4_inv(world_from_parent),
    };
}

static Handle entity_handle(const Canvas *canvas, const Selection *selection, double time)
{
    const Placement *placement = selection->item->placement;
    const uint32_t entity = selection_entities(selection).first;
    const uint32_t parent = canvas->scene->expansion->entities[entity].parent;
    const Track *track = placement->tracks ? placement->tracks->position : NULL;
    const Vec3 position =
        track ? glms_vec3(track_sample(track, time, false)) : placement->local.position;
    Handle handle = position_handle(world_from_child_of(canvas, parent), position);
    if (placement == canvas->scene->player) {
        handle.origin = glms_vec3_add(handle.origin, canvas->moment.player_offset);
    }
    return handle;
}

/* The direction runs from the icon to the camera's target, so it changes against the icon's
 * movement, and by its own length for each of that distance. */
static Handle direction_handle(const Canvas *canvas, const Light *light, Mat4 world_from_parent)
{
    const Vec3 direction = light->def->direction;
    const Vec3 icon = light_icon_pose(canvas, light).position;
    const float length = glms_vec3_norm(transform_vector(world_from_parent, direction));
    const float gain = length / glms_vec3_distance(icon, canvas->camera_target);
    return (Handle){
        .key = "direction",
        .value = direction,
        .origin = icon,
        .value_from_world = glms_mat4_scale(glms_mat4_inv(world_from_parent), -gain),
    };
}

static Handle light_handle(const Canvas *canvas, const Light *written, double time)
{
    LightDef def = *written->def;
    fields_at_time(&light_table, &def, time, canvas->scene->raw);
    Light now = *written;
    now.def = &def;
    const Light *light = &now;
    const Mat4 world_from_parent = world_from_child_of(canvas, light->parent);
    if (light_is_placeless(light)) {
        return direction_handle(canvas, light, world_from_parent);
    }
    return position_handle(world_from_parent, light->def->position);
}

bool handle_find(const Canvas *canvas, const Selection *selection, Handle *out)
{
    const Item *item = selection->item;
    if (!item || (item->kind != ITEM_LIGHT && item->kind != ITEM_ENTITY)) {
        return false;
    }
    const double clock = selection_clock(selection, canvas->scene);
    const double time = canvas->moment.time + clock;
    Handle handle = item->kind == ITEM_LIGHT ? light_handle(canvas, item->light, time)
                                             : entity_handle(canvas, selection, time);
    handle.clock = clock;
    /* A parent with a scale of 0 has no inverse. */
    const bool can_move = isfinite(handle.value_from_world.raw[0][0]);
    if (!can_move || !canvas_is_in_front(canvas, handle.origin)) {
        return false;
    }
    *out = handle;
    return true;
}

static Vec3 along_arrow(const Canvas *canvas, const Handle *handle, HandlePart part, float share)
{
    const float length = canvas_world_length(canvas, handle->origin, HANDLE_ARROW_POINTS * share);
    return vec3_along(handle->origin, part_direction(part), length);
}

Vec3 handle_tip(const Canvas *canvas, const Handle *handle, HandlePart part)
{
    return along_arrow(canvas, handle, part, 1);
}

static float points_from_arrow(const Canvas *canvas, const Handle *handle, HandlePart part,
                               ScreenPoint mouse)
{
    float least = INFINITY;
    for (int step = FIRST_GRIP_STEP; step <= GRIP_STEPS; step++) {
        const Vec3 grip = along_arrow(canvas, handle, part, (float)step / GRIP_STEPS);
        least = fminf(least, canvas_points_between(canvas, grip, mouse));
    }
    return least;
}

HandlePart handle_part_at(const Canvas *canvas, const Handle *handle, ScreenPoint mouse)
{
    if (canvas_points_between(canvas, handle->origin, mouse) < GRIP_RADIUS_POINTS) {
        return HANDLE_CENTER;
    }
    static const HandlePart arrows[] = {HANDLE_X, HANDLE_Y, HANDLE_Z};
    HandlePart nearest = HANDLE_NO_PART;
    float least = GRIP_RADIUS_POINTS;
    for (size_t i = 0; i < COUNT_OF(arrows); i++) {
        const float distance = points_from_arrow(canvas, handle, arrows[i], mouse);
        if (distance < least) {
            nearest = arrows[i];
            least = distance;
        }
    }
    return nearest;
}

/* Where the mouse's ray meets the plane that holds the part and comes nearest to facing the eye. */
static Vec3 point_under_mouse(const Canvas *canvas, const Handle *handle, HandlePart part,
                              ScreenPoint mouse)
{
    const Vec3 forward = canvas->view.forward;
    const Vec3 axis = part_direction(part);
    const Vec3 normal = vec3_along(forward, axis, -glms_vec3_dot(forward, axis));
    const Ray ray = canvas_ray(canvas, mouse);
    const float to_plane = glms_vec3_dot(glms_vec3_sub(handle->origin, ray.start), normal);
    return vec3_along(ray.start, ray.direction, to_plane / glms_vec3_dot(ray.direction, normal));
}

bool grab_begin(Grab *out, const Canvas *canvas, const Handle *handle, ScreenPoint mouse)
{
    const HandlePart part = handle_part_at(canvas, handle, mouse);
    if (part == HANDLE_NO_PART) {
        return false;
    }
    *out = (Grab){
        .handle = *handle, .part = part, .point = point_under_mouse(canvas, handle, part, mouse)};
    return true;
}

static float rounding_step(const Canvas *canvas, const Handle *handle)
{
    const float length = canvas_world_length(canvas, handle->origin, ROUNDING_POINTS);
    const Vec3 movement = glms_vec3_scale(canvas->view.right, length);
    return glms_vec3_norm(transform_vector(handle->value_from_world, movement));
}

bool grab_value(const Grab *grab, const Canvas *canvas, ScreenPoint mouse, Vec3 *out)
{
    const Handle *handle = &grab->handle;
    const Vec3 point = point_under_mouse(canvas, handle, grab->part, mouse);
    Vec3 movement = glms_vec3_sub(point, grab->point);
    if (grab->part != HANDLE_CENTER) {
        movement = glms_vec3_mul(movement, part_direction(grab->part));
    }
    const Vec3 change = transform_vector(handle->value_from_world, movement);
    const float step = rounding_step(canvas, handle);
    const bool is_usable = isfinite(glms_vec3_norm(change)) && step > 0;
    if (!is_usable) {
        return false;
    }
    Vec3 value = handle->value;
    for (size_t i = 0; i < COUNT_OF(value.raw); i++) {
        if (fabsf(change.raw[i]) > step / UNMOVED_DIVISOR) {
            value.raw[i] = round_to_step(value.raw[i] + change.raw[i], step);
        }
    }
    *out = value;
    return true;
}
