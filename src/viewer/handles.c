/* What the inspector draws in the scene: the lights' icons, and the handle that moves a thing. */
#include "viewer/state.h"

#include <string.h>

/* In points. */
enum { ARROW_LENGTH = 70, GRIP_RADIUS = 9, ICON_RADIUS = 6 };
enum { FREE_AXIS = 3, CIRCLE_SEGMENTS = 48 };

static const uint32_t axis_colors[] = {0xff5050ffU, 0xff50e050U, 0xffff9050U};

typedef struct Canvas {
    Viewer *viewer;
    View view;
} Canvas;

static Canvas canvas_of(Viewer *viewer)
{
    return (Canvas){viewer, view_make(viewer->stage, &viewer->shot.camera, viewer->width,
                                      viewer->height, &viewer->shot.moment)};
}

/* Pixels in x and y, and the distance in front of the eye in z. */
static Vec3 project(const View *view, Vec3 point)
{
    const Vec4 clip = view_to_clip(view, point);
    return VEC3((1 + clip.x / clip.w) * (float)view->width / 2,
                (1 - clip.y / clip.w) * (float)view->height / 2, clip.w);
}

/* The length in the world that `points` on the screen have at `at`. */
static float world_length(const Canvas *canvas, Vec3 at, float points)
{
    return points * canvas->viewer->scale * project(&canvas->view, at).z * 2 *
           canvas->view.half_height / (float)canvas->view.height;
}

static float from_mouse(const Canvas *canvas, Vec3 point)
{
    const Vec3 at = project(&canvas->view, point);
    const Viewer *viewer = canvas->viewer;
    return at.z > 0 ? hypotf(at.x - viewer->input.x, at.y - viewer->input.y) / viewer->scale
                    : INFINITY;
}

static void draw_line(const Canvas *canvas, Vec3 from, Vec3 to, uint32_t color, float width)
{
    const float least = canvas->view.orthographic ? 0 : canvas->view.focus / 100;
    const float a = view_to_clip(&canvas->view, from).w - least,
                b = view_to_clip(&canvas->view, to).w - least;
    if (a > 0 || b > 0) {
        const Vec3 cut = glms_vec3_lerp(from, to, a / (a - b));
        const Vec3 start = project(&canvas->view, a > 0 ? from : cut),
                   end = project(&canvas->view, b > 0 ? to : cut);
        ui_line(start.x, start.y, end.x, end.y, color, width * canvas->viewer->scale);
    }
}

static void draw_disc(const Canvas *canvas, Vec3 center, float radius, uint32_t color)
{
    const Vec3 at = project(&canvas->view, center);
    if (at.z > 0) {
        ui_disc(at.x, at.y, (radius + 1.5F) * canvas->viewer->scale, 0xff202020U);
        ui_disc(at.x, at.y, radius * canvas->viewer->scale, color);
    }
}

/* With a `tip`, it is the rim of a cone. */
static void draw_circle(const Canvas *canvas, Vec3 center, Vec3 normal, float radius,
                        const Vec3 *tip, uint32_t color)
{
    View axes;
    view_aim(&axes, normal, VEC3(0, 1, 0));
    Vec3 last = vec3_along(center, axes.right, radius);
    for (int i = 1; i <= CIRCLE_SEGMENTS; i++) {
        const float angle = 2 * GLM_PIf * (float)i / CIRCLE_SEGMENTS;
        const Vec3 next = vec3_along(vec3_along(center, axes.right, radius * cosf(angle)), axes.up,
                                     radius * sinf(angle));
        draw_line(canvas, last, next, color, 1);
        if (tip && i % (CIRCLE_SEGMENTS / 4) == 0) {
            draw_line(canvas, *tip, next, color, 1);
        }
        last = next;
    }
}

static bool is_aimed(const Light *light)
{
    return light->aims_at_point || light->target != NO_ENTITY;
}

/* A light with only a direction has no place, so its icon circles what the camera looks at. */
static bool is_placeless(const Light *light)
{
    return light->def->type == LIGHT_DIRECTIONAL && !is_aimed(light);
}

static LightPose icon_pose(const Canvas *canvas, const Light *light)
{
    const Viewer *viewer = canvas->viewer;
    LightPose pose = light_pose(&viewer->stage->scene, light, &viewer->shot.moment);
    if (is_placeless(light)) {
        const Vec3 center = viewer->shot.camera.target;
        pose.position =
            vec3_along(center, pose.direction,
                       -world_length(canvas, center, 0.3F * (float)viewer->height / viewer->scale));
    }
    return pose;
}

