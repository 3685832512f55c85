#include "viewer/panels/gizmos.h"

#include "viewer/handles/light_icons.h"
#include "viewer/panels/emblems.h"
#include "viewer/panels/sketch.h"

/* Sizes, in points. */
enum { BADGE_RADIUS = 11, DOT_RADIUS = 3, BEAM_LENGTH = 40, FRUSTUM_LENGTH = 44 };

#define DARKEST_LIGHT 1e-9F /* Keeps a black one from being divided by 0. */

enum { FEW_LIGHTS = 16 }; /* Any more would bury the picture, so they are only dots. */
enum { CONE_SIDES = 4 };

static void draw_badge(const Canvas *canvas, Vec3 at, Emblem emblem, bool is_selected)
{
    if (!canvas_is_in_front(canvas, at)) {
        return;
    }
    const ScreenPoint center = canvas_project(canvas, at);
    const float scale = canvas->pixels_per_point;
    ui_disc(center, BADGE_RADIUS * scale, TINT(0x181a1f, 0xb8));
    if (is_selected) {
        ui_circle(center, BADGE_RADIUS * scale, COLOR_AMBER, scale);
    }
    icon_draw(emblem.icon, center, ICON_POINTS * scale, emblem.color);
}

/* Where the sides of a cone end, `length` from the light. */
static Circle cone_rim(LightPose pose, float half_angle_degrees, float length)
{
    const float angle = glm_rad(half_angle_degrees);
    const Vec3 center = vec3_along(pose.position, pose.direction, length * cosf(angle));
    return circle_about(center, pose.direction, length * sinf(angle));
}

static void draw_cones(Pen pen, const LightDef *def, LightPose pose)
{
    const float length = spot_cone_length(pen.canvas, pose.position);
    const Circle outer = cone_rim(pose, def->outer_degrees, length);
    const Circle inner = cone_rim(pose, def->inner_degrees, length);
    sketch_circle(pen, &outer);
    for (int side = 0; side < CONE_SIDES; side++) {
        sketch_line(pen, pose.position, circle_point(&outer, (float)side / CONE_SIDES));
    }
    pen.color = TINT(0xffb84d, 0x60);
    sketch_circle(pen, &inner);
}

static void draw_outline_of_ball(Pen pen, Vec3 center, float radius)
{
    const Circle circle = circle_about(center, pen.canvas->view.forward, radius);
    if (radius > 0) {
        sketch_circle(pen, &circle);
    }
}

/* `across` and `up` reach from its centre to its sides. */
static void find_corners(Vec3 center, Vec3 across, Vec3 up, Vec3 corners[4])
{
    static const float signs[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        corners[i] = vec3_along(vec3_along(center, across, signs[i][0]), up, signs[i][1]);
    }
}

static void draw_reach(const Canvas *canvas, const LightDef *def, LightPose pose)
{
    const Pen pen = {.canvas = canvas, .color = COLOR_AMBER, .width = 1};
    if (def->type == LIGHT_DIRECTIONAL) {
        return;
    }
    if (def->type == LIGHT_AREA) {
        const Vec3 up = glms_vec3_cross(pose.direction, pose.across);
        Vec3 corners[4];
        find_corners(pose.position, glms_vec3_scale(pose.across, def->size[0] / 2),
                     glms_vec3_scale(up, def->size[1] / 2), corners);
        sketch_loop(pen, corners, COUNT_OF(corners));
    } else {
        draw_outline_of_ball(pen, pose.position, def->radius);
    }
    if (def->type == LIGHT_SPOT) {
        draw_cones(pen, def, pose);
    }
    draw_outline_of_ball(pen, pose.position, def->range);
}

/* The light's hue, at full brightness. */
static uint32_t icon_color(const Light *light)
{
    const float brightest = fmaxf(glms_vec3_max(light->color), DARKEST_LIGHT);
    return light->def->enabled ? color_from_linear(glms_vec3_divs(light->color, brightest))
                               : COLOR_DIM;
}

