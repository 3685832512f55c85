#include "viewer/handles/grab.h"

#include <stdlib.h>

/* A dragged length is rounded to about what this movement changes it by. */
enum { ROUNDING_POINTS = 3 };

/* A number that changes by less than so small a part of its step keeps the digits that it has. */
enum { UNMOVED_DIVISOR = 100 };

#define SNAP_DEGREES 15.0F
#define SNAP_SCALE 0.1F
#define ANGLE_STEP 0.01F /* Of the angles that come out of a turn about another axis. */
#define DIRECTION_STEP 0.011F
#define SCALE_SHARE 0.02F /* A scale is rounded to about this share of itself. */
#define EDGE_ON_COSINE 0.2F

enum { DOUBLING_POINTS = 100 }; /* Of dragging the centre to the right. */
enum { WIDEST_CONE_DEGREES = 180 };

/* One position of the mouse. */
typedef struct Motion {
    Grab *grab;
    const Canvas *canvas;
    ScreenPoint mouse;
    bool snaps;
    float fine_step; /* A length in the world that can just be seen. */
    Assignments *out;
} Motion;

bool grab_begin(Grab *out, const Canvas *canvas, const Selection *selection, ToolChoice choice,
                ScreenPoint mouse)
{
    Handle handle;
    if (!handle_find(canvas, selection, choice, &handle)) {
        return false;
    }
    const Grip *grip = handle_grip_at(canvas, &handle, mouse);
    if (!grip) {
        return false;
    }
    *out = (Grab){.handle = handle, .grip = *grip, .pressed_at = mouse, .last_mouse = mouse};
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        Held held = {0};
        if (selection_is_outermost(selection, chosen) &&
            subject_of(canvas, chosen, &held.subject)) {
            held.path = item_path(&out->arena, &chosen->item);
            held.last_rotation = held.subject.aim_value;
            ARRAY_PUSH(out->held, held);
        }
    }
    return true;
}

void grab_release(Grab *grab)
{
    arena_release(&grab->arena);
    free(grab->held.items);
    *grab = (Grab){0};
}

static void write_json(const Motion *motion, const Held *held, const char *key, const char *json)
{
    assignments_add(motion->out, held->path, key, json);
    assignments_last(motion->out)->clock = held->subject.clock;
}

/* `type` says whether equal numbers may be written as one. */
static void write_numbers(const Motion *motion, const Held *held, const char *key, FieldType type,
                          Vec3 value, uint32_t count)
{
    Text json = {0};
    field_add_value(&json, &(Field){.type = type, .count = count}, value.raw);
    write_json(motion, held, key, json.data);
    text_release(&json);
}

static void write_vector(const Motion *motion, const Held *held, const char *key, Vec3 value)
{
    write_numbers(motion, held, key, FIELD_VECTOR, value, 3);
}

static Vec3 round_what_changed(Vec3 before, Vec3 after, float step)
{
    Vec3 value = before;
    for (int i = 0; i < 3; i++) {
        if (fabsf(after.raw[i] - before.raw[i]) > step / UNMOVED_DIVISOR) {
            value.raw[i] = round_to_step(after.raw[i], step);
        }
    }
    return value;
}

static Vec3 into_parent(const Held *held, Vec3 world_vector)
{
    return transform_vector(glms_mat4_inv(held->subject.world_from_parent), world_vector);
}

/* Moves one of the subject's values by a movement in the world. Several things keep their distances
 * only if they are rounded finely, and so does one that is snapped along a slanted axis. */
static void shift_value(const Motion *motion, const Held *held, const char *key, Vec3 before,
                        Vec3 movement, float step)
{
    const Vec3 step_across = glms_vec3_scale(motion->canvas->view.right, step);
    const bool is_exact = motion->snaps || motion->grab->held.count > 1;
    const float own_step = glms_vec3_norm(into_parent(held, step_across)) / (is_exact ? 10 : 1);
    const Vec3 after = glms_vec3_add(before, into_parent(held, movement));
    if (isfinite(glms_vec3_norm(after)) && own_step > 0) {
        write_vector(motion, held, key, round_what_changed(before, after, own_step));
    }
}

/* How far the mouse has gone within a plane through `point`. */
static Vec3 movement_in_plane(const Motion *motion, Vec3 point, Vec3 normal)
{
    const Vec3 from =
        canvas_point_in_plane(motion->canvas, motion->grab->pressed_at, point, normal);
    const Vec3 to = canvas_point_in_plane(motion->canvas, motion->mouse, point, normal);
    return glms_vec3_sub(to, from);
}

