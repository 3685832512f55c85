#include "viewer/panels/diff_view.h"

#include <math.h>

enum { LINE_POINTS = 18, NUMBER_POINTS = 48, SIGN_POINTS = 22, NUMBER_BYTES = 16 };
enum { FRAMES_TO_FOLLOW = 2 }; /* A list learns its new length a frame late. */

typedef struct LineLook {
    const char *sign;
    uint32_t text, background, mark;
} LineLook;

static const LineLook looks[] = {
    [DIFF_FILE] = {.sign = "", .text = COLOR_TEXT},
    [DIFF_KEPT] = {.sign = "", .text = COLOR_DIM},
    [DIFF_REMOVED] = {.sign = "-",
                      .text = SOLID(0xf0b4b4),
                      .background = TINT(0xff5050, 0x1c),
                      .mark = TINT(0xff5050, 0x48)},
    [DIFF_ADDED] = {.sign = "+",
                    .text = SOLID(0xbdebc6),
                    .background = TINT(0x40d060, 0x1c),
                    .mark = TINT(0x40d060, 0x48)},
    [DIFF_GAP] = {.sign = "...", .text = COLOR_DIM},
};

static void find_news(DiffView *view, const Kit *kit, const Difference *difference)
{
    Map known = {0};
    view->frames_to_follow = 0;
    view->width = 0;
    for (size_t i = 0; i < difference->lines.count; i++) {
        const DiffLine *line = &difference->lines.items[i];
        const uint64_t key = hash_string(line->kind, line->text);
        const bool is_change = line->kind == DIFF_ADDED || line->kind == DIFF_REMOVED;
        const bool is_better =
            view->frames_to_follow == 0 ||
            (line->kind == DIFF_ADDED && difference->lines.items[view->newest].kind != DIFF_ADDED);
        if (is_change && is_better && !map_get(&view->known_lines, key)) {
            view->newest = i;
            view->frames_to_follow = FRAMES_TO_FOLLOW;
        }
        map_put(&known, key, view);
        view->width = fmaxf(view->width, text_width(kit, FONT_CODE, line->text));
    }
    map_release(&view->known_lines);
    view->known_lines = known;
}

static float width_of_start(const DiffLine *line, uint32_t size)
{
    return ui_measure((UiText){.font = FONT_CODE, .bytes = line->text, .size = size}).x;
}

static void draw_line(const Kit *kit, ScreenRect rect, const DiffLine *line)
{
    const LineLook *look = &looks[line->kind];
    trace_line(kit->trace, "diff %s%s", look->sign, line->text);
    if (line->kind == DIFF_FILE) {
        rect_cut_left(&rect, kit_pixels(kit, MARGIN_POINTS + GAP_POINTS));
        draw_text(kit, rect, (TextLook){.style = FONT_BOLD, .color = COLOR_LABEL}, line->text);
        return;
    }
    ui_fill(rect, look->background, 0);
    char number[NUMBER_BYTES] = "";
    if (line->kind != DIFF_GAP) {
        snprintf(number, sizeof number, "%u", line->number);
    }
    draw_text(kit, rect_cut_left(&rect, kit_pixels(kit, NUMBER_POINTS)),
              (TextLook){.style = FONT_CODE, .color = COLOR_DIM, .align = ALIGN_RIGHT}, number);
    draw_text(kit, rect_cut_left(&rect, kit_pixels(kit, SIGN_POINTS)),
              (TextLook){.color = look->text, .align = ALIGN_CENTER}, look->sign);
    ScreenRect mark = rect;
    mark.left = rect.left + width_of_start(line, line->changed_from);
    mark.right = rect.left + width_of_start(line, line->changed_to);
    draw_box(kit, mark, line->changed_to > line->changed_from ? look->mark : UI_CLEAR);
    draw_text(kit, rect, (TextLook){.style = FONT_CODE, .color = look->text}, line->text);
}

/* As little as shows where a long line has changed. */
static void scroll_to_change(const Kit *kit, const DiffLine *line, float view_width)
{
    const float room =
        view_width - kit_pixels(kit, NUMBER_POINTS + SIGN_POINTS + 3 * MARGIN_POINTS);
    ui_scroll_across_to(fminf(width_of_start(line, line->changed_to) - room,
                              width_of_start(line, line->changed_from)));
}

void diff_view_draw(DiffView *view, const Kit *kit, ScreenRect rect, const Difference *difference,
                    uint32_t version)
{
    /* New characters change the widths too. */
    const uint32_t both_versions = version + kit->typeset->atlas.version;
    if (view->version != both_versions) {
        view->version = both_versions;
        find_news(view, kit, difference);
    }
    const float width = view->width + kit_pixels(kit, NUMBER_POINTS + SIGN_POINTS + MARGIN_POINTS);
    const RowList list =
        list_begin("lines", rect, difference->lines.count, kit_pixels(kit, LINE_POINTS));
    if (view->frames_to_follow > 0) {
        view->frames_to_follow--;
        list_show_row(&list, view->newest);
        scroll_to_change(kit, &difference->lines.items[view->newest], rect_width(rect));
    }
    for (size_t i = list.first; i < list.end; i++) {
        ScreenRect row = list_row(&list, i);
        row.right = fmaxf(row.right, row.left + width);
        draw_line(kit, row, &difference->lines.items[i]);
    }
    list_end(&list, width);
}

void diff_view_release(DiffView *view)
{
    map_release(&view->known_lines);
}
