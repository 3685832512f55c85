#include "support/drags.h"

#include "support/near.h"

Canvas canvas_of(const Stage *stage)
{
    Viewpoint viewpoint = {0};
    viewpoint_open(&viewpoint, stage, (float)CENTER_X / CENTER_Y, 0);
    return canvas_make(stage, &viewpoint,
                       (ScreenRect){.right = 2 * CENTER_X, .bottom = 2 * CENTER_Y}, 1);
}

ScreenPoint from_center(float right, float up)
{
    return (ScreenPoint){.x = CENTER_X + right, .y = CENTER_Y - up};
}

void assert_stroke(const Stage *stage, const Stroke *stroke, const char *expected)
{
    const Canvas canvas = canvas_of(stage);
    Selection selection = {.stage = stage};
    selection_set_path(&selection, stroke->path);
    if (stroke->also) {
        selection_choose(&selection, stroke->also, CHOOSE_ALSO);
    }
    Drag drag = {0};
    drag_begin_among_gizmos(&drag, &canvas, &selection,
                            (Press){.mouse = stroke->from, .tool = stroke->tool, .may_edit = true});
    Assignments out = {0};
    if (drag.kind == DRAG_HANDLE) {
        grab_move(&drag.grab, &canvas, stroke->to, stroke->snapping, &out);
    }
    Text text = {0};
    for (size_t i = 0; i < out.list.count; i++) {
        text_format(&text, "%s%s=%s", i > 0 ? " " : "", out.list.items[i].path,
                    out.list.items[i].json);
    }
    assert_string_equal(text_string(&text), expected);
    text_release(&text);
    assignments_release(&out);
    drag_end(&drag);
    selection_release(&selection);
}