/* In the plane that holds the line and comes nearest to facing the eye. */
static float movement_along(const Motion *motion, Vec3 direction)
{
    const Vec3 origin = motion->grab->handle.origin;
    const Vec3 sight = canvas_sight_line(motion->canvas, origin);
    const Vec3 normal = vec3_along(sight, direction, -glms_vec3_dot(sight, direction));
    return glms_vec3_dot(movement_in_plane(motion, origin, normal), direction);
}

static float snap(float value, float step)
{
    return roundf(value / step) * step;
}

/* Ends a movement from `start` at round places, on each of the handle's axes that it goes along. */
static Vec3 settle_movement(const Motion *motion, Vec3 start, Vec3 movement)
{
    const float step = canvas_snap_step(motion->canvas, motion->grab->handle.origin);
    Vec3 settled = movement;
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = motion->grab->handle.axes[i];
        const float from = glms_vec3_dot(start, axis);
        const float amount = glms_vec3_dot(movement, axis);
        if (fabsf(amount) <= motion->fine_step / UNMOVED_DIVISOR) {
            continue;
        }
        if (motion->snaps) {
            settled = vec3_along(settled, axis, snap(from + amount, step) - from - amount);
        } else if (motion->grab->held.count > 1) {
            settled = vec3_along(settled, axis, round_to_step(amount, motion->fine_step) - amount);
        }
    }
    return settled;
}

static void move(const Motion *motion)
{
    const Grab *grab = motion->grab;
    const Grip *grip = &grab->grip;
    Vec3 movement;
    if (grip->kind == GRIP_ARROW) {
        movement = glms_vec3_scale(grip->direction, movement_along(motion, grip->direction));
    } else {
        const Vec3 normal =
            grip->kind == GRIP_PLANE ? grip->direction : motion->canvas->view.forward;
        movement = movement_in_plane(motion, grab->handle.origin, normal);
    }
    movement =
        settle_movement(motion, grab->held.items[grab->held.count - 1].subject.origin, movement);

    for (size_t i = 0; i < grab->held.count; i++) {
        const Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        const float gain = subject->direction_per_move;
        if (subject->has_position) {
            shift_value(motion, held, "position", subject->position, movement, motion->fine_step);
        } else if (grab->held.count == 1) {
            shift_value(motion, held, "direction", subject->aim_value,
                        glms_vec3_scale(movement, gain), motion->fine_step * fabsf(gain));
        }
    }
}

/* Anticlockwise on the screen, which is how a positive turn looks about an axis that points away.
 */
static float screen_degrees(ScreenPoint center, ScreenPoint point)
{
    return glm_deg(atan2f(center.y - point.y, point.x - center.x));
}

static void follow_ring(const Motion *motion)
{
    Grab *grab = motion->grab;
    const Handle *handle = &grab->handle;
    const Vec3 sight = canvas_sight_line(motion->canvas, handle->origin);
    const float away = glms_vec3_dot(grab->grip.direction, sight);
    if (fabsf(away) < EDGE_ON_COSINE) {
        /* It looks like a line, so its near side is pulled along that. */
        const Vec3 tangent = vec3_direction(glms_vec3_cross(sight, grab->grip.direction));
        grab->turned_degrees = glm_deg(movement_along(motion, tangent) / handle->length);
        return;
    }
    const ScreenPoint center = canvas_project(motion->canvas, handle->origin);
    const float swept =
        screen_degrees(center, motion->mouse) - screen_degrees(center, grab->last_mouse);
    grab->turned_degrees += remainderf(swept, 360) * (away > 0 ? 1.0F : -1.0F);
}

static void turn_angles(const Motion *motion, Held *held, float radians)
{
    const Subject *subject = &held->subject;
    const float sign = transform_mirrors(subject->world_from_parent) ? -1 : 1;
    const Vec3 axis = vec3_direction(into_parent(held, motion->grab->grip.direction));
    const Mat4 turned = glms_mat4_mul(glms_rotate_make(radians * sign, axis),
                                      transform_rotation(subject->aim_value));
    held->last_rotation = transform_angles(turned, held->last_rotation);

    Vec3 value = subject->aim_value;
    for (int i = 0; i < 3; i++) {
        if (fabsf(held->last_rotation.raw[i] - value.raw[i]) > ANGLE_STEP / 2) {
            value.raw[i] = round_to_step(held->last_rotation.raw[i], ANGLE_STEP * 2);
        }
    }
    write_vector(motion, held, "rotation", value);
}

