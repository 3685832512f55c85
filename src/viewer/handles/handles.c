#include "viewer/handles/handles.h"

#include <assert.h>

/* An arrow can be held at each tenth of its length, from where it leaves the centre's grip. */
enum { ARROW_STEPS = 10, FIRST_ARROW_STEP = 3 };

/* In lengths of an arrow. */
#define PLANE_OFFSET 0.36F
#define AIM_OFFSET 1.6F
#define CONE_LENGTH 2.2F
#define LEAST_SIZE_OFFSET 0.3F /* So that the grip of a size of 0 is clear of the centre's. */
#define RING_OVERLAP 0.12F     /* How far behind its centre a ring still shows. */

/* Of the angle between an axis and the line of sight. */
#define END_ON_COSINE 0.985F
#define PLANE_EDGE_ON_COSINE 0.25F

static void add_grip(Handle *handle, Grip grip)
{
    assert(handle->grip_count < MOST_GRIPS);
    handle->grips[handle->grip_count++] = grip;
}

/* 1 if the axis points at the eye or away from it, and 0 if it lies across the picture. */
static float facing(const Canvas *canvas, const Handle *handle, Vec3 axis)
{
    return fabsf(glms_vec3_dot(axis, canvas_sight_line(canvas, handle->origin)));
}

static void add_shafts(const Canvas *canvas, Handle *handle, GripKind kind)
{
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 direction = handle->axes[axis];
        if (facing(canvas, handle, direction) < END_ON_COSINE) {
            add_grip(handle, (Grip){.kind = kind,
                                    .axis = axis,
                                    .at = vec3_along(handle->origin, direction, handle->length),
                                    .direction = direction});
        }
    }
}

static void add_planes(const Canvas *canvas, Handle *handle)
{
    for (int axis = 0; axis < 3; axis++) {
        const Vec3 between =
            glms_vec3_add(handle->axes[(axis + 1) % 3], handle->axes[(axis + 2) % 3]);
        if (facing(canvas, handle, handle->axes[axis]) > PLANE_EDGE_ON_COSINE) {
            add_grip(handle, (Grip){.kind = GRIP_PLANE,
                                    .axis = axis,
                                    .at = vec3_along(handle->origin, between,
                                                     handle->length * PLANE_OFFSET),
                                    .direction = handle->axes[axis]});
        }
    }
}

/* Each is marked by its point that lies toward the eye and between the other two rings. */
static void add_rings(const Canvas *canvas, Handle *handle)
{
    const Vec3 sight = canvas_sight_line(canvas, handle->origin);
    for (int axis = 0; axis < 3; axis++) {
        Vec3 between = VEC3(0, 0, 0);
        for (int step = 1; step < 3; step++) {
            const Vec3 other = handle->axes[(axis + step) % 3];
            between = vec3_along(between, other, glms_vec3_dot(other, sight) > 0 ? -1 : 1);
        }
        add_grip(handle,
                 (Grip){.kind = GRIP_RING,
                        .axis = axis,
                        .at = vec3_along(handle->origin, vec3_direction(between), handle->length),
                        .direction = handle->axes[axis]});
    }
}

static void add_size_grip(Handle *handle, GripKind kind, int axis, Vec3 direction, float extent)
{
    const float offset = fmaxf(extent, handle->length * LEAST_SIZE_OFFSET);
    add_grip(handle, (Grip){.kind = kind,
                            .axis = axis,
                            .at = vec3_along(handle->origin, direction, offset),
                            .direction = direction});
}

float spot_cone_length(const Canvas *canvas, Vec3 position)
{
    return canvas_world_length(canvas, position, HANDLE_ARROW_POINTS * CONE_LENGTH);
}

static void add_cone_grip(const Canvas *canvas, const Subject *light, Handle *handle)
{
    const Vec3 across = vec3_direction(glms_vec3_cross(light->axes[2], canvas->view.forward));
    const Vec3 outward = vec3_is_zero(across) ? canvas->view.right : across;
    const float angle = glm_rad(light->outer_degrees);
    const Vec3 side =
        vec3_along(glms_vec3_scale(light->axes[2], cosf(angle)), outward, sinf(angle));
    const float length = spot_cone_length(canvas, handle->origin);
    add_grip(handle, (Grip){.kind = GRIP_CONE,
                            .at = vec3_along(handle->origin, side, length),
                            .direction = outward});
}

/* They lie on the sides that the arrows leave free. */
static void add_light_grips(const Canvas *canvas, const Subject *light, Handle *handle)
{
    const Vec3 left = glms_vec3_negate(canvas->view.right);
    if (light->light_type == LIGHT_AREA) {
        for (int axis = 0; axis < 2; axis++) {
            add_size_grip(handle, GRIP_SIDE, axis, glms_vec3_negate(light->axes[axis]),
                          light->size[axis] / 2);
        }
    } else if (light->light_type != LIGHT_DIRECTIONAL) {
        add_size_grip(handle, GRIP_RADIUS, 0, left, light->radius);
    }
    if (light->light_type != LIGHT_DIRECTIONAL && light->range > 0) {
        add_size_grip(handle, GRIP_RANGE, 0, vec3_direction(glms_vec3_add(left, canvas->view.up)),
                      light->range);
    }
    if (light->light_type == LIGHT_SPOT) {
        add_cone_grip(canvas, light, handle);
    }
}