static void draw_light(const Canvas *canvas, const Light *written, const Selection *selection)
{
    LightDef storage;
    const Light light = stage_light_at(canvas->stage, written, &canvas->moment, &storage);
    const LightPose pose = light_icon_pose(canvas, &light);
    const Pen pen = {.canvas = canvas, .color = icon_color(&light), .width = 1};
    const Item item = {.kind = ITEM_LIGHT, .light = written};
    const bool is_selected = selection_has(selection, &item) && light.copy < FEW_LIGHTS;
    if (!is_selected && canvas->scene->lights.count > FEW_LIGHTS) {
        sketch_disc(pen, pose.position, DOT_RADIUS);
        return;
    }
    if (light.def->type != LIGHT_POINT) {
        const float length = canvas_world_length(canvas, pose.position, BEAM_LENGTH);
        sketch_line(pen, pose.position, vec3_along(pose.position, pose.direction, length));
    }
    if (is_selected) {
        draw_reach(canvas, light.def, pose);
    }
    draw_badge(canvas, pose.position,
               (Emblem){.icon = emblem_of_light(light.def->type).icon, .color = pen.color},
               is_selected);
}

static void draw_camera(const Canvas *canvas, const Camera *written, const Selection *selection)
{
    const Item item = {.kind = ITEM_CAMERA, .name = written->name};
    const bool is_selected = selection_has(selection, &item);
    const Emblem emblem = emblem_of_item(&item);
    const uint32_t *size = canvas->scene->file.render.size;
    const float aspect = (float)size[0] / (float)size[1];
    const Camera camera = camera_settle(written, canvas->stage, aspect, &canvas->moment);
    const Mat4 axes = camera_axes(glms_vec3_sub(camera.target, camera.position), camera.up);
    const float length = canvas_world_length(canvas, camera.position, FRUSTUM_LENGTH);
    if (!canvas_is_in_front(canvas, camera.position)) {
        return;
    }
    const float half_angle = glm_rad(camera.fov_degrees) / 2;
    const float half_height = length * sinf(half_angle);
    Vec3 corners[4];
    find_corners(vec3_along(camera.position, glms_vec3(axes.col[2]), length * cosf(half_angle)),
                 glms_vec3_scale(glms_vec3(axes.col[0]), half_height * aspect),
                 glms_vec3_scale(glms_vec3(axes.col[1]), half_height), corners);
    const Pen pen = {
        .canvas = canvas, .color = is_selected ? COLOR_AMBER : emblem.color, .width = 1};
    sketch_loop(pen, corners, COUNT_OF(corners));
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        sketch_line(pen, camera.position, corners[i]);
    }
    draw_badge(canvas, camera.position, emblem, is_selected);
}

void gizmos_draw_icons(const Canvas *canvas, const Selection *selection)
{
    const Scene *scene = canvas->scene;
    for (size_t i = 0; i < scene->lights.count; i++) {
        if (scene->lights.items[i].def->record.node) {
            draw_light(canvas, &scene->lights.items[i], selection);
        }
    }
    for (size_t i = 0; i <= scene->cameras.count; i++) {
        const Camera *camera = camera_at_index(scene, i);
        if (camera_has_icon(canvas, camera)) {
            draw_camera(canvas, camera, selection);
        }
    }
}

void gizmos_draw_frame_guide(const Kit *kit, const Canvas *canvas, float aspect, float share)
{
    const uint32_t shade = TINT(0x101114, 0xb0);
    const float height = rect_height(canvas->area) * share;
    const float above = roundf((rect_height(canvas->area) - height) / 2);
    const float beside = roundf((rect_width(canvas->area) - height * aspect) / 2);
    ScreenRect frame = canvas->area;
    ui_fill(rect_cut_top(&frame, above), shade, 0);
    ui_fill(rect_cut_bottom(&frame, above), shade, 0);
    ui_fill(rect_cut_left(&frame, beside), shade, 0);
    ui_fill(rect_cut_right(&frame, beside), shade, 0);
    ui_frame(rect_inset(frame, -1, -1), COLOR_LABEL, 0, 1);
    kit_trace(kit, frame, "frame guide");
}