/* How far a point goes, as it turns about the handle. */
static Vec3 swing(const Motion *motion, Vec3 point, float radians)
{
    const Vec3 spoke = glms_vec3_sub(point, motion->grab->handle.origin);
    return glms_vec3_sub(glms_vec3_rotate(spoke, radians, motion->grab->grip.direction), spoke);
}

static void write_direction(const Motion *motion, const Held *held, Vec3 in_world)
{
    const Vec3 direction = vec3_direction(into_parent(held, in_world));
    if (isfinite(direction.x) && !vec3_is_zero(direction)) {
        write_vector(motion, held, "direction",
                     round_what_changed(VEC3(0, 0, 0), direction, DIRECTION_STEP));
    }
}

static void rotate(const Motion *motion)
{
    Grab *grab = motion->grab;
    follow_ring(motion);
    const float radians = glm_rad(snap(grab->turned_degrees, motion->snaps ? SNAP_DEGREES : 1));
    for (size_t i = 0; isfinite(radians) && i < grab->held.count; i++) {
        Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        if (subject->has_position && grab->held.count > 1) {
            shift_value(motion, held, "position", subject->position,
                        swing(motion, subject->origin, radians), motion->fine_step);
        }
        if (subject->aim == AIM_BY_ROTATION) {
            turn_angles(motion, held, radians);
        } else if (subject->aim == AIM_BY_DIRECTION) {
            write_direction(motion, held,
                            glms_vec3_rotate(subject->axes[2], radians, grab->grip.direction));
        } else if (subject->aim == AIM_BY_TARGET) {
            const Vec3 target = transform_point(subject->world_from_parent, subject->aim_value);
            shift_value(motion, held, "target", subject->aim_value, swing(motion, target, radians),
                        motion->fine_step);
        }
    }
}

/* It never reaches 0, where a thing would vanish. */
static float settle_scale(float value, bool snaps)
{
    const float size = fabsf(value);
    if (size == 0) {
        return 0;
    }
    const float snapped = round_to_step(fmaxf(snap(size, SNAP_SCALE), SNAP_SCALE), SNAP_SCALE * 2);
    return copysignf(snaps ? snapped : round_to_step(size, size * SCALE_SHARE), value);
}

static float scale_factor(const Motion *motion)
{
    const Grab *grab = motion->grab;
    const float pixels_per_point = motion->canvas->pixels_per_point;
    if (grab->grip.kind == GRIP_GROW) {
        const float points = (motion->mouse.x - grab->pressed_at.x) / pixels_per_point;
        const float factor = exp2f(points / DOUBLING_POINTS);
        return motion->snaps ? fmaxf(snap(factor, SNAP_SCALE), SNAP_SCALE) : factor;
    }
    const float pulled = movement_along(motion, grab->grip.direction) / grab->handle.length;
    return fmaxf(1 + pulled, SCALE_SHARE);
}

static void scale(const Motion *motion)
{
    const Grab *grab = motion->grab;
    const bool is_uniform = grab->grip.kind == GRIP_GROW;
    const float factor = scale_factor(motion);
    for (size_t i = 0; isfinite(factor) && i < grab->held.count; i++) {
        const Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        if (subject->has_position && grab->held.count > 1) {
            Vec3 spoke = glms_vec3_sub(subject->origin, grab->handle.origin);
            if (!is_uniform) {
                spoke = glms_vec3_scale(grab->grip.direction,
                                        glms_vec3_dot(spoke, grab->grip.direction));
            }
            shift_value(motion, held, "position", subject->position,
                        glms_vec3_scale(spoke, factor - 1), motion->fine_step);
        }
        Vec3 value = subject->scale;
        for (int axis = 0; axis < 3; axis++) {
            if (is_uniform || axis == grab->grip.axis) {
                value.raw[axis] =
                    settle_scale(value.raw[axis] * factor, motion->snaps && !is_uniform);
            }
        }
        if (subject->has_scale) {
            write_numbers(motion, held, "scale", FIELD_SCALE, value, 3);
        }
    }
}

