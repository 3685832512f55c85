/* Tells which glass has other glass, or something blended, behind it. Glass that does not overlap
 * can share a backdrop. */
#include "frame/framing.h"

/* Inclusive, by axis. It is empty if a first is past its last. */
typedef struct Cells {
    int first[2], last[2];
} Cells;

static Cells find_cells(const View *view, Box bounds, Mat4 world_from_mesh)
{
    enum { LAST = OVERLAP_CELLS - 1 };
    Cells cells = {.first = {OVERLAP_CELLS, OVERLAP_CELLS}, .last = {-1, -1}};
    int corners_behind = 0;
    for (int corner = 0; corner < BOX_CORNERS; corner++) {
        const Vec3 point = transform_point(world_from_mesh, box_corner(bounds, corner));
        const Vec4 clip = view_to_clip(view, point);
        if (!(clip.w > 0)) {
            corners_behind++;
            continue;
        }
        for (int axis = 0; axis < 2; axis++) {
            const float place = floorf((clip.raw[axis] / clip.w + 1) / 2 * OVERLAP_CELLS);
            const int cell = (int)fminf(fmaxf(place, -1), OVERLAP_CELLS);
            cells.first[axis] = MIN(cells.first[axis], MAX(cell, 0));
            cells.last[axis] = MAX(cells.last[axis], MIN(cell, LAST));
        }
    }
    const bool surrounds_eye = corners_behind > 0 && corners_behind < BOX_CORNERS;
    return surrounds_eye ? (Cells){.last = {LAST, LAST}} : cells;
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