static void draw_reach(const Canvas *canvas, const LightDef *def, LightPose pose, uint32_t color)
{
    if (def->type == LIGHT_SPOT) {
        const float length = def->range > 0 ? def->range : canvas->view.focus / 3;
        const float angles[] = {glm_rad(def->outer_degrees), glm_rad(def->inner_degrees)};
        for (int i = 0; i < 2; i++) {
            draw_circle(canvas, vec3_along(pose.position, pose.direction, length * cosf(angles[i])),
                        pose.direction, length * sinf(angles[i]), i ? NULL : &pose.position, color);
        }
    }
    for (int axis = 0; axis < 3 && def->type == LIGHT_POINT && def->range > 0; axis++) {
        draw_circle(canvas, pose.position, VEC3(axis == 0, axis == 1, axis == 2), def->range, NULL,
                    color);
    }
}

static void draw_lights(const Canvas *canvas)
{
    enum { FEW = 8 };
    const Scene *scene = &canvas->viewer->stage->scene;
    const Item *selection = canvas->viewer->selection;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        const LightDef *def = light->def;
        const LightPose pose = icon_pose(canvas, light);
        const bool selected = selection && selection->light && selection->light->def == def;
        uint32_t color = 0xff000000U;
        for (int channel = 0; channel < 3; channel++) {
            const float share =
                def->enabled ? light->color.raw[channel] / fmaxf(glms_vec3_max(light->color), 1e-9F)
                             : 0.1F;
            color |= (uint32_t)(srgb_encode(share) * 255) << 8 * channel;
        }
        if (def->type != LIGHT_POINT) {
            draw_line(
                canvas, pose.position,
                vec3_along(pose.position, pose.direction, world_length(canvas, pose.position, 45)),
                color, 2);
        }
        if (selected ? light->copy < FEW : def->enabled && scene->lights.count <= FEW) {
            draw_reach(canvas, def, pose, selected ? COLOR_AMBER : color & 0x50ffffffU);
        }
        draw_disc(canvas, pose.position,
                  ICON_RADIUS / (scene->lights.count > FEW && !selected ? 2.0F : 1.0F), color);
    }
}

/* Where the selection's handle stands, and which value moving it changes. */
static bool describe_handle(const Canvas *canvas, Grab *out)
{
    const Viewer *viewer = canvas->viewer;
    const Scene *scene = &viewer->stage->scene;
    const Item *item = viewer->selection;
    if (!item || !(item->light || item->placement)) {
        return false;
    }
    const uint32_t parent =
        item->light ? item->light->parent
                    : scene->expansion->entities[selection_entities(viewer).first].parent;
    const Mat4 world = parent == NO_ENTITY ? glms_mat4_identity()
                                           : entity_transform(scene, parent, &viewer->shot.moment);
    *out =
        (Grab){.key = "position",
               .value = item->light ? item->light->def->position : item->placement->local.position,
               .value_from_world = glms_mat4_inv(world)};
    out->origin = transform_point(world, out->value);
    if (item->placement && item->placement == scene->player) {
        out->origin = glms_vec3_add(out->origin, viewer->shot.moment.player_offset);
    } else if (item->light && is_placeless(item->light)) {
        out->key = "direction";
        out->value = item->light->def->direction;
        out->origin = icon_pose(canvas, item->light).position;
        const float gain = glms_vec3_norm(transform_vector(world, out->value)) /
                           glms_vec3_distance(out->origin, viewer->shot.camera.target);
        out->value_from_world = glms_mat4_scale(out->value_from_world, -gain);
    }
    return isfinite(out->value_from_world.raw[0][0]) && project(&canvas->view, out->origin).z > 0;
}

static Vec3 axis_direction(int axis)
{
    return VEC3(axis == 0, axis == 1, axis == 2);
}

static Vec3 along_arrow(const Canvas *canvas, Vec3 origin, int axis, float part)
{
    return vec3_along(origin, axis_direction(axis),
                      world_length(canvas, origin, ARROW_LENGTH * part));
}

