/* What the controller makes of a key, the mouse or a dropped file. */
#include "viewer/controller.h"

#include "viewer/files.h"

#include <math.h>

static void take_key(Controller *controller, const Event *event)
{
    notices_dismiss_status(&controller->notices);
    if (event->key.key == KEY_TAB) {
        changes_begin_gesture(&controller->changes); /* It goes on to the next field. */
    }
    const KeyContext context = {.is_typing = event->panel_has_keys,
                                .has_scene = controller_has_scene(controller)};
    controller_perform(controller, key_action(event->key, context));
}

/* The panels learn where the mouse is a frame late, so the layout is asked too. */
static bool is_in_picture(const Controller *controller, const Event *event)
{
    return !event->panel_has_mouse &&
           rect_holds(controller_layout(controller).picture, event->mouse);
}

static Choosing choosing_of(const Event *event)
{
    return event->shift ? CHOOSE_ALSO : CHOOSE_ALONE;
}

static void take_press(Controller *controller, const Event *event)
{
    changes_begin_gesture(&controller->changes);
    if (!is_in_picture(controller, event)) {
        drag_end(&controller->drag);
        return;
    }
    notices_dismiss_status(&controller->notices);
    const bool awaits_pixel =
        light_match_step(&controller->light_match, &controller->selection) == MATCH_AWAITS_PIXEL;
    if (!controller_has_scene(controller)) {
        drag_end(&controller->drag);
    } else if (event->is_left_button && controller->preferences.shows_panels && !awaits_pixel) {
        const Canvas canvas = controller_canvas(controller);
        const Press press = {.mouse = event->mouse,
                             .tool = controller->tool,
                             .choosing = choosing_of(event),
                             .may_edit = controller_may_edit(controller)};
        drag_begin_among_gizmos(&controller->drag, &canvas, &controller->selection, press);
    } else {
        drag_begin_camera(&controller->drag, event->mouse);
    }
}

static void take_release(Controller *controller, const Event *event)
{
    if (event->is_left_button && drag_is_click(&controller->drag, event->mouse)) {
        const ScreenRect picture = controller_layout(controller).picture;
        const uint32_t x = (uint32_t)fmaxf(event->mouse.x - picture.left, 0);
        const uint32_t y = (uint32_t)fmaxf(event->mouse.y - picture.top, 0);
        pick_request(&controller->pick, x, y, FRAMES_TO_SETTLE);
        controller->pick.choosing = choosing_of(event);
        controller_start_inspecting(controller);
    }
    drag_end(&controller->drag);
}

static void move_handle(Controller *controller, const Event *event)
{
    const Canvas canvas = controller_canvas(controller);
    Assignments assignments = {0};
    grab_move(&controller->drag.grab, &canvas, event->mouse, event->ctrl ? SNAP_TO_STEPS : SNAP_NOT,
              &assignments);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
}

static void move_camera(Controller *controller, const Event *event)
{
    const float shown_pixels =
        rect_height(controller_layout(controller).picture) *
        viewpoint_frame_share(&controller->viewpoint, controller_aspect(controller));
    const CameraDrag drag = {
        .right = event->right,
        .down = event->down,
        .picture_height = shown_pixels / controller->size.pixels_per_point,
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
        move_handle(controller, event);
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

/* A scene is opened. So is a model, if there is no scene file to add it to. */
static void take_drop(Controller *controller, const char *path)
{
    const bool is_model = file_suits(path, FILES_MODELS);
    const bool has_scene_file = controller_has_scene(controller) &&
                                !model_has_extension(playlist_path(&controller->playlist));
    const bool is_used = is_model
                             ? has_scene_file
                             : file_suits(path, FILES_IMAGES) && controller_has_scene(controller);
    if (is_used) {
        controller_perform(controller, (Action){.kind = ACTION_USE_FILE, .text = path});
    } else {
        controller_open_file(controller, playlist_add(&controller->playlist, path));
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
        take_drop(controller, event->path);
        break;
    case EVENT_OTHER:
        break;
    }
}