static void add_aim_grip(const Subject *subject, Handle *handle)
{
    Grip grip = {.kind = GRIP_AIM, .direction = subject->axes[2]};
    if (subject->aim == AIM_BY_TARGET) {
        grip.at = transform_point(subject->world_from_parent, subject->aim_value);
        add_grip(handle, grip);
    } else if (subject->aim == AIM_BY_DIRECTION && subject->has_position) {
        grip.at = vec3_along(handle->origin, grip.direction, handle->length * AIM_OFFSET);
        add_grip(handle, grip);
    }
}

/* `last` is the subject that gives the axes. A tool that would do nothing to it gives way to
 * moving.
 */
static void add_grips(const Canvas *canvas, const Subject *last, bool is_alone, Tool tool,
                      Handle *handle)
{
    if (is_alone) {
        add_aim_grip(last, handle);
    }
    if (is_alone && last->is_light) {
        add_light_grips(canvas, last, handle);
    }
    if (tool == TOOL_ROTATE && (!is_alone || last->aim != AIM_NONE)) {
        add_rings(canvas, handle);
    } else if (tool == TOOL_SCALE && (!is_alone || last->has_scale)) {
        add_grip(handle, (Grip){.kind = GRIP_GROW, .at = handle->origin});
        add_shafts(canvas, handle, GRIP_STRETCH);
    } else {
        add_grip(handle, (Grip){.kind = GRIP_FREE, .at = handle->origin});
        add_shafts(canvas, handle, GRIP_ARROW);
        add_planes(canvas, handle);
    }
}

bool handle_find(const Canvas *canvas, const Selection *selection, ToolChoice choice, Handle *out)
{
    Subject last = {0};
    Vec3 sum = VEC3(0, 0, 0);
    size_t count = 0;
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        if (selection_is_outermost(selection, chosen) && subject_of(canvas, chosen, &last)) {
            sum = glms_vec3_add(sum, last.origin);
            count++;
        }
    }
    Handle handle = {.origin = glms_vec3_divs(sum, (float)MAX(count, 1))};
    if (count == 0 || !canvas_is_in_front(canvas, handle.origin)) {
        return false;
    }
    const bool is_local = choice.is_local || (choice.tool == TOOL_SCALE && last.has_scale);
    for (int axis = 0; axis < 3; axis++) {
        handle.axes[axis] = is_local ? last.axes[axis] : glms_vec3(glms_mat4_identity().col[axis]);
    }
    handle.length = canvas_world_length(canvas, handle.origin, HANDLE_ARROW_POINTS);
    add_grips(canvas, &last, count == 1, choice.tool, &handle);
    *out = handle;
    return true;
}

Vec3 handle_ring_point(const Handle *handle, const Grip *ring, int segment)
{
    const float angle = 2 * GLM_PIf * (float)segment / RING_SEGMENTS;
    const Vec3 spoke = glms_vec3_sub(ring->at, handle->origin);
    return glms_vec3_add(handle->origin, glms_vec3_rotate(spoke, angle, ring->direction));
}

bool handle_ring_shows(const Canvas *canvas, const Handle *handle, Vec3 point)
{
    const float behind = glms_vec3_dot(glms_vec3_sub(point, handle->origin),
                                       canvas_sight_line(canvas, handle->origin));
    return behind < handle->length * RING_OVERLAP;
}

static float points_from_shaft(const Canvas *canvas, const Handle *handle, const Grip *grip,
                               ScreenPoint mouse)
{
    float least = INFINITY;
    for (int step = FIRST_ARROW_STEP; step <= ARROW_STEPS; step++) {
        const Vec3 point = glms_vec3_lerp(handle->origin, grip->at, (float)step / ARROW_STEPS);
        least = fminf(least, canvas_points_between(canvas, point, mouse));
    }
    return least;
}

static float points_from_ring(const Canvas *canvas, const Handle *handle, const Grip *grip,
                              ScreenPoint mouse)
{
    float least = INFINITY;
    for (int segment = 0; segment < RING_SEGMENTS; segment++) {
        const Vec3 point = handle_ring_point(handle, grip, segment);
        if (handle_ring_shows(canvas, handle, point)) {
            least = fminf(least, canvas_points_between(canvas, point, mouse));
        }
    }
    return least;
}

const Grip *handle_grip_at(const Canvas *canvas, const Handle *handle, ScreenPoint mouse)
{
    const Grip *nearest = NULL;
    float least = GRIP_RADIUS_POINTS;
    for (size_t i = 0; i < handle->grip_count; i++) {
        const Grip *grip = &handle->grips[i];
        float distance = canvas_points_between(canvas, grip->at, mouse);
        if (grip->kind == GRIP_ARROW || grip->kind == GRIP_STRETCH) {
            distance = points_from_shaft(canvas, handle, grip, mouse);
        } else if (grip->kind == GRIP_RING) {
            distance = points_from_ring(canvas, handle, grip, mouse);
        }
        if (distance < least) {
            nearest = grip;
            least = distance;
        }
    }
    return nearest;
}
