#include "viewer/handles/drag.h"

#include "viewer/handles/light_icons.h"

enum { CLICK_SLACK_PIXELS = 4 }; /* A hand is never quite still. */

void drag_begin_camera(Drag *drag, ScreenPoint mouse)
{
    drag_end(drag);
    *drag = (Drag){.kind = DRAG_CAMERA, .pressed_at = mouse};
}

/* Returns whether there was one. */
static bool select_icon(const Canvas *canvas, Selection *selection, Press press)
{
    const Light *light = light_icon_at(canvas, press.mouse);
    const Camera *camera = camera_icon_at(canvas, press.mouse);
    if (!light && !camera) {
        return false;
    }
    Text path = {0};
    node_add_path(&path, light ? light->def->record.node : camera->record.node);
    selection_choose(selection, path.data, press.choosing);
    text_release(&path);
    return true;
}

void drag_begin_among_gizmos(Drag *drag, const Canvas *canvas, Selection *selection, Press press)
{
    drag_end(drag);
    const bool may_grab = press.may_edit && press.choosing == CHOOSE_ALONE;
    if (may_grab && grab_begin(&drag->grab, canvas, selection, press.tool, press.mouse)) {
        drag->kind = DRAG_HANDLE;
    } else if (!select_icon(canvas, selection, press)) {
        drag_begin_camera(drag, press.mouse);
    }
}

bool drag_is_click(const Drag *drag, ScreenPoint mouse)
{
    const float moved = hypotf(mouse.x - drag->pressed_at.x, mouse.y - drag->pressed_at.y);
    return drag->kind == DRAG_CAMERA && moved < CLICK_SLACK_PIXELS;
}

void drag_end(Drag *drag)
{
    drag->kind = DRAG_NOTHING;
    grab_release(&drag->grab);
}

void drag_end_if(Drag *drag, DragKind kind)
{
    if (drag->kind == kind) {
        drag_end(drag);
    }
}