static void aim(const Motion *motion, const Held *held)
{
    const Vec3 grip = motion->grab->grip.at;
    const Vec3 movement = movement_in_plane(motion, grip, motion->canvas->view.forward);
    if (held->subject.aim == AIM_BY_TARGET) {
        shift_value(motion, held, "target", held->subject.aim_value,
                    settle_movement(motion, grip, movement), motion->fine_step);
    } else {
        write_direction(motion, held,
                        glms_vec3_sub(glms_vec3_add(grip, movement), held->subject.origin));
    }
}

/* A length that grows by `gain` for each unit that its grip is pulled, and is at least `least`. */
static float pulled_length(const Motion *motion, float before, float gain, float least)
{
    const float pulled = before + gain * movement_along(motion, motion->grab->grip.direction);
    const float step = canvas_snap_step(motion->canvas, motion->grab->handle.origin);
    return round_to_step(fmaxf(motion->snaps ? snap(pulled, step) : pulled, least),
                         motion->fine_step);
}

static float pulled_cone_degrees(const Motion *motion, const Subject *light)
{
    const Grip *grip = &motion->grab->grip;
    const Vec3 normal = glms_vec3_cross(light->axes[2], grip->direction);
    const Vec3 side = glms_vec3_add(glms_vec3_sub(grip->at, light->origin),
                                    movement_in_plane(motion, light->origin, normal));
    const float edge_on = fabsf(glms_vec3_dot(normal, motion->canvas->view.forward));
    const Vec3 slid = vec3_along(glms_vec3_sub(grip->at, light->origin), grip->direction,
                                 movement_along(motion, grip->direction));
    const Vec3 spoke = edge_on < EDGE_ON_COSINE ? slid : side;
    const float degrees = glm_deg(
        atan2f(fabsf(glms_vec3_dot(spoke, grip->direction)), glms_vec3_dot(spoke, light->axes[2])));
    const float step = motion->snaps ? SNAP_DEGREES / 3 : 1;
    return fminf(fmaxf(snap(degrees, step), step), WIDEST_CONE_DEGREES);
}

static void size_light(const Motion *motion, const Held *held)
{
    const Subject *light = &held->subject;
    const Grip *grip = &motion->grab->grip;
    const float least = motion->fine_step;
    if (grip->kind == GRIP_SIDE) {
        Vec3 size = VEC3(light->size[0], light->size[1], 0);
        size.raw[grip->axis] = pulled_length(motion, size.raw[grip->axis], 2, least);
        write_numbers(motion, held, "size", FIELD_SCALE, size, 2);
    } else if (grip->kind == GRIP_RADIUS) {
        write_json(motion, held, "radius",
                   number_text(pulled_length(motion, light->radius, 1, 0)).digits);
    } else if (grip->kind == GRIP_RANGE) {
        write_json(motion, held, "range",
                   number_text(pulled_length(motion, light->range, 1, least)).digits);
    } else {
        const float degrees = pulled_cone_degrees(motion, light);
        write_json(motion, held, "outer_angle", number_text(degrees).digits);
        if (light->inner_degrees > 0) {
            /* It may not pass the outer one. */
            const float inner = roundf(light->inner_degrees * degrees / light->outer_degrees);
            write_json(motion, held, "inner_angle", number_text(fminf(inner, degrees)).digits);
        }
    }
}

void grab_move(Grab *grab, const Canvas *canvas, ScreenPoint mouse, Snapping snapping,
               Assignments *out)
{
    const Motion motion = {
        .grab = grab,
        .canvas = canvas,
        .mouse = mouse,
        .snaps = snapping == SNAP_TO_STEPS,
        .fine_step = canvas_world_length(canvas, grab->handle.origin, ROUNDING_POINTS),
        .out = out,
    };
    if (!(motion.fine_step > 0)) {
        return; /* The view has flown past it. */
    }
    switch (grab->grip.kind) {
    case GRIP_FREE:
    case GRIP_ARROW:
    case GRIP_PLANE:
        move(&motion);
        break;
    case GRIP_RING:
        rotate(&motion);
        break;
    case GRIP_STRETCH:
    case GRIP_GROW:
        scale(&motion);
        break;
    case GRIP_AIM:
        aim(&motion, &grab->held.items[0]);
        break;
    default:
        size_light(&motion, &grab->held.items[0]);
        break;
    }
    grab->last_mouse = mouse;
}
