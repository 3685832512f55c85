#include "viewer/panels/inspector.h"

#include "viewer/panels/widgets.h"

#define LIST_SHARE 0.25F /* Of the panel's height. */
enum { LINE_BYTES = 200 };

typedef struct ActionButton {
    const char *label, *help;
    ActionKind action;
} ActionButton;

static const ActionButton history_buttons[] = {
    {.label = "Save", .help = "Write the changes to the file (Ctrl+S).", .action = ACTION_SAVE},
    {.label = "Undo", .help = "Ctrl+Z", .action = ACTION_UNDO},
    {.label = "Redo", .help = "Ctrl+Y", .action = ACTION_REDO},
    {.label = "Revert", .help = "Go back to what the files hold.", .action = ACTION_REVERT},
};

/* Each of these draws a line or two, and sets `asked` if the user asks for something there. */

static void draw_history(const InspectorInputs *inputs, Action *asked)
{
    for (size_t i = 0; i < COUNT_OF(history_buttons); i++) {
        const ActionButton *button = &history_buttons[i];
        if (widget_button(inputs->trace, button->label, button->help)) {
            asked->kind = button->action;
        }
        ui_same_line();
    }
    const Checkbox at_source = {
        .label = "at source",
        .help = "Save a value from an include or a $name where it is defined, which changes every "
                "scene that shares it.",
        .is_on = inputs->changes->mode == OVERRIDE_AT_SOURCE,
    };
    if (widget_checkbox(inputs->trace, at_source)) {
        asked->kind = ACTION_TOGGLE_AT_SOURCE;
    }
}

static void draw_view(const InspectorInputs *inputs, Action *asked)
{
    if (widget_button(inputs->trace, "Keep view", "Write the current view as the camera.")) {
        asked->kind = ACTION_KEEP_VIEW;
    }
    ui_same_line();
    if (widget_button(inputs->trace, "Key view",
                      "Write it as the camera's key at this time (K).")) {
        asked->kind = ACTION_KEY_VIEW;
    }
    ui_same_line();
    const size_t unsaved = history_unsaved_count(&inputs->changes->history);
    if (unsaved > 0) {
        char line[LINE_BYTES];
        snprintf(line, sizeof line, "%zu unsaved", unsaved);
        ui_text(COLOR_AMBER, line);
    } else {
        ui_text(COLOR_GREY, "F1: help");
    }
    if (filters_leave_out_any(inputs->filters)) {
        ui_same_line();
        if (widget_button(inputs->trace, "Show all", "End hiding and solo.")) {
            asked->kind = ACTION_SHOW_ALL;
        }
    }
}

static void draw_filter(const InspectorInputs *inputs, const Item *item, Action *asked)
{
    Checkbox checkbox = {.help = "For now only; this is never saved."};
    ActionKind toggle = ACTION_NONE;
    if (item->kind == ITEM_LIGHT) {
        checkbox.label = "solo";
        checkbox.is_on = filters_is_solo(inputs->filters, item->path);
        toggle = ACTION_TOGGLE_SOLO;
    } else if (item->kind == ITEM_ENTITY || item->kind == ITEM_FILE) {
        checkbox.label = "hide";
        checkbox.is_on = filters_is_hidden(inputs->filters, item->path);
        toggle = ACTION_TOGGLE_HIDDEN;
    } else {
        return;
    }
    if (widget_checkbox(inputs->trace, checkbox)) {
        asked->kind = toggle;
    }
    ui_same_line();
}

static void draw_source(const InspectorInputs *inputs, const Item *item, Action *asked)
{
    FileLine source;
    if (!item_find_source(item, &source)) {
        return;
    }
    if (widget_button(inputs->trace, "Open",
                      "Open this line in your editor; DIORAMA_EDITOR names it.")) {
        asked->kind = ACTION_OPEN_IN_EDITOR;
    }
    Text place = {0};
    text_format(&place, "%s:%u", path_name(source.file), source.line);
    ui_same_line();
    ui_text(COLOR_GREY, place.data);
    ui_help(source.file);
    text_release(&place);
}

static void draw_meter(const FrameMeter *meter, const Scene *scene)
{
    char lines[LINE_BYTES];
    snprintf(lines, sizeof lines,
             "frame %.1f ms, GPU %.1f ms, %u draws\n%u entities, %u drawn, %zu lights",
             meter->frame_ms, meter->gpu_ms, meter->counts.draw_calls, scene->expansion->count,
             meter->counts.drawn, scene->lights.count);
    ui_text(COLOR_GREY, lines);
}

static void draw_list(ItemList *list, const InspectorInputs *inputs, Selection *selection)
{
    const ItemListInputs list_inputs = {
        .scene = &inputs->stage->scene,
        .filters = inputs->filters,
        .history = &inputs->changes->history,
        .height = inputs->height * LIST_SHARE,
        .trace = inputs->trace,
    };
    item_list_draw(list, &list_inputs, selection);
}

static void draw_form(FormPanel *form, const InspectorInputs *inputs, const Selection *selection,
                      Assignments *out)
{
    const Camera *camera = &inputs->viewpoint->camera;
    const FormInputs form_inputs = {
        .stage = inputs->stage,
        .selection = selection,
        .history = &inputs->changes->history,
        .ui = inputs->ui,
        .time = inputs->viewpoint->moment.time,
        .view_size = glms_vec3_distance(camera->position, camera->target),
        .trace = inputs->trace,
    };
    form_panel_draw(form, &form_inputs, out);
}

Action inspector_draw(Inspector *inspector, const InspectorInputs *inputs, Selection *selection,
                      Assignments *out)
{
    Action asked = {.kind = ACTION_NONE};
    ui_begin_panel("inspector", &(UiPanel){.width = inputs->width, .height = inputs->height});
    draw_history(inputs, &asked);
    draw_view(inputs, &asked);
    draw_meter(inputs->meter, &inputs->stage->scene);
    draw_list(&inspector->list, inputs, selection);
    if (selection->item) {
        draw_filter(inputs, selection->item, &asked);
        draw_source(inputs, selection->item, &asked);
        draw_form(&inspector->form, inputs, selection, out);
    }
    ui_end_panel();
    return asked;
}

void inspector_release(Inspector *inspector)
{
    item_list_release(&inspector->list);
    form_panel_release(&inspector->form);
}
