/* What a drag of the handle that scales writes. */
#include "viewer/handles/pull.h"

#define SNAP_SCALE 0.1F
#define SCALE_SHARE 0.02F /* A scale is rounded to about this share of itself. */

enum { DOUBLING_POINTS = 100 }; /* Of dragging the centre to the right. */

/* It never reaches 0, where a thing would vanish. */
static float settle_scale(float value, bool snaps)
{
    const float size = fabsf(value);
    if (size == 0) {
        return 0;
    }
    const float snapped =
        round_to_step(fmaxf(nearest_multiple(size, SNAP_SCALE), SNAP_SCALE), SNAP_SCALE * 2);
    return copysignf(snaps ? snapped : round_to_step(size, size * SCALE_SHARE), value);
}

static float scale_factor(const Pull *pull)
{
    const Grab *grab = pull->grab;
    const float pixels_per_point = pull->canvas->pixels_per_point;
    if (grab->grip.kind == GRIP_GROW) {
        const float points = (pull->mouse.x - grab->pressed_at.x) / pixels_per_point;
        const float factor = exp2f(points / DOUBLING_POINTS);
        return pull->snaps ? fmaxf(nearest_multiple(factor, SNAP_SCALE), SNAP_SCALE) : factor;
    }
    const float pulled = pull_along(pull, grab->grip.direction) / grab->handle.length;
    return fmaxf(1 + pulled, SCALE_SHARE);
}

void pull_scale(const Pull *pull)
{
    const Grab *grab = pull->grab;
    const bool is_uniform = grab->grip.kind == GRIP_GROW;
    const float factor = scale_factor(pull);
    for (size_t i = 0; isfinite(factor) && i < grab->held.count; i++) {
        const Held *held = &grab->held.items[i];
        const Subject *subject = &held->subject;
        if (subject->has_position && grab->held.count > 1) {
            Vec3 spoke = glms_vec3_sub(subject->origin, grab->handle.origin);
            if (!is_uniform) {
                spoke = glms_vec3_scale(grab->grip.direction,
                                        glms_vec3_dot(spoke, grab->grip.direction));
            }
            pull_shift_value(pull, held, "position", subject->position,
                             glms_vec3_scale(spoke, factor - 1), pull->fine_step);
        }
        Vec3 value = subject->scale;
        for (int axis = 0; axis < 3; axis++) {
            if (is_uniform || axis == grab->grip.axis) {
                value.raw[axis] =
                    settle_scale(value.raw[axis] * factor, pull->snaps && !is_uniform);
            }
        }
        if (subject->has_scale) {
            pull_write_numbers(pull, held, "scale", FIELD_SCALE, value, 3);
        }
    }
}
