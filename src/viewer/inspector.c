/* The panels: the list of what the scene holds, the selection, the probe, messages and help. */
#include "viewer/editor.h"
#include "viewer/state.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "Drag              turn               Tab             inspector\n"
    "Right drag        pan                Click           select, and explain the pixel\n"
    "Wheel             zoom               Esc             select nothing\n"
    "W A S D, Q E      walk or fly        Ctrl+S          save changes\n"
    "C                 orbit, fly, follow Ctrl+Z, Ctrl+Y  undo, redo\n"
    "F                 frame selection    Space           pause\n"
    "R                 the file's camera  , .             step time\n"
    "Page Up, Down     other scenes       F12             screenshot\n"
    "1 colour  2 ambient  3 diffuse  4 specular  5 emissive  6 normal  7 UV  8 depth\n"
    "9 wireframe                          F1, H; Ctrl+Q   this help; close";

static void draw_saving(Viewer *viewer)
{
    if (widgets_button(viewer, "Save", "Write the changes to the file (Ctrl+S).")) {
        changes_save(viewer);
    }
    ui_same_line();
    if (widgets_button(viewer, "Undo", "Ctrl+Z")) {
        changes_go(viewer, history_undo);
    }
    ui_same_line();
    if (widgets_button(viewer, "Redo", "Ctrl+Y")) {
        changes_go(viewer, history_redo);
    }
    ui_same_line();
    if (widgets_button(viewer, "Revert", "Go back to what the files hold.")) {
        changes_go(viewer, history_revert);
    }
    ui_same_line();
    if (ui_checkbox("at source", &viewer->at_source)) {
        viewer_request_load(viewer);
    }
    widgets_trace(viewer, "at source");
    ui_help("Save a value from an include or a $name where it is defined, which changes every "
            "scene that shares it.");
    if (widgets_button(viewer, "Keep view", "Write the current view as the camera.")) {
        keep_view(viewer);
    }
    ui_same_line();
    char line[64];
    const size_t unsaved = history_unsaved_count(&viewer->history);
    snprintf(line, sizeof line, "%zu unsaved", unsaved);
    ui_text(unsaved ? COLOR_AMBER : COLOR_GREY, unsaved ? line : "F1: help");
    if (viewer->solo.size || viewer->hidden.count) {
        ui_same_line();
        if (widgets_button(viewer, "Show all", "End hiding and solo.")) {
            selection_show_all(viewer);
        }
    }
}

static void draw_time(Viewer *viewer)
{
    float time = (float)viewer->shot.moment.time;
    if (ui_drag("time", &time, 1, 0.02F, "%.2f")) {
        viewer->shot.moment.time = time;
        viewer->paused = viewer->picture_is_stale = true;
    }
    widgets_trace(viewer, "time");
    ui_same_line();
    ui_checkbox("paused", &viewer->paused);
    const Scene *scene = &viewer->stage->scene;
    char line[200];
    snprintf(line, sizeof line,
             "frame %.1f ms, GPU %.1f ms, %u draws\n%u entities, %u drawn, %zu lights",
             viewer->frame_ms, viewer->gpu_ms, viewer->counts.draw_calls, scene->expansion->count,
             viewer->counts.drawn, scene->lights.count);
    ui_text(COLOR_GREY, line);
}

/* A copy's name, such as cubes[1,2,3], selects that copy. */
static void search(Viewer *viewer)
{
    const Scene *scene = &viewer->stage->scene;
    NameIndex names = {0};
    EntityRange found;
    items_filter(&viewer->items, viewer->search);
    if (!viewer->items.shown.count && strchr(viewer->search, ']') &&
        names_find(&names, scene, viewer->search, &found)) {
        const Placement *placement = entity_placement(scene, found.first);
        Text path = {0};
        placement_add_path(&path, placement);
        selection_set(viewer, path.data, found.first - placement->first);
        ARRAY_PUSH(viewer->items.shown, viewer->selection);
        text_release(&path);
    }
    names_release(&names);
}

static void draw_item(void *context, size_t index)
{
    Viewer *viewer = context;
    const Item *item = viewer->items.shown.items[index];
    Text label = {0};
    text_format(&label, "%s%s", item->table ? "" : "include ", item->path);
    if (item->placement && item->placement->count > 1) {
        text_format(&label, " x %u", item->placement->count);
    }
    text_format(&label, "%s%s%s", selection_is_hidden(viewer, item->path) ? " (hidden)" : "",
                strcmp(item->path, text_string(&viewer->solo)) == 0 ? " (solo)" : "",
                history_touches(&viewer->history, item->path) ? " *" : "");
    if (ui_selectable(label.data, item == viewer->selection)) {
        selection_set(viewer, item->path, NO_ENTITY);
    }
    widgets_trace(viewer, item->path);
    text_release(&label);
}

