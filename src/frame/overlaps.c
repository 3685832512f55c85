/* Tells which glass has other glass, or something blended, behind it. Glass that does not overlap
 * can share a backdrop. */
#include "frame/framing.h"

/* Inclusive, by axis. It is empty if a first is past its last. */
typedef struct Cells {
    int first[2], last[2];
} Cells;

static Cells find_cells(const View *view, Box bounds, Mat4 world_from_mesh)
{
    const Box seen = view_project_box(view, bounds, world_from_mesh);
    Cells cells = {.first = {0, 0}, .last = {-1, -1}};
    for (int axis = 0; axis < 2 && !box_is_empty(seen); axis++) {
        cells.first[axis] = (int)(seen.low.raw[axis] * OVERLAP_CELLS);
        cells.last[axis] = MIN((int)(seen.high.raw[axis] * OVERLAP_CELLS), OVERLAP_CELLS - 1);
    }
    return cells;
}

uint32_t overlaps_add(Overlaps *overlaps, const View *view, Box bounds, Mat4 world_from_mesh,
                      bool is_glass)
{
    const Cells cells = find_cells(view, bounds, world_from_mesh);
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
