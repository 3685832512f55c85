#include "viewer/panels/gizmos.h"

#include "viewer/light_icons.h"
#include "viewer/panels/widgets.h"

/* Sizes, in points. */
enum { ICON_RADIUS = 6, SMALL_ICON_RADIUS = 3, TIP_RADIUS = 5, BEAM_LENGTH = 45 };
enum { REACH_WIDTH = 1, BEAM_WIDTH = 2, ARROW_WIDTH = 3 };
#define RIM_WIDTH 1.5F

#define COLOR_RIM 0xff202020U /* So that a disc shows against any picture. */
#define COLOR_LIT 0xffffffffU
#define OPAQUE_BLACK 0xff000000U
#define FAINT_MASK 0x50ffffffU /* Leaves about a third of the alpha. */
enum { CHANNEL_BITS = 8 };

#define DISABLED_LEVEL 0.1F /* The linear grey of a light that is off. */
#define DARKEST_LIGHT 1e-9F /* Keeps a black one from being divided by 0. */

/* Any more would bury the picture, so their icons are small and their reach is left out. */
enum { FEW_LIGHTS = 8 };
enum { CIRCLE_SEGMENTS = 48, CONE_SIDES = 4 };
enum { ENDLESS_CONE_DIVISOR = 3 }; /* A cone with no range is so small a part of the focus long. */

typedef struct Circle {
    Vec3 center, right, up;
    float radius;
} Circle;

static void draw_line(const Canvas *canvas, Vec3 from, Vec3 to, uint32_t color, float width)
{
    ScreenPoint start;
    ScreenPoint end;
    if (canvas_project_line(canvas, from, to, &start, &end)) {
        ui_line(start.x, start.y, end.x, end.y, color, width * canvas->pixels_per_point);
    }
}

static void draw_disc(const Canvas *canvas, Vec3 center, float radius, uint32_t color)
{
    if (canvas_is_in_front(canvas, center)) {
        const ScreenPoint at = canvas_project(canvas, center);
        ui_disc(at.x, at.y, (radius + RIM_WIDTH) * canvas->pixels_per_point, COLOR_RIM);
        ui_disc(at.x, at.y, radius * canvas->pixels_per_point, color);
    }
}

static Circle circle_about(Vec3 center, Vec3 normal, float radius)
{
    View axes;
    view_aim(&axes, normal, VEC3(0, 1, 0));
    return (Circle){.center = center, .right = axes.right, .up = axes.up, .radius = radius};
}

static Vec3 circle_point(const Circle *circle, int segment)
{
    const float angle = 2 * GLM_PIf * (float)segment / CIRCLE_SEGMENTS;
    const Vec3 across = vec3_along(circle->center, circle->right, circle->radius * cosf(angle));
    return vec3_along(across, circle->up, circle->radius * sinf(angle));
}

static void draw_circle(const Canvas *canvas, const Circle *circle, uint32_t color)
{
    for (int i = 0; i < CIRCLE_SEGMENTS; i++) {
        draw_line(canvas, circle_point(circle, i), circle_point(circle, i + 1), color, REACH_WIDTH);
    }
}

/* Where the sides of a cone end, `length` from the light. */
static Circle cone_rim(LightPose pose, float half_angle_degrees, float length)
{
    const float angle = glm_rad(half_angle_degrees);
    const Vec3 center = vec3_along(pose.position, pose.direction, length * cosf(angle));
    return circle_about(center, pose.direction, length * sinf(angle));
}

static void draw_cones(const Canvas *canvas, const LightDef *def, LightPose pose, uint32_t color)
{
    const float length = def->range > 0 ? def->range : canvas->view.focus / ENDLESS_CONE_DIVISOR;
    const Circle outer = cone_rim(pose, def->outer_degrees, length);
    const Circle inner = cone_rim(pose, def->inner_degrees, length);
    draw_circle(canvas, &outer, color);
    for (int side = 1; side <= CONE_SIDES; side++) {
        const Vec3 on_rim = circle_point(&outer, side * CIRCLE_SEGMENTS / CONE_SIDES);
        draw_line(canvas, pose.position, on_rim, color, REACH_WIDTH);
    }
    draw_circle(canvas, &inner, color);
}

static void draw_sphere(const Canvas *canvas, Vec3 center, float radius, uint32_t color)
{
    const Vec3 normals[] = {VEC3(1, 0, 0), VEC3(0, 1, 0), VEC3(0, 0, 1)};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        const Circle circle = circle_about(center, normals[i], radius);
        draw_circle(canvas, &circle, color);
    }
}

