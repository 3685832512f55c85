#include "viewer/drag.h"

#include "viewer/light_icons.h"

#include <assert.h>

enum { CLICK_SLACK_PIXELS = 4 }; /* A hand is never quite still. */

void drag_begin_camera(Drag *drag, ScreenPoint mouse)
{
    *drag = (Drag){.kind = DRAG_CAMERA, .pressed_at = mouse};
}

static void select_light(Selection *selection, const Scene *scene, const Light *light)
{
    Text path = {0};
    node_add_path(&path, light->def->record.node);
    selection_set_path(selection, scene, path.data);
    text_release(&path);
}

void drag_begin_among_gizmos(Drag *drag, const Canvas *canvas, Selection *selection,
                             ScreenPoint mouse)
{
    selection_refresh(selection, canvas->scene);
    Handle handle;
    if (handle_find(canvas, selection, &handle) &&
        grab_begin(&drag->grab, canvas, &handle, mouse)) {
        drag->kind = DRAG_HANDLE;
        return;
    }
    const Light *light = light_icon_at(canvas, mouse);
    if (light) {
        select_light(selection, canvas->scene, light);
        drag_end(drag);
    } else {
        drag_begin_camera(drag, mouse);
    }
}

bool drag_is_click(const Drag *drag, ScreenPoint mouse)
{
    const float moved = hypotf(mouse.x - drag->pressed_at.x, mouse.y - drag->pressed_at.y);
    return drag->kind == DRAG_CAMERA && moved < CLICK_SLACK_PIXELS;
}

void drag_move_handle(const Drag *drag, const Canvas *canvas, const Selection *selection,
                      ScreenPoint mouse, Assignments *out)
{
    assert(drag->kind == DRAG_HANDLE);
    const bool is_selected = selection->path.size > 0; /* A key can end that during the drag. */
    Vec3 value;
    if (is_selected && grab_value(&drag->grab, canvas, mouse, &value)) {
        assignments_add_vector(out, selection->path.data, drag->grab.handle.key, value);
        assignments_last(out)->clock = drag->grab.handle.clock;
    }
}

void drag_end(Drag *drag)
{
    drag->kind = DRAG_NOTHING;
}

void drag_end_if(Drag *drag, DragKind kind)
{
    if (drag->kind == kind) {
        drag_end(drag);
    }
}
