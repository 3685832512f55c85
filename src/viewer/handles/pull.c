#include "viewer/handles/pull.h"

/* A number that changes by less than so small a part of its step keeps the digits that it has. */
enum { UNMOVED_DIVISOR = 100 };

#define DIRECTION_STEP 0.011F

void pull_write_json(const Pull *pull, const Held *held, const char *key, const char *json)
{
    assignments_add(pull->out, held->path, key, json);
    assignments_last(pull->out)->clock = held->subject.clock;
}

void pull_write_numbers(const Pull *pull, const Held *held, const char *key, FieldType type,
                        Vec3 value, uint32_t count)
{
    Text json = {0};
    field_add_value(&json, &(Field){.type = type, .count = count}, value.raw);
    pull_write_json(pull, held, key, json.data);
    text_release(&json);
}

void pull_write_vector(const Pull *pull, const Held *held, const char *key, Vec3 value)
{
    pull_write_numbers(pull, held, key, FIELD_VECTOR, value, 3);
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

Vec3 held_into_parent(const Held *held, Vec3 world_vector)
{
    return transform_vector(glms_mat4_inv(held->subject.world_from_parent), world_vector);
}

/* Moves one of the subject's values by a movement in the world. Several things keep their distances
 * only if they are rounded finely, and so does one that is snapped along a slanted axis. */
void pull_shift_value(const Pull *pull, const Held *held, const char *key, Vec3 before,
                      Vec3 movement, float step)
{
    const Vec3 step_across = glms_vec3_scale(pull->canvas->view.right, step);
    const bool is_exact = pull->snaps || pull->grab->held.count > 1;
    const float own_step =
        glms_vec3_norm(held_into_parent(held, step_across)) / (is_exact ? 10 : 1);
    const Vec3 after = glms_vec3_add(before, held_into_parent(held, movement));
    if (isfinite(glms_vec3_norm(after)) && own_step > 0) {
        pull_write_vector(pull, held, key, round_what_changed(before, after, own_step));
    }
}

Vec3 pull_in_plane(const Pull *pull, Vec3 point, Vec3 normal)
{
    const Vec3 from = canvas_point_in_plane(pull->canvas, pull->grab->pressed_at, point, normal);
    const Vec3 to = canvas_point_in_plane(pull->canvas, pull->mouse, point, normal);
    return glms_vec3_sub(to, from);
}

/* In the plane that holds the line and comes nearest to facing the eye. */
float pull_along(const Pull *pull, Vec3 direction)
{
    const Vec3 origin = pull->grab->handle.origin;
    const Vec3 sight = canvas_sight_line(pull->canvas, origin);
    const Vec3 normal = vec3_along(sight, direction, -glms_vec3_dot(sight, direction));
    return glms_vec3_dot(pull_in_plane(pull, origin, normal), direction);
}

Vec3 pull_settle(const Pull *pull, Vec3 start, Vec3 movement)
{
    const float step = canvas_snap_step(pull->canvas, pull->grab->handle.origin);
    Vec3 settled = movement;
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = pull->grab->handle.axes[i];
        const float from = glms_vec3_dot(start, axis);
        const float amount = glms_vec3_dot(movement, axis);
        if (fabsf(amount) <= pull->fine_step / UNMOVED_DIVISOR) {
            continue;
        }
        if (pull->snaps) {
            settled =
                vec3_along(settled, axis, nearest_multiple(from + amount, step) - from - amount);
        } else if (pull->grab->held.count > 1) {
            settled = vec3_along(settled, axis, round_to_step(amount, pull->fine_step) - amount);
        }
    }
    return settled;
}

void pull_write_direction(const Pull *pull, const Held *held, Vec3 in_world)
{
    const Vec3 direction = vec3_direction(held_into_parent(held, in_world));
    if (isfinite(direction.x) && !vec3_is_zero(direction)) {
        pull_write_vector(pull, held, "direction",
                          round_what_changed(VEC3(0, 0, 0), direction, DIRECTION_STEP));
    }
}

void pull_move(const Pull *pull)
{
    const Grab *grab = pull->grab;
    const Grip *grip = &grab->grip;
    Vec3 movement;
    if (grip->kind == GRIP_ARROW) {
        movement = glms_vec3_scale(grip->direction, pull_along(pull, grip->direction));
    } else {
        const Vec3 normal = grip->kind == GRIP_PLANE ? grip->direction : pull->canvas->view.forward;
        movement = pull_in_plane(pull, grab->handle.origin, normal);
    }
    movement = pull_settle(pull, grab->held.items[grab->held.count - 1].subject.origin, movement);

    for (size_t i = 0; i < grab->held.count; i++) {
        const Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        const float gain = subject->direction_per_move;
        if (subject->has_position) {
            pull_shift_value(pull, held, "position", subject->position, movement, pull->fine_step);
        } else if (grab->held.count == 1) {
            pull_shift_value(pull, held, "direction", subject->aim_value,
                             glms_vec3_scale(movement, gain), pull->fine_step * fabsf(gain));
        }
    }
}
