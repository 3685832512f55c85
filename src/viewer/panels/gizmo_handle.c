/* Draws the selection's handle. */
#include "viewer/panels/gizmos.h"

#include "viewer/panels/sketch.h"

/* Sizes, in points. */
#define SHAFT_WIDTH 3.0F
#define RIM_WIDTH 1.0F /* Dark, so that a grip shows over any colour. */
enum {
    HEAD_LENGTH = 15,
    HEAD_HALF_WIDTH = 6,
    CENTER_RADIUS = 6,
    KNOB_RADIUS = 4,
    SHAFT_START = 10
};

#define PLANE_HALF_SIDE 0.1F /* In lengths of an arrow. */
#define COLOR_RIM TINT(0x000000, 0x90)
#define HALF_CLEAR_MASK 0x80ffffffU

enum { NAME_BYTES = 32 };

static const uint32_t axis_colors[] = {COLOR_X, COLOR_Y, COLOR_Z};

static Pen rim_of(Pen pen)
{
    return (Pen){.canvas = pen.canvas, .color = COLOR_RIM, .width = pen.width + 2 * RIM_WIDTH};
}

static void draw_shaft(Pen pen, const Handle *handle, const Grip *grip, float head_points)
{
    const float start = (float)SHAFT_START / HANDLE_ARROW_POINTS;
    const float end = 1 - head_points / HANDLE_ARROW_POINTS;
    const Vec3 from = glms_vec3_lerp(handle->origin, grip->at, start);
    const Vec3 to = glms_vec3_lerp(handle->origin, grip->at, end);
    sketch_line(rim_of(pen), from, to);
    sketch_line(pen, from, to);
}

static void draw_arrow_head(Pen pen, const Handle *handle, const Grip *grip)
{
    const ScreenPoint from = canvas_project(pen.canvas, handle->origin);
    const ScreenPoint tip = canvas_project(pen.canvas, grip->at);
    const float per_point =
        pen.canvas->pixels_per_point / fmaxf(hypotf(tip.x - from.x, tip.y - from.y), 1);
    const ScreenPoint along = {.x = (tip.x - from.x) * per_point,
                               .y = (tip.y - from.y) * per_point};
    const float ahead = HEAD_LENGTH / 2.0F;
    const ScreenPoint base = {.x = tip.x - along.x * ahead, .y = tip.y - along.y * ahead};
    const ScreenPoint corners[] = {
        {.x = tip.x + along.x * ahead, .y = tip.y + along.y * ahead},
        {.x = base.x - along.y * HEAD_HALF_WIDTH, .y = base.y + along.x * HEAD_HALF_WIDTH},
        {.x = base.x + along.y * HEAD_HALF_WIDTH, .y = base.y - along.x * HEAD_HALF_WIDTH},
    };
    ui_polyline(corners, COUNT_OF(corners), COLOR_RIM, 2 * RIM_WIDTH * pen.canvas->pixels_per_point,
                true);
    ui_polygon(corners, COUNT_OF(corners), pen.color);
}

static void draw_block(Pen pen, Vec3 at, float half_side)
{
    const ScreenPoint center = canvas_project(pen.canvas, at);
    const ScreenRect point = {
        .left = center.x, .top = center.y, .right = center.x, .bottom = center.y};
    const float reach = half_side * pen.canvas->pixels_per_point;
    const float rim = reach + RIM_WIDTH * pen.canvas->pixels_per_point;
    ui_fill(rect_inset(point, -rim, -rim), COLOR_RIM, 1);
    ui_fill(rect_inset(point, -reach, -reach), pen.color, 1);
}

static void draw_plane(Pen pen, const Handle *handle, const Grip *grip)
{
    static const float signs[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    const float reach = handle->length * PLANE_HALF_SIDE;
    ScreenPoint corners[COUNT_OF(signs)];
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const Vec3 side =
            vec3_along(grip->at, handle->axes[(grip->axis + 1) % 3], signs[i][0] * reach);
        corners[i] = canvas_project(
            pen.canvas, vec3_along(side, handle->axes[(grip->axis + 2) % 3], signs[i][1] * reach));
    }
    ui_polygon(corners, COUNT_OF(corners), pen.color & HALF_CLEAR_MASK);
    ui_polyline(corners, COUNT_OF(corners), pen.color, pen.canvas->pixels_per_point, true);
}

static void draw_ring(Pen pen, const Handle *handle, const Grip *grip)
{
    for (int segment = 0; segment < RING_SEGMENTS; segment++) {
        const Vec3 from = handle_ring_point(handle, grip, segment);
        const Vec3 to = handle_ring_point(handle, grip, segment + 1);
        if (handle_ring_shows(pen.canvas, handle, from) ||
            handle_ring_shows(pen.canvas, handle, to)) {
            sketch_line(pen, from, to);
        }
    }
}

