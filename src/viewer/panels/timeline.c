#include "viewer/panels/timeline.h"

#include "viewer/keying.h"
#include "viewer/ruler.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_PER_PIXEL 0.02F /* Of dragging the number. */

enum { NUMBER_POINTS = 68, TICK_SPACING_POINTS = 60, MARK_REACH_POINTS = 5 };

static void draw_buttons(const PanelContext *context, ScreenRect *row, const Viewpoint *viewpoint)
{
    const struct {
        ActionKind action;
        Button look;
    } buttons[] = {
        {.action = ACTION_SET_TIME, .look.icon = ICON_START},
        {.action = ACTION_STEP_BACK, .look.icon = ICON_BACK},
        {.action = ACTION_TOGGLE_PAUSE,
         .look = {.icon = viewpoint->is_paused ? ICON_PLAY : ICON_PAUSE, .is_raised = true}},
        {.action = ACTION_STEP_FORWARD, .look.icon = ICON_FORWARD},
        {.action = ACTION_TOGGLE_LOOP, .look.icon = ICON_LOOP},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        command_button(context, row, ALIGN_LEFT, (Action){.kind = buttons[i].action},
                       buttons[i].look);
    }
}

static void draw_number(const PanelContext *context, ScreenRect rect, const Viewpoint *viewpoint)
{
    float time = (float)viewpoint->moment.time;
    draw_box(context->kit, rect, COLOR_WELL);
    kit_trace(context->kit, rect, "time");
    if (ui_number("time", rect, &time,
                  &(UiDrag){.step_per_pixel = SECONDS_PER_PIXEL, .format = "%.3f s"})) {
        requests_add(context->requests, (Action){.kind = ACTION_SET_TIME, .time = key_time(time)});
    }
}

static void draw_ticks(const Kit *kit, const Ruler *ruler, ScreenRect bar)
{
    const float spacing = kit_pixels(kit, TICK_SPACING_POINTS);
    const double step = ruler_step(ruler, spacing);
    for (int tick = 0; tick * step < ruler->length; tick++) {
        ScreenRect after = bar;
        after.left = roundf(ruler_place(ruler, tick * step));
        ui_fill(rect_cut_left(&after, 1), tick > 0 ? COLOR_EDGE : UI_CLEAR, 0);
        rect_cut_left(&after, kit_pixels(kit, GAP_POINTS + 2));
        if (rect_width(after) > spacing / 2) {
            draw_text(kit, after, DIM_TEXT, number_text((float)(tick * step)).digits);
        }
    }
}

/* Keys that fall on one pixel get one mark. */
static void draw_marks(const Kit *kit, const TimelineInputs *inputs, const Ruler *ruler,
                       ScreenRect bar)
{
    bool *is_marked = NEW(bool, (size_t)(ruler_place(ruler, ruler->length) - ruler->left) + 2);
    for (size_t i = 0; i < inputs->key_count; i++) {
        const float x = ruler_place(ruler, inputs->key_times[i]);
        const size_t pixel = (size_t)(x - ruler->left);
        if (!is_marked[pixel]) {
            is_marked[pixel] = true;
            draw_icon(kit,
                      (ScreenRect){.left = x, .top = bar.top, .right = x, .bottom = bar.bottom},
                      ICON_FILLED_KEY, COLOR_AMBER);
            trace_line(kit->trace, "mark %.3f %.0f", inputs->key_times[i], x);
        }
    }
    free(is_marked);
}

static void draw_bar(const PanelContext *context, ScreenRect bar, const TimelineInputs *inputs)
{
    const Kit *kit = context->kit;
    const Ruler ruler = {
        .length = ruler_length(inputs->stage), .left = bar.left, .right = bar.right};
    if (widget_touch(kit, bar, "timeline").is_held) {
        const double time = ruler_time_at(&ruler, kit->input->mouse.x, inputs->key_times,
                                          inputs->key_count, kit_pixels(kit, MARK_REACH_POINTS));
        requests_add(context->requests, (Action){.kind = ACTION_SET_TIME, .time = time});
    }
    ScreenRect within = bar;
    within.right = ruler_place(&ruler, stage_duration(inputs->stage));
    draw_box(kit, bar, COLOR_BAR);
    draw_box(kit, within, COLOR_WELL);
    draw_ticks(kit, &ruler, bar);
    draw_marks(kit, inputs, &ruler, bar);
    const float x = roundf(ruler_place(&ruler, inputs->viewpoint->moment.time));
    const float half = kit_pixels(kit, 1);
    ui_fill((ScreenRect){.left = x - half, .top = bar.top, .right = x + half, .bottom = bar.bottom},
            COLOR_ACCENT, 0);
}

void timeline_draw(const PanelContext *context, ScreenRect rect, const TimelineInputs *inputs)
{
    const Kit *kit = context->kit;
    const float margin = kit_pixels(kit, MARGIN_POINTS);
    ui_begin_panel("timeline", rect, COLOR_PANEL);
    if (inputs->stage) {
        ScreenRect row = rect_inset(rect, margin, kit_pixels(kit, GAP_POINTS + 1));
        draw_buttons(context, &row, inputs->viewpoint);
        rect_cut_left(&row, kit_pixels(kit, GAP_POINTS));
        draw_number(context, rect_cut_left(&row, kit_pixels(kit, NUMBER_POINTS)),
                    inputs->viewpoint);
        rect_cut_left(&row, margin);
        draw_bar(context, row, inputs);
        trace_line(kit->trace, "time %.4f", inputs->viewpoint->moment.time);
    }
    ui_end_panel();
}
