#include "viewer/handles/grab.h"

#include "viewer/handles/pull.h"

#include <stdlib.h>

/* A dragged length is rounded to about what this movement changes it by. */
enum { ROUNDING_POINTS = 3 };

bool grab_begin(Grab *out, const Canvas *canvas, const Selection *selection, ToolChoice choice,
                ScreenPoint mouse)
{
    Handle handle;
    if (!handle_find(canvas, selection, choice, &handle)) {
        return false;
    }
    const Grip *grip = handle_grip_at(canvas, &handle, mouse);
    if (!grip) {
        return false;
    }
    *out = (Grab){.handle = handle, .grip = *grip, .pressed_at = mouse, .last_mouse = mouse};
    for (size_t i = 0; i < selection->chosen.count; i++) {
        const Chosen *chosen = &selection->chosen.items[i];
        Held held = {0};
        if (selection_is_outermost(selection, chosen) &&
            subject_of(canvas, chosen, &held.subject)) {
            held.path = item_path(&out->arena, &chosen->item);
            held.last_rotation = held.subject.aim_value;
            ARRAY_PUSH(out->held, held);
        }
    }
    return true;
}

void grab_release(Grab *grab)
{
    arena_release(&grab->arena);
    free(grab->held.items);
    *grab = (Grab){0};
}

void grab_move(Grab *grab, const Canvas *canvas, ScreenPoint mouse, Snapping snapping,
               Assignments *out)
{
    const Pull pull = {
        .grab = grab,
        .canvas = canvas,
        .mouse = mouse,
        .snaps = snapping == SNAP_TO_STEPS,
        .fine_step = canvas_world_length(canvas, grab->handle.origin, ROUNDING_POINTS),
        .out = out,
    };
    if (!(pull.fine_step > 0)) {
        return; /* The view has flown past it. */
    }
    switch (grab->grip.kind) {
    case GRIP_FREE:
    case GRIP_ARROW:
    case GRIP_PLANE:
        pull_move(&pull);
        break;
    case GRIP_RING:
        pull_rotate(&pull);
        break;
    case GRIP_STRETCH:
    case GRIP_GROW:
        pull_scale(&pull);
        break;
    case GRIP_AIM:
        pull_aim(&pull, &grab->held.items[0]);
        break;
    default:
        pull_size_light(&pull, &grab->held.items[0]);
        break;
    }
    grab->last_mouse = mouse;
}
