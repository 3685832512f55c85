/* What the controller makes of a key, the mouse or a dropped file. */
#include "viewer/controller.h"

#include <math.h>

static void take_key(Controller *controller, const Event *event)
{
    notices_dismiss_status(&controller->notices);
    const KeyContext context = {.is_typing = event->panel_has_keys,
                                .has_scene = controller_has_scene(controller)};
    controller_perform(controller, key_action(event->key, context));
}

static bool is_in_picture(const Controller *controller, const Event *event)
{
    /* The panels learn where the mouse is a frame late. */
    const float inspector_edge = INSPECTOR_WIDTH_POINTS * controller->size.pixels_per_point;
    const bool is_on_inspector = controller->shows_inspector && event->mouse.x <= inspector_edge;
    const float timeline_edge =
        (float)controller->size.height - TIMELINE_HEIGHT_POINTS * controller->size.pixels_per_point;
    const bool is_on_timeline =
        controller_shows_timeline(controller) && event->mouse.y >= timeline_edge;
    return !event->panel_has_mouse && !is_on_inspector && !is_on_timeline;
}

static void take_press(Controller *controller, const Event *event)
{
    changes_begin_gesture(&controller->changes);
    notices_dismiss_status(&controller->notices);
    if (!controller_has_scene(controller) || !is_in_picture(controller, event)) {
        drag_end(&controller->drag);
    } else if (event->is_left_button && controller->shows_inspector) {
        const Canvas canvas = controller_canvas(controller);
        drag_begin_among_gizmos(&controller->drag, &canvas, &controller->selection, event->mouse);
    } else {
        drag_begin_camera(&controller->drag, event->mouse);
    }
}

static void take_release(Controller *controller, const Event *event)
{
    if (event->is_left_button && drag_is_click(&controller->drag, event->mouse)) {
        const uint32_t x = (uint32_t)fmaxf(event->mouse.x, 0);
        const uint32_t y = (uint32_t)fmaxf(event->mouse.y, 0);
        pick_request(&controller->pick, x, y, FRAMES_TO_SETTLE);
        controller_start_inspecting(controller);
    }
    drag_end(&controller->drag);
}

static void move_handle(Controller *controller, ScreenPoint mouse)
{
    const Canvas canvas = controller_canvas(controller);
    Assignments assignments = {0};
    drag_move_handle(&controller->drag, &canvas, &controller->selection, mouse, &assignments);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static void move_camera(Controller *controller, const Event *event)
{
    const CameraDrag drag = {
        .right = event->right,
        .down = event->down,
        .picture_height = (float)controller->size.height / controller->size.pixels_per_point,
        .prefers_pan = !event->is_left_button,
    };
    if (viewpoint_drag(&controller->viewpoint, &drag)) {
        controller->picture_is_stale = true;
    }
}

static void take_motion(Controller *controller, const Event *event)
{
    const bool drags_in_panel = event->panel_has_mouse && event->is_left_button;
    controller->was_steered |= drags_in_panel || controller->drag.kind != DRAG_NOTHING;
    if (controller->drag.kind == DRAG_HANDLE) {
        move_handle(controller, event->mouse);
    } else if (controller->drag.kind == DRAG_CAMERA) {
        move_camera(controller, event);
    }
}

static void take_wheel(Controller *controller, const Event *event)
{
    if (event->panel_has_mouse || !controller->stage) {
        return;
    }
    if (viewpoint_zoom(&controller->viewpoint, event->wheel_clicks)) {
        controller->was_steered = true;
        controller->picture_is_stale = true;
    }
}

void controller_take_event(Controller *controller, const Event *event)
{
    if (event->panel_has_mouse) {
        drag_end_if(&controller->drag, DRAG_CAMERA);
    }
    switch (event->kind) {
    case EVENT_CLOSE:
        controller_perform(controller, (Action){.kind = ACTION_CLOSE});
        break;
    case EVENT_KEY:
        take_key(controller, event);
        break;
    case EVENT_PRESS:
        take_press(controller, event);
        break;
    case EVENT_RELEASE:
        take_release(controller, event);
        break;
    case EVENT_MOTION:
        take_motion(controller, event);
        break;
    case EVENT_WHEEL:
        take_wheel(controller, event);
        break;
    case EVENT_DROP:
        controller_open_file(controller, playlist_add(&controller->playlist, event->path));
        break;
    case EVENT_OTHER:
        break;
    }
}
