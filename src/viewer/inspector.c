/* The panels: the list of what the scene holds, the selection, errors and help. */
#include "render/explain.h"
#include "viewer/state.h"

#include <stdlib.h>
#include <string.h>

#define RED 0xff7878ffU
#define AMBER 0xff40b8ffU
#define GREY 0xffb0a8a0U

static const char help[] =
    "Drag: turn.  Right drag: pan.  Wheel: zoom.  Click: select and explain a pixel.\n"
    "W A S D: move the player, or fly (Q and E: down and up).  C: orbit, fly or follow.\n"
    "F: frame the selection.  R: back to the file's camera.\n"
    "Tab: inspector.  Ctrl+S: save.  Ctrl+Z, Ctrl+Y: undo, redo.\n"
    "1 to 8: colour, ambient, diffuse, specular, emissive, normal, UV, depth.  9: wireframe.\n"
    "Space: pause.  Comma, full stop: step time.  F12: screenshot.\n"
    "Page Up, Page Down: other scenes.  F1 or H: this help.";

static void add_item(Viewer *viewer, Item item)
{
    if (!item.label) {
        Text path = {0};
        node_add_path(&path, item.node);
        item.label = arena_take_text(&viewer->item_arena, &path);
    }
    item.path = item.label;
    if (strstr(item.label, viewer->search)) {
        ARRAY_PUSH(viewer->items, item);
    }
}

/* A grid is one row, so the list is as long as the text, however many entities that makes. */
static void list_items(Viewer *viewer)
{
    const Scene *scene = &viewer->stage->scene;
    arena_release(&viewer->item_arena);
    viewer->items.count = 0;
    viewer->items_are_stale = false;
    for (const Light *light = scene->lights.items;
         light < scene->lights.items + scene->lights.count; light++) {
        if (light->def->record.node && !light->copy) {
            add_item(
                viewer,
                (Item){.node = light->def->record.node, .table = &light_table, .light = light});
        }
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        add_item(viewer, (Item){.node = scene->materials.items[i]->record.node,
                                .table = &material_table,
                                .material = scene->materials.items[i]});
    }
    add_item(viewer, (Item){.node = scene->file.environment.record.node,
                            .table = &environment_table,
                            .label = "environment"});
    add_item(
        viewer,
        (Item){.node = scene->file.render.record.node, .table = &render_table, .label = "render"});
    add_item(
        viewer,
        (Item){.node = scene->file.camera.record.node, .table = &camera_table, .label = "camera"});
    for (size_t i = 0; i < scene->cameras.count; i++) {
        add_item(viewer,
                 (Item){.node = scene->cameras.items[i].record.node, .table = &camera_table});
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        Text path = {0};
        /* An unnamed entity's index is known here; finding it in the tree would take a search. */
        if (!placement->parent && !placement->name) {
            text_format(&path, "entities.%u", placement->sibling);
        }
        add_item(viewer,
                 (Item){.node = placement->node,
                        .table = &entity_table,
                        .label = path.size ? arena_take_text(&viewer->item_arena, &path) : NULL,
                        .placement = placement});
        if (placement->material && !placement->material->name) {
            add_item(viewer, (Item){.node = placement->material->record.node,
                                    .table = &material_table,
                                    .material = placement->material});
        }
    }
}

static const Item *selection(const Viewer *viewer)
{
    for (size_t i = 0; i < viewer->items.count && viewer->selected.size; i++) {
        if (strcmp(viewer->items.items[i].path, viewer->selected.data) == 0) {
            return &viewer->items.items[i];
        }
    }
    return NULL;
}

