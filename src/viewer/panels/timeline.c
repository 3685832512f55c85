#include "viewer/panels/timeline.h"

#include "viewer/keying.h"
#include "viewer/panels/widgets.h"
#include "viewer/ruler.h"

#include <math.h>
#include <stdlib.h>

#define SECONDS_PER_PIXEL 0.02F /* Of dragging the number. */

/* In heights of a line. */
#define NUMBER_WIDTH 3.5F
#define TICK_SPACING 3.0F
#define MARK_RADIUS 0.25F

#define COLOR_PAST_END 0xff242020U
#define COLOR_WITHIN 0xff54402cU

static void draw_buttons(const TimelineInputs *inputs, Action *asked)
{
    const bool is_paused = inputs->viewpoint->is_paused;
    const struct {
        const char *label, *help;
        ActionKind action;
    } buttons[] = {
        {.label = "|<", .help = "Go to the start.", .action = ACTION_SET_TIME},
        {.label = "<", .help = "Step back (,).", .action = ACTION_STEP_BACK},
        {.label = is_paused ? "Play " : "Pause", .help = "Space", .action = ACTION_TOGGLE_PAUSE},
        {.label = ">", .help = "Step forward (.).", .action = ACTION_STEP_FORWARD},
    };
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (widget_button(inputs->trace, buttons[i].label, buttons[i].help)) {
            asked->kind = buttons[i].action;
        }
        ui_same_line();
    }
    const Checkbox loop = {.label = "loop",
                           .help = "Start again at the end of the duration (L).",
                           .is_on = viewpoint_loops(inputs->viewpoint, inputs->stage)};
    if (widget_checkbox(inputs->trace, loop)) {
        asked->kind = ACTION_TOGGLE_LOOP;
    }
    ui_same_line();
}

static void draw_number(const TimelineInputs *inputs, Action *asked)
{
    float time = (float)inputs->viewpoint->moment.time;
    ui_set_next_width(NUMBER_WIDTH * ui_line_height());
    if (ui_drag("##time", &time, 1, SECONDS_PER_PIXEL, "%.3f")) {
        *asked = (Action){.kind = ACTION_SET_TIME, .time = key_time(time)};
    }
    widget_trace(inputs->trace, "time");
    ui_help("Seconds. Drag it, or Ctrl+click to type.");
    ui_same_line();
}

static void draw_ticks(const Ruler *ruler, UiRect bar)
{
    const float spacing = TICK_SPACING * ui_line_height();
    const double step = ruler_step(ruler, spacing);
    for (int tick = 0; tick * step < ruler->length; tick++) {
        const float x = ruler_place(ruler, tick * step);
        ui_fill((UiRect){.left = x, .top = bar.top, .right = x + 1, .bottom = bar.bottom},
                COLOR_DIM);
        if (x + spacing / 2 < bar.right) {
            ui_caption(x + 3, bar.top, COLOR_GREY, number_text((float)(tick * step)).digits);
        }
    }
}

/* Keys that fall on one pixel get one mark. */
static void draw_marks(const TimelineInputs *inputs, const Ruler *ruler, UiRect bar)
{
    const float radius = MARK_RADIUS * ui_line_height();
    bool *is_marked = NEW(bool, (size_t)(ruler_place(ruler, ruler->length) - ruler->left) + 2);
    for (size_t i = 0; i < inputs->key_count; i++) {
        const float x = ruler_place(ruler, inputs->key_times[i]);
        const size_t pixel = (size_t)(x - ruler->left);
        if (!is_marked[pixel]) {
            is_marked[pixel] = true;
            ui_diamond(x, bar.bottom - radius, radius, COLOR_AMBER, true);
            trace_line(inputs->trace, "mark %.3f %.0f", inputs->key_times[i], x);
        }
    }
    free(is_marked);
}

static void draw_bar(const TimelineInputs *inputs, Action *asked)
{
    const float line = ui_line_height();
    const bool is_held = ui_area("bar", 0, line);
    widget_trace(inputs->trace, "timeline");
    const UiRect bar = ui_last_rect();
    const Ruler ruler = {
        .length = ruler_length(inputs->stage), .left = bar.left, .right = bar.right};
    if (is_held) {
        const double time = ruler_time_at(&ruler, inputs->ui->mouse_x, inputs->key_times,
                                          inputs->key_count, MARK_RADIUS * line);
        *asked = (Action){.kind = ACTION_SET_TIME, .time = time};
    }

    UiRect within = bar;
    within.right = ruler_place(&ruler, stage_duration(inputs->stage));
    ui_fill(bar, COLOR_PAST_END);
    ui_fill(within, COLOR_WITHIN);
    draw_ticks(&ruler, bar);
    draw_marks(inputs, &ruler, bar);
    const float x = ruler_place(&ruler, inputs->viewpoint->moment.time);
    ui_fill((UiRect){.left = x - 1, .top = bar.top, .right = x + 1, .bottom = bar.bottom},
            COLOR_WHITE);
}

Action timeline_draw(const TimelineInputs *inputs)
{
    const UiRect area = inputs->area;
    const UiPanel panel = {.x = area.left,
                           .y = area.top,
                           .width = fmaxf(area.right - area.left, 1),
                           .height = area.bottom - area.top};
    Action asked = {.kind = ACTION_NONE};
    ui_begin_panel("timeline", &panel);
    draw_buttons(inputs, &asked);
    draw_number(inputs, &asked);
    draw_bar(inputs, &asked);
    ui_end_panel();
    trace_line(inputs->trace, "time %.4f", inputs->viewpoint->moment.time);
    return asked;
}