/* The axis under the mouse, FREE_AXIS at the centre, or -1. */
static int hovered_axis(const Canvas *canvas, Vec3 origin)
{
    int best = -1;
    float least = GRIP_RADIUS;
    for (int axis = 0; axis < FREE_AXIS; axis++) {
        for (int step = 3; step <= 10; step++) {
            const float distance =
                from_mouse(canvas, along_arrow(canvas, origin, axis, (float)step / 10));
            best = distance < least ? axis : best;
            least = fminf(distance, least);
        }
    }
    return from_mouse(canvas, origin) < GRIP_RADIUS ? FREE_AXIS : best;
}

void handles_draw(Viewer *viewer)
{
    const Canvas canvas = canvas_of(viewer);
    Grab handle;
    draw_lights(&canvas);
    if (!describe_handle(&canvas, &handle)) {
        return;
    }
    const int active = viewer->grab.held ? viewer->grab.axis : hovered_axis(&canvas, handle.origin);
    for (int axis = 0; axis <= FREE_AXIS; axis++) {
        const Vec3 tip = along_arrow(&canvas, handle.origin, axis, 1),
                   at = project(&canvas.view, tip);
        const uint32_t color = axis == active      ? 0xffffffffU
                               : axis == FREE_AXIS ? COLOR_AMBER
                                                   : axis_colors[axis];
        draw_line(&canvas, handle.origin, tip, color, 3);
        draw_disc(&canvas, tip, 5, color);
        viewer_trace(viewer, "widget %.0f %.0f %.0f %.0f handle%d", at.x, at.y, at.x, at.y, axis);
    }
}

/* Where the mouse's ray meets the plane through the handle that faces the eye and holds the axis.
 */
static Vec3 point_under_mouse(const Canvas *canvas, const Grab *grab)
{
    const View *view = &canvas->view;
    const UiInput *input = &canvas->viewer->input;
    const Vec3 across = vec3_along(
        glms_vec3_scale(view->right, (2 * input->x / (float)view->width - 1) * view->half_width),
        view->up, (1 - 2 * input->y / (float)view->height) * view->half_height);
    const Vec3 start = view->orthographic ? glms_vec3_add(view->eye, across) : view->eye;
    const Vec3 ray = view->orthographic ? view->forward : glms_vec3_add(view->forward, across);
    const Vec3 axis = axis_direction(grab->axis);
    const Vec3 normal = vec3_along(view->forward, axis, -glms_vec3_dot(view->forward, axis));
    return vec3_along(start, ray,
                      glms_vec3_dot(glms_vec3_sub(grab->origin, start), normal) /
                          glms_vec3_dot(ray, normal));
}

bool handles_press(Viewer *viewer)
{
    selection_refresh(viewer);
    const Canvas canvas = canvas_of(viewer);
    Grab grab;
    if (describe_handle(&canvas, &grab) && (grab.axis = hovered_axis(&canvas, grab.origin)) >= 0) {
        grab.held = true;
        grab.point = point_under_mouse(&canvas, &grab);
        viewer->grab = grab;
        return true;
    }
    const Scene *scene = &viewer->stage->scene;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->def->record.node &&
            from_mouse(&canvas, icon_pose(&canvas, light).position) < GRIP_RADIUS) {
            Text path = {0};
            node_add_path(&path, light->def->record.node);
            selection_set(viewer, path.data, NO_ENTITY);
            text_release(&path);
            return true;
        }
    }
    return false;
}

void handles_drag(Viewer *viewer)
{
    const Canvas canvas = canvas_of(viewer);
    const Grab *grab = &viewer->grab;
    Vec3 moved = glms_vec3_sub(point_under_mouse(&canvas, grab), grab->point);
    moved = grab->axis == FREE_AXIS ? moved : glms_vec3_mul(moved, axis_direction(grab->axis));
    moved = transform_vector(grab->value_from_world, moved);
    const float pixel = glms_vec3_norm(transform_vector(
        grab->value_from_world,
        glms_vec3_scale(canvas.view.right, world_length(&canvas, grab->origin, 3))));
    if (!isfinite(glms_vec3_norm(moved)) || !(pixel > 0)) {
        return; /* The axis points at the eye. */
    }
    Vec3 value = grab->value;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(moved.raw[axis]) > pixel / 100) {
            value.raw[axis] = round_to_step(value.raw[axis] + moved.raw[axis], pixel);
        }
    }
    Text json = {0};
    text_add_numbers(&json, value.raw, 3);
    changes_set(viewer, viewer->selected.data, grab->key, json.data);
    text_release(&json);
}
