#include "viewer/panels/messages.h"

#include "viewer/keys.h"
#include "viewer/panels/widgets.h"

/* Each panel covers at most so small a part of the area's height. */
enum { MESSAGES_DIVISOR = 2, EXPLANATION_DIVISOR = 3 };
enum { LINE_BYTES = 80 };

/* A window may be narrower than the inspector. */
static float panel_width(UiRect area)
{
    return fmaxf(area.right - area.left, 1);
}

static Action draw_question(Trace trace)
{
    Action answer = {.kind = ACTION_NONE};
    ui_text(COLOR_AMBER, "There are unsaved changes.");
    if (widget_button(trace, "Save and close", "Write them to the file.")) {
        answer.kind = ACTION_SAVE_AND_CLOSE;
    }
    ui_same_line();
    if (widget_button(trace, "Discard", "Close without saving.")) {
        answer.kind = ACTION_DISCARD_AND_CLOSE;
    }
    ui_same_line();
    if (widget_button(trace, "Cancel", "Keep the window open.")) {
        answer.kind = ACTION_STAY_OPEN;
    }
    return answer;
}

static void draw_view_name(const Filters *filters)
{
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "View: %s%s", view_words[filters->view],
             filters->wireframe ? ", wireframe" : "");
    ui_text(COLOR_GREY, line);
}

static bool is_tracing(const MessageInputs *inputs)
{
    return inputs->traced.samples < inputs->traced.wanted;
}

static void draw_tracing(const MessageInputs *inputs)
{
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "Tracing: %u of %u samples", inputs->traced.samples,
             inputs->traced.wanted);
    ui_text(COLOR_GREY,
            inputs->is_playing ? "Tracing waits while the scene plays. Space pauses it." : line);
}

static void draw_if_any(uint32_t color, const char *text)
{
    if (text[0] != '\0') {
        ui_text(color, text);
    }
}

static bool has_anything_to_say(const MessageInputs *inputs)
{
    const Notices *notices = inputs->notices;
    const bool has_notice =
        notices->problems.size > 0 || notices->status.size > 0 || notices->busy[0] != '\0';
    return has_notice || is_tracing(inputs) || inputs->shows_help || inputs->asks_about_closing ||
           filters_change_view(inputs->filters);
}

Action messages_draw(const MessageInputs *inputs, UiRect area)
{
    Action answer = {.kind = ACTION_NONE};
    if (!has_anything_to_say(inputs)) {
        return answer;
    }
    const UiPanel panel = {
        .x = area.left,
        .y = area.top,
        .width = panel_width(area),
        .height = (area.bottom - area.top) / MESSAGES_DIVISOR,
        .fits = true,
    };
    ui_begin_panel("messages", &panel);
    if (inputs->asks_about_closing) {
        answer = draw_question(inputs->trace);
    }
    draw_if_any(COLOR_GREY, inputs->notices->busy);
    if (is_tracing(inputs)) {
        draw_tracing(inputs);
    }
    if (filters_change_view(inputs->filters)) {
        draw_view_name(inputs->filters);
    }
    draw_if_any(COLOR_AMBER, text_string(&inputs->notices->status));
    draw_if_any(COLOR_RED, text_string(&inputs->notices->problems));
    if (inputs->shows_help) {
        ui_text(UI_PLAIN_COLOR, keys_help);
    }
    ui_end_panel();
    return answer;
}

void messages_draw_explanation(const Text *explanation, UiRect area)
{
    if (explanation->size == 0) {
        return;
    }
    const UiPanel panel = {
        .x = area.left,
        .y = area.bottom,
        .width = panel_width(area),
        .height = (area.bottom - area.top) / EXPLANATION_DIVISOR,
        .fits = true,
        .from_bottom = true,
    };
    ui_begin_panel("probe", &panel);
    ui_text(UI_PLAIN_COLOR, explanation->data);
    ui_end_panel();
}
