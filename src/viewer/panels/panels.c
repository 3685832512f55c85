#include "viewer/panels/panels.h"

#include "viewer/panels/gizmos.h"
#include "viewer/panels/messages.h"
#include "viewer/panels/timeline.h"

#include <stdlib.h>

/* A window's scale wavers by less than this, since its size in points is rounded. */
#define LEAST_CHANGE_OF_SCALE 0.05F

/* Where a frame's triangles go. */
typedef struct Collector {
    Overlay *overlay;
    ScreenSize size;
} Collector;

static void set_scale(Panels *panels, float pixels_per_point)
{
    Arena arena = {0};
    const UiAtlas atlas = ui_set_font(system_font_path(&arena), pixels_per_point);
    arena_release(&arena);
    panels->pixels_per_point = pixels_per_point;
    panels->overlay.font = (Picture){
        .width = (uint32_t)atlas.width, .height = (uint32_t)atlas.height, .pixels = atlas.pixels};
    panels->overlay.font_version++;
}

void panels_init(Panels *panels, float pixels_per_point, Trace trace)
{
    *panels = (Panels){.trace = trace};
    ui_create();
    set_scale(panels, pixels_per_point);
}

void panels_release(Panels *panels)
{
    if (panels->overlay.font.pixels) {
        ui_destroy();
    }
    free(panels->overlay.vertices.items);
    free(panels->overlay.indices.items);
    free(panels->overlay.commands.items);
    inspector_release(&panels->inspector);
}

static GpuRect clip_to_window(UiRect rect, ScreenSize size)
{
    const int32_t left = (int32_t)fmaxf(rect.left, 0);
    const int32_t top = (int32_t)fmaxf(rect.top, 0);
    const int32_t right = (int32_t)fminf(rect.right, (float)size.width);
    const int32_t bottom = (int32_t)fminf(rect.bottom, (float)size.height);
    return (GpuRect){.x = left, .y = top, .width = right - left, .height = bottom - top};
}

static void collect_command(void *context, const UiCommand *command)
{
    const Collector *collector = context;
    Overlay *overlay = collector->overlay;
    const OverlayCommand draw = {
        .clip = clip_to_window(command->clip, collector->size),
        .first_index = (uint32_t)overlay->indices.count + command->first_index,
        .index_count = command->index_count,
        .base_vertex = (uint32_t)overlay->vertices.count + command->base_vertex,
    };
    if (draw.clip.width > 0 && draw.clip.height > 0 && draw.index_count > 0) {
        ARRAY_PUSH(overlay->commands, draw);
    }
}

static void collect_geometry(void *context, const void *vertices, size_t vertex_count,
                             const uint16_t *indices, size_t index_count)
{
    const Collector *collector = context;
    const OverlayVertex *overlay_vertices = vertices;
    for (size_t i = 0; i < vertex_count; i++) {
        ARRAY_PUSH(collector->overlay->vertices, overlay_vertices[i]);
    }
    for (size_t i = 0; i < index_count; i++) {
        ARRAY_PUSH(collector->overlay->indices, indices[i]);
    }
}

static void end_frame(Overlay *overlay, ScreenSize size)
{
    overlay->vertices.count = 0;
    overlay->indices.count = 0;
    overlay->commands.count = 0;
    Collector collector = {.overlay = overlay, .size = size};
    const UiSink sink = {
        .context = &collector, .command = collect_command, .geometry = collect_geometry};
    ui_end_frame(&sink);
}

static void draw_inspector(Panels *panels, Controller *controller, const FrameMeter *meter,
                           const UiInput *ui, float width)
{
    const InspectorInputs inputs = {
        .stage = controller->stage,
        .changes = &controller->changes,
        .filters = &controller->filters,
        .viewpoint = &controller->viewpoint,
        .meter = meter,
        .ui = ui,
        .width = width,
        .height = (float)controller->size.height,
        .trace = panels->trace,
    };
    Assignments assignments = {0};
    const Action action =
        inspector_draw(&panels->inspector, &inputs, &controller->selection, &assignments);
    controller_assign(controller, &assignments);
    controller_perform(controller, action);
    assignments_release(&assignments);
}

static void draw_gizmos(Panels *panels, const Controller *controller, const UiInput *ui)
{
    const Selection *selection = &controller->selection;
    const Canvas canvas = controller_canvas(controller);
    const ScreenPoint mouse = {.x = ui->mouse_x, .y = ui->mouse_y};
    gizmos_draw_lights(&canvas, selection);
    gizmos_draw_handle(&canvas, selection, &controller->drag, mouse, panels->trace);
    if (controller->stage->is_inspectable) {
        panels->overlay.outlined = selection_entities(selection);
    }
}

/* Takes its room from the bottom of the area. */
static void draw_timeline(const Panels *panels, Controller *controller, const UiInput *ui,
                          UiRect *area)
{
    const Form *form = &panels->inspector.form.form;
    TimelineInputs inputs = {
        .stage = controller->stage,
        .viewpoint = &controller->viewpoint,
        .key_times = form->key_times.items,
        .key_count = form->key_times.count,
        .ui = ui,
        .area = *area,
        .trace = panels->trace,
    };
    area->bottom -= TIMELINE_HEIGHT_POINTS * controller->size.pixels_per_point;
    inputs.area.top = area->bottom;
    controller_perform(controller, timeline_draw(&inputs));
}

static void draw_messages(const Panels *panels, Controller *controller, const FrameMeter *meter,
                          UiRect area)
{
    const MessageInputs inputs = {
        .notices = &controller->notices,
        .filters = &controller->filters,
        .traced = meter->traced,
        .is_playing =
            controller->stage && viewpoint_is_playing(&controller->viewpoint, controller->stage),
        .shows_help = controller->shows_help,
        .asks_about_closing = controller->closing.is_asking,
        .trace = panels->trace,
    };
    controller_perform(controller, messages_draw(&inputs, area));
}

void panels_draw(Panels *panels, Controller *controller, const FrameMeter *meter, const UiInput *ui,
                 float seconds)
{
    const ScreenSize size = controller->size;
    if (fabsf(size.pixels_per_point - panels->pixels_per_point) > LEAST_CHANGE_OF_SCALE) {
        set_scale(panels, size.pixels_per_point);
    }
    UiRect free_area = {.right = (float)size.width, .bottom = (float)size.height};
    ui_begin_frame(ui, free_area.right, free_area.bottom, seconds);
    panels->overlay.outlined = (EntityRange){0};
    const bool shows_inspector = controller->shows_inspector && controller_has_scene(controller);
    if (shows_inspector) {
        free_area.left = INSPECTOR_WIDTH_POINTS * size.pixels_per_point;
        selection_refresh(&controller->selection, &controller->stage->scene);
        draw_inspector(panels, controller, meter, ui, free_area.left);
    }
    if (!shows_inspector || !controller->selection.item) {
        form_panel_release(&panels->inspector.form); /* It would keep an old stage alive. */
    }
    if (controller_shows_timeline(controller)) {
        draw_timeline(panels, controller, ui, &free_area);
    }
    if (shows_inspector) {
        draw_gizmos(panels, controller, ui);
        messages_draw_explanation(&controller->selection.explanation, free_area);
    }
    draw_messages(panels, controller, meter, free_area);
    end_frame(&panels->overlay, size);
}
