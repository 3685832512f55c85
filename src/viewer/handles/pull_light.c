/* What a drag of the knobs that aim a light or a camera, and size a light, writes. */
#include "viewer/handles/pull.h"

enum { WIDEST_CONE_DEGREES = 180 };

void pull_aim(const Pull *pull, const Held *held)
{
    const Vec3 grip = pull->grab->grip.at;
    const Vec3 movement = pull_in_plane(pull, grip, pull->canvas->view.forward);
    if (held->subject.aim == AIM_BY_TARGET) {
        pull_shift_value(pull, held, "target", held->subject.aim_value,
                         pull_settle(pull, grip, movement), pull->fine_step);
    } else {
        pull_write_direction(pull, held,
                             glms_vec3_sub(glms_vec3_add(grip, movement), held->subject.origin));
    }
}

/* A length that grows by `gain` for each unit that its grip is pulled, and is at least `least`. */
static float pulled_length(const Pull *pull, float before, float gain, float least)
{
    const float pulled = before + gain * pull_along(pull, pull->grab->grip.direction);
    const float step = canvas_snap_step(pull->canvas, pull->grab->handle.origin);
    return round_to_step(fmaxf(pull->snaps ? nearest_multiple(pulled, step) : pulled, least),
                         pull->fine_step);
}

static float pulled_cone_degrees(const Pull *pull, const Subject *light)
{
    const Grip *grip = &pull->grab->grip;
    const Vec3 normal = glms_vec3_cross(light->axes[2], grip->direction);
    const Vec3 side = glms_vec3_add(glms_vec3_sub(grip->at, light->origin),
                                    pull_in_plane(pull, light->origin, normal));
    const float edge_on = fabsf(glms_vec3_dot(normal, pull->canvas->view.forward));
    const Vec3 slid = vec3_along(glms_vec3_sub(grip->at, light->origin), grip->direction,
                                 pull_along(pull, grip->direction));
    const Vec3 spoke = edge_on < EDGE_ON_COSINE ? slid : side;
    const float degrees = glm_deg(
        atan2f(fabsf(glms_vec3_dot(spoke, grip->direction)), glms_vec3_dot(spoke, light->axes[2])));
    const float step = pull->snaps ? SNAP_DEGREES / 3 : 1;
    return fminf(fmaxf(nearest_multiple(degrees, step), step), WIDEST_CONE_DEGREES);
}

void pull_size_light(const Pull *pull, const Held *held)
{
    const Subject *light = &held->subject;
    const Grip *grip = &pull->grab->grip;
    const float least = pull->fine_step;
    if (grip->kind == GRIP_SIDE) {
        Vec3 size = VEC3(light->size[0], light->size[1], 0);
        size.raw[grip->axis] = pulled_length(pull, size.raw[grip->axis], 2, least);
        pull_write_numbers(pull, held, "size", FIELD_SCALE, size, 2);
    } else if (grip->kind == GRIP_RADIUS) {
        pull_write_json(pull, held, "radius",
                        number_text(pulled_length(pull, light->radius, 1, 0)).digits);
    } else if (grip->kind == GRIP_RANGE) {
        pull_write_json(pull, held, "range",
                        number_text(pulled_length(pull, light->range, 1, least)).digits);
    } else {
        const float degrees = pulled_cone_degrees(pull, light);
        pull_write_json(pull, held, "outer_angle", number_text(degrees).digits);
        if (light->inner_degrees > 0) {
            /* It may not pass the outer one. */
            const float inner = roundf(light->inner_degrees * degrees / light->outer_degrees);
            pull_write_json(pull, held, "inner_angle", number_text(fminf(inner, degrees)).digits);
        }
    }
}