void inspector_pick(Viewer *viewer, uint32_t x, uint32_t y)
{
    const Scene *scene = &viewer->stage->scene;
    Probe probe;
    Error error;
    if (x >= viewer->shot.width || y >= viewer->shot.height) {
        return;
    }
    if (!renderer_draw(viewer->renderer, &viewer->shot, &error) ||
        !renderer_probe(viewer->renderer, x, y, &probe, &error)) {
        viewer_say(viewer, "%s", error.message);
        return;
    }
    text_truncate(&viewer->probe, 0);
    text_truncate(&viewer->selected, 0);
    viewer->selected_entity = probe.entity;
    if (probe.entity != NO_ENTITY) {
        explain_text(scene, &probe, &viewer->probe);
        node_add_path(&viewer->selected, entity_placement(scene, probe.entity)->node);
        viewer->shows_inspector = true;
    }
    viewer_trace(viewer, "picked %s", text_string(&viewer->selected));
    free(probe.lights);
}

static void draw_row(void *context, size_t index)
{
    Viewer *viewer = context;
    const Item *item = &viewer->items.items[index];
    if (ui_selectable(item->label, strcmp(item->path, text_string(&viewer->selected)) == 0)) {
        text_truncate(&viewer->selected, 0);
        text_truncate(&viewer->probe, 0);
        text_add(&viewer->selected, item->path);
        viewer->selected_entity = item->placement ? item->placement->first : NO_ENTITY;
    }
    widgets_trace(viewer, item->label);
}

static void open_in_editor(Viewer *viewer, const Node *node)
{
    Arena arena = {0};
    Error error;
    const char *editor = system_environment(&arena, "DIORAMA_EDITOR"),
               *file = path_join(&arena, system_working_folder(&arena), node->source->name);
    const char *place = arena_format(&arena, "%s:%u", file, source_line(node->source, node->start));
    const bool goes_to =
        editor && (strstr(path_name(editor), "code") || strstr(path_name(editor), "Code"));
    if (!(editor ? system_spawn((const char *const[]){editor, goes_to ? "--goto" : file,
                                                      goes_to ? place : NULL, NULL},
                                &error)
                 : system_open_in_text_editor(file, &error))) {
        viewer_say(viewer, "%s", error.message);
    }
    arena_release(&arena);
}

static void write_camera(Viewer *viewer)
{
    const Camera *camera = &viewer->shot.camera;
    const Vec3 points[] = {camera->position, camera->target};
    const float step = powf(10, floorf(log10f(glms_vec3_distance(points[0], points[1]))) - 3);
    Text json = {0};
    if (viewer->stage->scene.file.camera.aims_by_rotation) {
        changes_set(viewer, "camera", "rotation", "null");
    }
    for (int i = 0; i < 2; i++) {
        Vec3 rounded = points[i];
        for (int axis = 0; axis < 3; axis++) {
            rounded.raw[axis] =
                (float)(round((double)rounded.raw[axis] / step) / round(1e6 / step) * 1e6);
        }
        text_add_numbers(&json, rounded.raw, 3);
        changes_set(viewer, "camera", i ? "target" : "position", json.data);
        text_release(&json);
    }
}

static void draw_controls(Viewer *viewer)
{
    static const char *const buttons[] = {"Save", "Undo", "Redo", "Revert", "View to camera"};
    for (size_t i = 0; i < COUNT_OF(buttons); i++) {
        if (i) {
            ui_same_line();
        }
        if (!ui_button(buttons[i])) {
            continue;
        }
        if (i == 0) {
            changes_save(viewer);
        } else if (i < 3) {
            changes_step(viewer, i == 2);
        } else {
            (i == 3 ? changes_clear : write_camera)(viewer);
        }
    }
    ui_checkbox("at source", &viewer->at_source);
    ui_help("Save a value from an include or a $name where it is defined.");
    ui_same_line();
    ui_checkbox("paused", &viewer->paused);
    float time = (float)viewer->shot.moment.time;
    if (ui_drag("time", &time, 1, 0.02F)) {
        viewer->shot.moment.time = time;
        viewer->paused = viewer->picture_is_stale = true;
    }
    char line[128];
    snprintf(line, sizeof line, "%.1f ms, %u entities, %zu lights, %zu unsaved", viewer->frame_ms,
             viewer->stage->scene.expansion->count, viewer->stage->scene.lights.count,
             viewer->applied);
    ui_text(viewer->applied ? AMBER : GREY, line);
}

