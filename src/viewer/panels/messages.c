#include "viewer/panels/messages.h"

#include "viewer/panels/key_list.h"
#include "viewer/preferences.h"

#include <math.h>

enum { LINE_BYTES = 160 };
enum { QUESTION_WIDTH_POINTS = 360, QUESTION_HEIGHT_POINTS = 108 };

/* What the window is at work on; or "". */
static void describe_work(const MessageInputs *inputs, char line[LINE_BYTES])
{
    const TraceProgress traced = inputs->meter->traced;
    if (inputs->notices->busy[0] != '\0' || traced.samples >= traced.wanted) {
        snprintf(line, LINE_BYTES, "%s", inputs->notices->busy);
    } else if (inputs->is_playing) {
        snprintf(line, LINE_BYTES, "Tracing waits while the scene plays. Space pauses it.");
    } else {
        snprintf(line, LINE_BYTES, "Tracing: %u of %u samples", traced.samples, traced.wanted);
    }
}

static uint32_t status_color(const Notices *notices)
{
    return notices->status_is_good_news ? COLOR_GREEN : COLOR_AMBER;
}

static void draw_meter(const Kit *kit, ScreenRect *row, const MessageInputs *inputs)
{
    const FrameMeter *meter = inputs->meter;
    const Scene *scene = inputs->scene;
    char line[LINE_BYTES];
    describe_work(inputs, line);
    TextLook look = {.color = COLOR_ACCENT, .align = ALIGN_RIGHT};
    if (line[0] == '\0' && scene) {
        look.color = COLOR_DIM;
        snprintf(line, sizeof line, "Entities %u, drawn %u   Lights %zu   Draws %u   GPU %.1f ms",
                 scene->expansion->count, meter->counts.drawn, scene->lights.count,
                 meter->counts.draw_calls, meter->gpu_ms);
    }
    rect_cut_right(row, draw_text(kit, *row, look, line) + kit_pixels(kit, 2 * MARGIN_POINTS));
}

/* A message may be long, so a click opens all of it in the drawer. */
void status_bar_draw(const PanelContext *context, ScreenRect rect, const MessageInputs *inputs)
{
    const Kit *kit = context->kit;
    const char *status = text_string(&inputs->notices->status);
    const char *problems = text_string(&inputs->notices->problems);
    const char *message = status[0] != '\0' ? status : problems;
    ui_begin_panel("status bar", rect, COLOR_BAR);
    ScreenRect row = rect_inset(rect, kit_pixels(kit, MARGIN_POINTS + GAP_POINTS), 0);
    const bool needs_all_room = text_width(kit, FONT_PLAIN, message) > rect_width(row) / 2;
    if (!needs_all_room || inputs->notices->busy[0] != '\0') {
        draw_meter(kit, &row, inputs);
    }
    if (message[0] == '\0') {
        draw_text(kit, row, DIM_TEXT,
                  "Drag to turn, right drag to pan, wheel to zoom. F1 lists the keys.");
    } else {
        draw_text(
            kit, row,
            (TextLook){.color = message == status ? status_color(inputs->notices) : COLOR_RED},
            message);
        if (widget_touch(kit, row, "status").was_clicked) {
            requests_add(context->requests,
                         (Action){.kind = ACTION_SHOW_TAB, .choice = TAB_PROBLEMS});
        }
    }
    ui_end_panel();
}

void messages_draw_over_picture(const Kit *kit, ScreenRect picture, const MessageInputs *inputs)
{
    char work[LINE_BYTES];
    describe_work(inputs, work);
    const struct {
        const char *text;
        TextLook look;
    } lines[] = {
        {.text = work, .look = LABEL_TEXT},
        {.text = inputs->view_notice, .look = LABEL_TEXT},
        {.text = text_string(&inputs->notices->status),
         .look = {.style = FONT_CODE, .color = status_color(inputs->notices)}},
        {.text = text_string(&inputs->notices->problems),
         .look = {.style = FONT_CODE, .color = COLOR_RED}},
    };
    const float margin = kit_pixels(kit, MARGIN_POINTS);
    const float width = rect_width(picture) - 3 * margin; /* With room for a scroll bar. */
    float height = 0;
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (lines[i].text[0] != '\0') {
            height += paragraph_height(kit, width, lines[i].look.style, lines[i].text);
        }
    }
    if (height > 0) {
        const ScreenRect rect =
            rect_cut_top(&picture, fminf(height + 2 * margin, rect_height(picture) / 2));
        ui_begin_panel("messages", rect, COLOR_OVER_PICTURE);
        ScreenRect rest = ui_begin_scrolling("lines", rect);
        rest = (ScreenRect){.left = rest.left + margin,
                            .top = rest.top + margin,
                            .right = rest.left + margin + width};
        for (size_t i = 0; i < COUNT_OF(lines); i++) {
            if (lines[i].text[0] != '\0') {
                rest.top += draw_paragraph(kit, rest, lines[i].look, lines[i].text);
            }
        }
        ui_end_scrolling((ScreenPoint){.x = rest.left, .y = rest.top});
        ui_end_panel();
    }
    if (inputs->shows_help) {
        ui_begin_panel("help", picture, COLOR_OVER_PICTURE);
        key_list_draw(kit, rect_inset(picture, margin, margin));
        ui_end_panel();
    }
}

void closing_question_draw(const PanelContext *context)
{
    static const struct {
        const char *label;
        ActionKind action;
    } answers[] = {{.label = "Save and close", .action = ACTION_SAVE_AND_CLOSE},
                   {.label = "Discard", .action = ACTION_DISCARD_AND_CLOSE},
                   {.label = "Cancel", .action = ACTION_STAY_OPEN}};
    const Kit *kit = context->kit;
    const ScreenRect window = {.right = (float)kit->window.width,
                               .bottom = (float)kit->window.height};
    const ScreenRect box = rect_inset(
        window, floorf(fmaxf(rect_width(window) - kit_pixels(kit, QUESTION_WIDTH_POINTS), 0) / 2),
        floorf(fmaxf(rect_height(window) - kit_pixels(kit, QUESTION_HEIGHT_POINTS), 0) / 2));
    ui_keep_next_on_top();
    ui_begin_panel("closing", window, TINT(0, 0x90));
    ui_fill(box, COLOR_PANEL, kit_pixels(kit, 2 * CORNER_POINTS));
    ui_frame(box, COLOR_EDGE, kit_pixels(kit, 2 * CORNER_POINTS), 1);
    ScreenRect rest =
        rect_inset(box, kit_pixels(kit, 2 * MARGIN_POINTS), kit_pixels(kit, 2 * MARGIN_POINTS));
    draw_text(kit, rect_cut_top(&rest, kit_pixels(kit, ROW_POINTS)),
              (TextLook){.style = FONT_BOLD, .color = COLOR_TEXT}, "There are unsaved changes.");
    ScreenRect row = rect_cut_bottom(&rest, kit_pixels(kit, ROW_POINTS + GAP_POINTS));
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        const Button button = {.name = answers[i].label,
                               .label = answers[i].label,
                               .is_raised = true,
                               .is_on = i == 0};
        if (widget_button(kit, rect_cut_right(&row, button_width(kit, &button)), &button)) {
            requests_add(context->requests, (Action){.kind = answers[i].action});
        }
        rect_cut_right(&row, kit_pixels(kit, MARGIN_POINTS));
    }
    ui_end_panel();
}
