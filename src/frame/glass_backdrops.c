/* Tells how many backdrops each glass needs: one more than anything behind it. Glass that does not
 * overlap in the picture can share one. */
#include "frame/framing.h"

enum { GRID_SIDE = 32 };

/* Which backdrop each part of the picture has reached. */
typedef struct Overlaps {
    uint32_t backdrops[GRID_SIDE][GRID_SIDE];
} Overlaps;

/* Inclusive, by axis. It is empty if a first is past its last. */
typedef struct Cells {
    int first[2], last[2];
} Cells;

static Cells find_cells(const View *view, Box bounds, Mat4 world_from_mesh)
{
    const Box seen = view_project_box(view, bounds, world_from_mesh);
    Cells cells = {.first = {0, 0}, .last = {-1, -1}};
    for (int axis = 0; axis < 2 && !box_is_empty(seen); axis++) {
        cells.first[axis] = (int)(seen.low.raw[axis] * GRID_SIDE);
        cells.last[axis] = MIN((int)(seen.high.raw[axis] * GRID_SIDE), GRID_SIDE - 1);
    }
    return cells;
}

/* Notes the next thing that is drawn, and returns how many backdrops must be copied before it. */
static uint32_t add_to_overlaps(Overlaps *overlaps, Cells cells, bool is_glass)
{
    uint32_t backdrop = NO_BACKDROP;
    for (int y = cells.first[1]; y <= cells.last[1]; y++) {
        for (int x = cells.first[0]; x <= cells.last[0]; x++) {
            backdrop = MAX(backdrop, overlaps->backdrops[y][x]);
        }
    }
    backdrop += is_glass ? 1 : 0;
    for (int y = cells.first[1]; y <= cells.last[1]; y++) {
        for (int x = cells.first[0]; x <= cells.last[0]; x++) {
            overlaps->backdrops[y][x] = backdrop;
        }
    }
    return backdrop;
}

/* Where there would be too many, the farthest merge. */
void glass_assign_backdrops(const Framing *framing, const Sortables *list)
{
    Overlaps overlaps = {0};
    uint32_t most = 0;
    for (size_t i = 0; i < list->count; i++) {
        Sortable *item = &list->items[i];
        const Batch *batch = &framing->stage->batches.items[item->instance.batch];
        Mat4 world_from_box;
        const Box box = sortable_box(framing, item, &world_from_box);
        const Cells cells = find_cells(&framing->camera->view, box, world_from_box);
        item->backdrop = add_to_overlaps(&overlaps, cells, material_is_glass(batch->material));
        most = MAX(most, item->backdrop);
    }
    const uint32_t excess = most - MIN(most, MOST_SORTED_BACKDROPS);
    for (size_t i = 0; i < list->count; i++) {
        Sortable *item = &list->items[i];
        if (item->backdrop != NO_BACKDROP) {
            item->backdrop = MAX(item->backdrop, excess + 1) - excess;
        }
    }
}
