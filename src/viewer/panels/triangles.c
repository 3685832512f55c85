#include "viewer/panels/triangles.h"

#include "viewer/ui/ui.h"

#include <math.h>

/* Where a frame's triangles go. */
typedef struct Collector {
    Overlay *overlay;
    ScreenSize size;
} Collector;

GpuRect rect_within_window(ScreenRect rect, ScreenSize size)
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
        .clip = rect_within_window(command->clip, collector->size),
        .first_index = (uint32_t)overlay->indices.count + command->first_index,
        .index_count = command->index_count,
        .image = command->shows_thumbnails ? OVERLAY_THUMBNAILS : OVERLAY_FONT,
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

void triangles_collect(Overlay *overlay, ScreenSize size)
{
    overlay->vertices.count = 0;
    overlay->indices.count = 0;
    overlay->commands.count = 0;
    Collector collector = {.overlay = overlay, .size = size};
    const UiSink sink = {
        .context = &collector, .command = collect_command, .geometry = collect_geometry};
    ui_end_frame(&sink);
}