static void draw_lights(const Viewer *viewer)
{
    const Scene *scene = &viewer->stage->scene;
    const View view = view_make(viewer->stage, &viewer->shot.camera, viewer->width, viewer->height,
                                &viewer->shot.moment);
    for (const Light *light = scene->lights.items;
         light < scene->lights.items + scene->lights.count; light++) {
        const LightPose pose = light_pose(scene, light, &viewer->shot.moment);
        Vec4 ends[] = {
            view_to_clip(&view, pose.position),
            view_to_clip(&view, vec3_along(pose.position, pose.direction,
                                           light->def->type == LIGHT_POINT ? 0 : view.focus / 10))};
        if (ends[0].w <= 0 || ends[1].w <= 0) {
            continue;
        }
        for (int i = 0; i < 2; i++) {
            ends[i] = VEC4((1 + ends[i].x / ends[i].w) * (float)view.width / 2,
                           (1 - ends[i].y / ends[i].w) * (float)view.height / 2, 0, 0);
        }
        ui_line(ends[0].x, ends[0].y, ends[1].x, ends[1].y, AMBER, 2 * viewer->scale);
        ui_disc(ends[0].x, ends[0].y, 4 * viewer->scale, light->def->enabled ? AMBER : GREY);
    }
}

static void draw_panel(Viewer *viewer, float width)
{
    ui_begin_panel("inspector", 0, 0, width, (float)viewer->height);
    draw_controls(viewer);
    if (ui_input("search", viewer->search, sizeof viewer->search) || viewer->items_are_stale) {
        list_items(viewer);
    }
    ui_list("items", 150 * viewer->scale, viewer->items.count, draw_row, viewer);
    const Item *item = selection(viewer);
    if (item && item->node && !item->node->source->synthetic) {
        Text place = {0};
        node_add_location(&place, item->node);
        if (ui_button("Open")) {
            open_in_editor(viewer, item->node);
        }
        ui_same_line();
        ui_text(GREY, place.data);
        text_release(&place);
    }
    if (item) {
        widgets_draw(viewer, item);
    }
    ui_separator();
    ui_text(GREY, text_string(&viewer->probe));
    ui_end_panel();
    draw_lights(viewer);
}

static void draw_question(Viewer *viewer)
{
    ui_text(AMBER, "There are unsaved changes.");
    viewer->quitting |= ui_button("Save and close") && changes_save(viewer);
    ui_same_line();
    viewer->quitting |= ui_button("Close without saving");
    ui_same_line();
    viewer->asking = !ui_button("Cancel");
}

void inspector_draw(Viewer *viewer)
{
    const bool open = viewer->shows_inspector && viewer->stage;
    const float left = open ? 360 * viewer->scale : 0;
    if (open) {
        draw_panel(viewer, left);
    }
    viewer->overlay.outlined =
        (EntityRange){viewer->selected_entity, open && viewer->selected_entity != NO_ENTITY};
    if (viewer->frames_owed == 3 && (viewer->input.buttons[0] || viewer->input.buttons[1]) &&
        !viewer->asking && !ui_wants_mouse()) {
        text_truncate(&viewer->status, 0);
    }
    if (viewer->problems.size || viewer->status.size || viewer->shows_help || viewer->asking) {
        ui_begin_panel("messages", left, 0, fmaxf((float)viewer->width - left, 1), 0);
        if (viewer->asking) {
            draw_question(viewer);
        }
        if (viewer->status.size) {
            ui_text(AMBER, viewer->status.data);
        }
        if (viewer->problems.size) {
            ui_text(RED, viewer->problems.data);
        }
        if (viewer->shows_help) {
            ui_text(0, help);
        }
        ui_end_panel();
    }
}
