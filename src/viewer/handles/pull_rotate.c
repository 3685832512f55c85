/* What a drag of a ring writes. */
#include "viewer/handles/pull.h"

#define ANGLE_STEP 0.01F /* Of the angles that come out of a turn about another axis. */

/* Anticlockwise on the screen, which is how a positive turn looks about an axis that points away.
 */
static float screen_degrees(ScreenPoint center, ScreenPoint point)
{
    return glm_deg(atan2f(center.y - point.y, point.x - center.x));
}

static void follow_ring(const Pull *pull)
{
    Grab *grab = pull->grab;
    const Handle *handle = &grab->handle;
    const Vec3 sight = canvas_sight_line(pull->canvas, handle->origin);
    const float away = glms_vec3_dot(grab->grip.direction, sight);
    if (fabsf(away) < EDGE_ON_COSINE) {
        /* It looks like a line, so its near side is pulled along that. */
        const Vec3 tangent = vec3_direction(glms_vec3_cross(sight, grab->grip.direction));
        grab->turned_degrees = glm_deg(pull_along(pull, tangent) / handle->length);
        return;
    }
    const ScreenPoint center = canvas_project(pull->canvas, handle->origin);
    const float swept =
        screen_degrees(center, pull->mouse) - screen_degrees(center, grab->last_mouse);
    grab->turned_degrees += remainderf(swept, 360) * (away > 0 ? 1.0F : -1.0F);
}

static void turn_angles(const Pull *pull, Held *held, float radians)
{
    const Subject *subject = &held->subject;
    const float sign = transform_mirrors(subject->world_from_parent) ? -1 : 1;
    const Vec3 axis = vec3_direction(held_into_parent(held, pull->grab->grip.direction));
    const Mat4 turned = glms_mat4_mul(glms_rotate_make(radians * sign, axis),
                                      transform_rotation(subject->aim_value));
    held->last_rotation = transform_angles(turned, held->last_rotation);

    Vec3 value = subject->aim_value;
    for (int i = 0; i < 3; i++) {
        if (fabsf(held->last_rotation.raw[i] - value.raw[i]) > ANGLE_STEP / 2) {
            value.raw[i] = round_to_step(held->last_rotation.raw[i], ANGLE_STEP * 2);
        }
    }
    pull_write_vector(pull, held, "rotation", value);
}

/* How far a point goes, as it turns about the handle. */
static Vec3 swing(const Pull *pull, Vec3 point, float radians)
{
    const Vec3 spoke = glms_vec3_sub(point, pull->grab->handle.origin);
    return glms_vec3_sub(glms_vec3_rotate(spoke, radians, pull->grab->grip.direction), spoke);
}

void pull_rotate(const Pull *pull)
{
    Grab *grab = pull->grab;
    follow_ring(pull);
    const float radians =
        glm_rad(nearest_multiple(grab->turned_degrees, pull->snaps ? SNAP_DEGREES : 1));
    for (size_t i = 0; isfinite(radians) && i < grab->held.count; i++) {
        Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        if (subject->has_position && grab->held.count > 1) {
            pull_shift_value(pull, held, "position", subject->position,
                             swing(pull, subject->origin, radians), pull->fine_step);
        }
        if (subject->aim == AIM_BY_ROTATION) {
            turn_angles(pull, held, radians);
        } else if (subject->aim == AIM_BY_DIRECTION) {
            pull_write_direction(pull, held,
                                 glms_vec3_rotate(subject->axes[2], radians, grab->grip.direction));
        } else if (subject->aim == AIM_BY_TARGET) {
            const Vec3 target = transform_point(subject->world_from_parent, subject->aim_value);
            pull_shift_value(pull, held, "target", subject->aim_value, swing(pull, target, radians),
                             pull->fine_step);
        }
    }
}