static void draw_grip(Pen pen, const Handle *handle, const Grip *grip)
{
    const float scale = pen.canvas->pixels_per_point;
    switch (grip->kind) {
    case GRIP_FREE:
        ui_disc(canvas_project(pen.canvas, grip->at), (CENTER_RADIUS + 2) * scale, COLOR_RIM);
        ui_circle(canvas_project(pen.canvas, grip->at), CENTER_RADIUS * scale, pen.color,
                  2 * scale);
        break;
    case GRIP_ARROW:
        draw_shaft(pen, handle, grip, HEAD_LENGTH / 3.0F);
        draw_arrow_head(pen, handle, grip);
        break;
    case GRIP_PLANE:
        draw_plane(pen, handle, grip);
        break;
    case GRIP_RING:
        draw_ring(rim_of(pen), handle, grip);
        draw_ring(pen, handle, grip);
        break;
    case GRIP_STRETCH:
        draw_shaft(pen, handle, grip, 0);
        draw_block(pen, grip->at, HEAD_HALF_WIDTH);
        break;
    case GRIP_GROW:
        draw_block(pen, grip->at, CENTER_RADIUS);
        break;
    case GRIP_AIM:
        pen.width = 1;
        sketch_line(pen, handle->origin, grip->at);
        sketch_disc(pen, grip->at, KNOB_RADIUS + 1);
        break;
    default:
        sketch_disc(pen, grip->at, KNOB_RADIUS);
        break;
    }
}

typedef struct GripLook {
    const char *name;
    bool has_axis;
    uint32_t color;   /* Unless it has that of its axis. */
    const char *help; /* For one whose look does not say what it does. */
} GripLook;

static const GripLook looks[] = {
    [GRIP_FREE] = {.name = "move", .color = COLOR_TEXT},
    [GRIP_ARROW] = {.name = "move", .has_axis = true},
    [GRIP_PLANE] = {.name = "move across", .has_axis = true},
    [GRIP_RING] = {.name = "rotate", .has_axis = true},
    [GRIP_STRETCH] = {.name = "scale", .has_axis = true},
    [GRIP_GROW] = {.name = "scale", .color = COLOR_TEXT},
    [GRIP_AIM] = {.name = "aim", .color = COLOR_AMBER, .help = "Aim"},
    [GRIP_SIDE] = {.name = "side", .has_axis = true, .color = COLOR_AMBER, .help = "Size"},
    [GRIP_RADIUS] = {.name = "radius", .color = COLOR_AMBER, .help = "Bulb radius"},
    [GRIP_RANGE] = {.name = "range", .color = COLOR_AMBER, .help = "Range"},
    [GRIP_CONE] = {.name = "cone", .color = COLOR_AMBER, .help = "Outer angle"},
};

static void trace_grip(const Kit *kit, const Canvas *canvas, const Grip *grip)
{
    static const char *const axis_names[] = {" X", " Y", " Z"};
    const GripLook *look = &looks[grip->kind];
    const ScreenPoint at = canvas_project(canvas, grip->at);
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "grip %s%s", look->name,
             look->has_axis ? axis_names[grip->axis] : "");
    kit_trace(kit, (ScreenRect){.left = at.x, .top = at.y, .right = at.x, .bottom = at.y}, name);
}

void gizmos_draw_handle(const Kit *kit, const Canvas *canvas, const Handle *handle,
                        const Drag *drag)
{
    const Grip *lit = NULL;
    if (drag->kind == DRAG_HANDLE) {
        lit = &drag->grab.grip;
    } else if (!ui_wants_mouse()) {
        lit = handle_grip_at(canvas, handle, kit->input->mouse);
    }
    for (size_t i = 0; i < handle->grip_count; i++) {
        const Grip *grip = &handle->grips[i];
        const GripLook *look = &looks[grip->kind];
        const bool is_lit = lit && lit->kind == grip->kind && lit->axis == grip->axis;
        if (!canvas_is_in_front(canvas, grip->at)) {
            continue;
        }
        const uint32_t resting = look->color ? look->color : axis_colors[grip->axis];
        draw_grip(
            (Pen){.canvas = canvas, .color = is_lit ? COLOR_WHITE : resting, .width = SHAFT_WIDTH},
            handle, grip);
        trace_grip(kit, canvas, grip);
        if (is_lit) {
            show_tooltip(kit, NULL, look->help);
        }
    }
}