static void draw_rectangle(const Canvas *canvas, const LightDef *def, LightPose pose,
                           uint32_t color)
{
    static const float corners[][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}, {-1, -1}};
    const Vec3 along = glms_vec3_cross(pose.direction, pose.across);
    Vec3 points[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        const Vec3 side = vec3_along(pose.position, pose.across, corners[i][0] * def->size[0] / 2);
        points[i] = vec3_along(side, along, corners[i][1] * def->size[1] / 2);
    }
    for (size_t i = 1; i < COUNT_OF(points); i++) {
        draw_line(canvas, points[i - 1], points[i], color, BEAM_WIDTH);
    }
}

/* Its own shape, and how far its light goes. */
static void draw_reach(const Canvas *canvas, const LightDef *def, LightPose pose, uint32_t color)
{
    if (def->type == LIGHT_DIRECTIONAL) {
        return;
    }
    if (def->type == LIGHT_AREA) {
        draw_rectangle(canvas, def, pose, color);
    } else if (def->radius > 0) {
        draw_sphere(canvas, pose.position, def->radius, color);
    }
    if (def->type == LIGHT_SPOT) {
        draw_cones(canvas, def, pose, color);
    } else if (def->range > 0) {
        draw_sphere(canvas, pose.position, def->range, color);
    }
}

/* The light's hue, at full brightness. */
static uint32_t icon_color(const Light *light)
{
    const float brightest = fmaxf(glms_vec3_max(light->color), DARKEST_LIGHT);
    uint32_t color = OPAQUE_BLACK;
    for (size_t i = 0; i < COUNT_OF(light->color.raw); i++) {
        const float level = light->def->enabled ? light->color.raw[i] / brightest : DISABLED_LEVEL;
        const uint32_t byte = (uint32_t)(srgb_encode(level) * UINT8_MAX);
        color |= byte << (CHANNEL_BITS * i);
    }
    return color;
}

/* `selected` is null unless a light is. */
static void draw_light(const Canvas *canvas, const Light *written, const LightDef *selected)
{
    LightDef storage;
    const Light now = stage_light_at(canvas->stage, written, &canvas->moment, &storage);
    const Light *light = &now;
    const LightDef *def = light->def;
    const LightPose pose = light_icon_pose(canvas, light);
    const uint32_t color = icon_color(light);
    const bool is_selected = written->def == selected;
    const bool is_among_few = canvas->scene->lights.count <= FEW_LIGHTS;
    if (def->type != LIGHT_POINT) {
        const float length = canvas_world_length(canvas, pose.position, BEAM_LENGTH);
        const Vec3 beam_end = vec3_along(pose.position, pose.direction, length);
        draw_line(canvas, pose.position, beam_end, color, BEAM_WIDTH);
    }
    if (is_selected && light->copy < FEW_LIGHTS) {
        draw_reach(canvas, def, pose, COLOR_AMBER);
    } else if (is_among_few && def->enabled) {
        draw_reach(canvas, def, pose, color & FAINT_MASK);
    }
    const float radius = is_selected || is_among_few ? ICON_RADIUS : SMALL_ICON_RADIUS;
    draw_disc(canvas, pose.position, radius, color);
}

void gizmos_draw_lights(const Canvas *canvas, const Selection *selection)
{
    const Item *item = selection->item;
    const LightDef *selected = item && item->kind == ITEM_LIGHT ? item->light->def : NULL;
    for (size_t i = 0; i < canvas->scene->lights.count; i++) {
        draw_light(canvas, &canvas->scene->lights.items[i], selected);
    }
}

void gizmos_draw_handle(const Canvas *canvas, const Selection *selection, const Drag *drag,
                        ScreenPoint mouse, Trace trace)
{
    static const uint32_t part_colors[HANDLE_PART_COUNT] = {
        [HANDLE_X] = 0xff5050ffU,
        [HANDLE_Y] = 0xff50e050U,
        [HANDLE_Z] = 0xffff9050U,
        [HANDLE_CENTER] = COLOR_AMBER,
    };
    Handle handle;
    if (!handle_find(canvas, selection, &handle)) {
        return;
    }
    const HandlePart lit =
        drag->kind == DRAG_HANDLE ? drag->grab.part : handle_part_at(canvas, &handle, mouse);
    for (HandlePart part = 0; part < HANDLE_PART_COUNT; part++) {
        const Vec3 tip = handle_tip(canvas, &handle, part);
        const uint32_t color = part == lit ? COLOR_LIT : part_colors[part];
        draw_line(canvas, handle.origin, tip, color, ARROW_WIDTH);
        draw_disc(canvas, tip, TIP_RADIUS, color);
        const ScreenPoint at = canvas_project(canvas, tip);
        trace_line(trace, "widget %.0f %.0f %.0f %.0f handle%d", at.x, at.y, at.x, at.y, (int)part);
    }
}