static void draw_source(Viewer *viewer, const Item *item)
{
    const bool written = item->node && !item->node->source->synthetic;
    Error error;
    if (item->table && !written) {
        return;
    }
    const char *file = written ? item->node->source->name : item->path;
    const uint32_t line = written ? source_line(item->node->source, item->node->start) : 1;
    if (widgets_button(viewer, "Open", "Open this line in your editor; DIORAMA_EDITOR names it.") &&
        !editor_open(file, line, &error)) {
        viewer_say(viewer, "%s; set DIORAMA_EDITOR to your editor", error.message);
    }
    Text place = {0};
    text_format(&place, "%s:%u", path_name(file), line);
    ui_same_line();
    ui_text(COLOR_GREY, place.data);
    ui_help(file);
    text_release(&place);
}

static void draw_selection(Viewer *viewer, const Item *item)
{
    bool on = item->light ? strcmp(item->path, text_string(&viewer->solo)) == 0
                          : selection_is_hidden(viewer, item->path);
    if (item->light || item->placement || !item->table) {
        const bool toggled = ui_checkbox(item->light ? "solo" : "hide", &on);
        widgets_trace(viewer, item->light ? "solo" : "hide");
        ui_help("For now only; this is never saved.");
        if (toggled && item->light) {
            text_truncate(&viewer->solo, 0);
            text_add(&viewer->solo, on ? item->path : "");
            viewer_request_load(viewer);
        } else if (toggled) {
            selection_toggle_hidden(viewer, item->path);
        }
        ui_same_line();
    }
    draw_source(viewer, item);
    ui_begin_scrolling("form");
    widgets_draw(viewer);
    ui_end_scrolling();
}

static void draw_panel(Viewer *viewer, float width)
{
    ui_begin_panel("inspector", &(UiPanel){.width = width, .height = (float)viewer->height});
    draw_saving(viewer);
    draw_time(viewer);
    if (ui_input("search", viewer->search, sizeof viewer->search)) {
        search(viewer);
    }
    widgets_trace(viewer, "search");
    ui_list("items", (float)viewer->height / 4, viewer->items.shown.count, draw_item, viewer);
    if (viewer->selection) {
        draw_selection(viewer, viewer->selection);
    }
    ui_end_panel();
}

static void draw_question(Viewer *viewer)
{
    ui_text(COLOR_AMBER, "There are unsaved changes.");
    if (widgets_button(viewer, "Save and close", "Write them to the file.")) {
        viewer->closes_once_saved = true;
        changes_save(viewer);
    }
    ui_same_line();
    viewer->quitting |= widgets_button(viewer, "Discard", "Close without saving.");
    ui_same_line();
    viewer->asking = !widgets_button(viewer, "Cancel", "Keep the window open.");
}

static void draw_messages(Viewer *viewer, float left)
{
    const bool other_view = viewer->term || viewer->wireframe;
    if (!viewer->problems.size && !viewer->status.size && !viewer->shows_help && !viewer->asking &&
        !other_view && !*viewer->busy) {
        return;
    }
    ui_begin_panel("messages", &(UiPanel){.x = left,
                                          .width = fmaxf((float)viewer->width - left, 1),
                                          .height = (float)viewer->height / 2,
                                          .fits = true});
    if (viewer->asking) {
        draw_question(viewer);
    }
    if (*viewer->busy) {
        ui_text(COLOR_GREY, viewer->busy);
    }
    if (other_view) {
        char line[80];
        snprintf(line, sizeof line, "View: %s%s", view_words[viewer->term],
                 viewer->wireframe ? ", wireframe" : "");
        ui_text(COLOR_GREY, line);
    }
    if (viewer->status.size) {
        ui_text(COLOR_AMBER, viewer->status.data);
    }
    if (viewer->problems.size) {
        ui_text(COLOR_RED, viewer->problems.data);
    }
    if (viewer->shows_help) {
        ui_text(0, help);
    }
    ui_end_panel();
}

void inspector_draw(Viewer *viewer)
{
    const bool open = viewer->shows_inspector && viewer_can_edit(viewer);
    const float left = open ? INSPECTOR_WIDTH * viewer->scale : 0;
    if (open) {
        selection_refresh(viewer);
        draw_panel(viewer, left);
        handles_draw(viewer);
    }
    if (open && viewer->probe.size) {
        ui_begin_panel("probe", &(UiPanel){.x = left,
                                           .y = (float)viewer->height,
                                           .width = fmaxf((float)viewer->width - left, 1),
                                           .height = (float)viewer->height / 3,
                                           .fits = true,
                                           .from_bottom = true});
        ui_text(0, viewer->probe.data);
        ui_end_panel();
    }
    const bool outlines = open && viewer->stage->is_inspectable;
    viewer->overlay.outlined = outlines ? selection_entities(viewer) : (EntityRange){0};
    draw_messages(viewer, left);
}
