#include "viewer/ui/widgets.h"

#include <math.h>

static const char ellipsis[] = "...";

float kit_pixels(const Kit *kit, float points)
{
    return roundf(points * kit->window.pixels_per_point);
}

void kit_trace(const Kit *kit, ScreenRect rect, const char *name)
{
    trace_line(kit->trace, "widget %.0f %.0f %.0f %.0f %s", rect.left, rect.top, rect.right,
               rect.bottom, name);
}

/* All text comes this way, so that the atlas gets its characters. */
static UiText set_text(const Kit *kit, FontStyle style, const char *text, size_t size)
{
    typeset_note(kit->typeset, style, text, size);
    return (UiText){.font = (int)style, .bytes = text, .size = size};
}

float text_width(const Kit *kit, FontStyle style, const char *text)
{
    return ceilf(ui_measure(set_text(kit, style, text, strlen(text))).x);
}

/* The most of its start that is no wider. */
static UiText fit_text(UiText text, float width)
{
    size_t fits = 0;
    size_t too_long = text.size;
    while (too_long - fits > 1) {
        text.size = (fits + too_long) / 2;
        if (ui_measure(text).x <= width) {
            fits = text.size;
        } else {
            too_long = text.size;
        }
    }
    while (fits > 0 && utf8_is_continuation(text.bytes[fits])) {
        fits--;
    }
    text.size = fits;
    return text;
}

/* The most of its end that is no wider. */
static UiText fit_end(UiText text, float width)
{
    UiText end = {.font = text.font, .bytes = text.bytes + text.size};
    for (size_t size = 1; size <= text.size; size++) {
        const UiText longer = {
            .font = text.font, .bytes = text.bytes + text.size - size, .size = size};
        if (utf8_is_continuation(longer.bytes[0])) {
            continue;
        }
        if (ui_measure(longer).x > width) {
            break;
        }
        end = longer;
    }
    return end;
}

float draw_text(const Kit *kit, ScreenRect rect, TextLook look, const char *text)
{
    const UiText line = set_text(kit, look.style, text, strcspn(text, "\r\n"));
    const UiText dots = set_text(kit, look.style, ellipsis, strlen(ellipsis));
    const ScreenPoint dots_size = ui_measure(dots);
    const float spare = rect_width(rect) - ui_measure(line).x;
    ScreenPoint corner = {.x = roundf(rect.left),
                          .y = roundf(rect_center(rect).y - dots_size.y / 2)};
    if (spare >= 0) {
        const float shares[] = {[ALIGN_LEFT] = 0, [ALIGN_CENTER] = 0.5F, [ALIGN_RIGHT] = 1};
        corner.x = roundf(rect.left + spare * shares[look.align]);
        ui_write(line, corner, look.color);
        return ceilf(ui_measure(line).x);
    }
    const float room = rect_width(rect) - dots_size.x;
    if (room < 0) {
        return 0;
    }
    const UiText end = fit_end(line, look.keeps_end ? room * 2 / 3 : 0);
    const UiText pieces[] = {fit_text(line, room - ui_measure(end).x), dots, end};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        ui_write(pieces[i], corner, look.color);
        corner.x += ui_measure(pieces[i]).x;
    }
    return ceilf(corner.x - rect.left);
}

float paragraph_height(const Kit *kit, float width, FontStyle style, const char *text)
{
    UiText paragraph = set_text(kit, style, text, strlen(text));
    paragraph.wrap_width = fmaxf(width, 1);
    return ui_measure(paragraph).y;
}

float draw_paragraph(const Kit *kit, ScreenRect rect, TextLook look, const char *text)
{
    UiText paragraph = set_text(kit, look.style, text, strlen(text));
    paragraph.wrap_width = fmaxf(rect_width(rect), 1);
    ui_write(paragraph, (ScreenPoint){.x = rect.left, .y = rect.top}, look.color);
    return ui_measure(paragraph).y;
}

void draw_icon(const Kit *kit, ScreenRect rect, Icon icon, uint32_t color)
{
    icon_draw(icon, rect_center(rect), kit_pixels(kit, ICON_POINTS), color);
}

void draw_box(const Kit *kit, ScreenRect rect, uint32_t color)
{
    ui_fill(rect, color, kit_pixels(kit, CORNER_POINTS));
}

void draw_thumbnail(const Kit *kit, ScreenRect rect, const char *path)
{
    const Thumbnail thumbnail = thumbnails_find(kit->thumbnails, path);
    if (thumbnail.state == THUMBNAIL_READY) {
        ui_thumbnail(rect, thumbnail.in_atlas);
        trace_line(kit->trace, "thumbnail %.0f %.0f %s", rect_center(rect).x, rect_center(rect).y,
                   path_name(path));
    } else {
        const bool is_bad = thumbnail.state == THUMBNAIL_UNREADABLE;
        draw_icon(kit, rect, is_bad ? ICON_CROSS : ICON_IMAGE, is_bad ? COLOR_RED : COLOR_DIM);
    }
}

void show_tooltip(const Kit *kit, const char *heading, const char *text)
{
    if (kit->input->buttons[UI_BUTTON_LEFT] || (!heading && !text)) {
        return;
    }
    if (heading) {
        typeset_note(kit->typeset, FONT_BOLD, heading, strlen(heading));
    }
    if (text) {
        typeset_note(kit->typeset, FONT_PLAIN, text, strlen(text));
    }
    ui_tooltip(heading, text);
}

UiTouch widget_touch(const Kit *kit, ScreenRect rect, const char *name)
{
    kit_trace(kit, rect, name);
    return ui_touch(name, rect);
}

float button_width(const Kit *kit, const Button *button)
{
    const float icon = button->icon ? kit_pixels(kit, ICON_POINTS) : 0;
    if (!button->label) {
        return icon + kit_pixels(kit, 2 * GAP_POINTS + 2);
    }
    const float gap = button->icon ? kit_pixels(kit, GAP_POINTS + 2) : 0;
    return icon + gap + text_width(kit, FONT_PLAIN, button->label) +
           kit_pixels(kit, 2 * MARGIN_POINTS);
}

bool widget_button(const Kit *kit, ScreenRect rect, const Button *button)
{
    const UiTouch touch = widget_touch(kit, rect, button->name);
    if (button->is_on || button->is_raised) {
        draw_box(kit, rect, button->is_on ? COLOR_SELECTED : COLOR_RAISED);
    }
    if (touch.is_under_mouse) {
        draw_box(kit, rect, button->is_disabled ? UI_CLEAR : COLOR_HOVER);
        show_tooltip(kit, button->heading, button->help);
    }
    uint32_t color = button->color ? button->color : COLOR_TEXT;
    color = button->is_disabled ? COLOR_DIM : color;
    if (!button->label) {
        draw_icon(kit, rect, button->icon, color);
        return touch.was_clicked && !button->is_disabled;
    }
    ScreenRect inside = rect_inset(rect, kit_pixels(kit, MARGIN_POINTS), 0);
    if (button->icon) {
        draw_icon(kit, rect_cut_left(&inside, kit_pixels(kit, ICON_POINTS)), button->icon, color);
        rect_cut_left(&inside, kit_pixels(kit, GAP_POINTS + 2));
    }
    draw_text(kit, inside,
              (TextLook){.color = color, .align = button->icon ? ALIGN_LEFT : ALIGN_CENTER},
              button->label);
    return touch.was_clicked && !button->is_disabled;
}

bool widget_checkbox(const Kit *kit, ScreenRect rect, const char *name, bool is_on)
{
    const ScreenRect square = rect_cut_left(&rect, rect_height(rect));
    const UiTouch touch = widget_touch(kit, square, name);
    const ScreenRect box = rect_inset(square, kit_pixels(kit, 2), kit_pixels(kit, 2));
    draw_box(kit, box, is_on ? COLOR_ACCENT : COLOR_WELL);
    if (is_on) {
        draw_icon(kit, box, ICON_TICK, COLOR_BAR);
    } else {
        ui_frame(box, touch.is_under_mouse ? COLOR_LABEL : COLOR_EDGE,
                 kit_pixels(kit, CORNER_POINTS), 1);
    }
    return touch.was_clicked;
}

bool widget_dropdown(const Kit *kit, ScreenRect rect, const char *name, const char *text,
                     TextLook look)
{
    const UiTouch touch = widget_touch(kit, rect, name);
    draw_box(kit, rect, COLOR_RAISED);
    draw_box(kit, rect, touch.is_under_mouse ? COLOR_HOVER : UI_CLEAR);
    draw_icon(kit, rect_cut_right(&rect, rect_height(rect)), ICON_UNFOLDED, COLOR_LABEL);
    rect_cut_left(&rect, kit_pixels(kit, GAP_POINTS + 2));
    draw_text(kit, rect, look, text);
    return touch.was_clicked;
}

UiTyping widget_text_field(const Kit *kit, ScreenRect rect, const char *name, FontStyle style,
                           char *text, size_t size)
{
    kit_trace(kit, rect, name);
    const UiTyping typing = ui_text_field(name, rect, (int)style, text, size);
    typeset_note(kit->typeset, style, text, strlen(text));
    if (typing.is_active) {
        ui_frame(rect, COLOR_ACCENT, kit_pixels(kit, CORNER_POINTS), 1);
    }
    return typing;
}

bool widget_search(const Kit *kit, ScreenRect rect, const char *name, char *text, size_t size)
{
    draw_box(kit, rect, COLOR_WELL);
    const ScreenRect end = rect_cut_right(&rect, rect_height(rect));
    const bool has_changed = widget_text_field(kit, rect, name, FONT_PLAIN, text, size).has_changed;
    if (text[0] == '\0') {
        draw_text(kit, rect_inset(rect, kit_pixels(kit, MARGIN_POINTS), 0), DIM_TEXT, "Search");
        draw_icon(kit, end, ICON_SEARCH, COLOR_DIM);
    } else if (widget_button(kit, end, &(Button){.name = "end the search", .icon = ICON_CROSS})) {
        text[0] = '\0';
        return true;
    }
    return has_changed;
}

bool widget_menu_item(const Kit *kit, ScreenRect rect, const MenuItem *item)
{
    ScreenRect row = rect_inset(rect, kit_pixels(kit, GAP_POINTS), 0);
    const UiTouch touch = widget_touch(kit, row, item->label);
    if (touch.is_under_mouse && !item->is_disabled) {
        draw_box(kit, row, COLOR_SELECTED);
    }
    const ScreenRect icon =
        rect_cut_left(&row, kit_pixels(kit, ICON_POINTS + MARGIN_POINTS + GAP_POINTS));
    if (item->is_on) {
        draw_icon(kit, icon, ICON_TICK, COLOR_ACCENT);
    } else {
        draw_icon(kit, icon, item->icon, item->is_disabled ? COLOR_DIM : item->icon_color);
    }
    rect_cut_right(&row, kit_pixels(kit, MARGIN_POINTS));
    if (item->key) {
        const TextLook look = {.color = item->is_disabled ? COLOR_DIM : COLOR_LABEL,
                               .align = ALIGN_RIGHT};
        rect_cut_right(&row, draw_text(kit, row, look, item->key));
    }
    draw_text(kit, row, item->is_disabled ? DIM_TEXT : PLAIN_TEXT, item->label);
    return touch.was_clicked && !item->is_disabled;
}

ScreenRect popup_rect(const Kit *kit, ScreenRect anchor, float width, float height)
{
    const float window_width = (float)kit->window.width;
    const float window_height = (float)kit->window.height;
    const float below = window_height - anchor.bottom;
    const bool goes_above = height > below && anchor.top > below;
    const float fitted_width = fminf(width, window_width);
    const float fitted_height = fminf(height, goes_above ? anchor.top : below);
    const float left = fminf(anchor.left, window_width - fitted_width);
    const float top = goes_above ? anchor.top - fitted_height : anchor.bottom;
    return (ScreenRect){
        .left = left, .top = top, .right = left + fitted_width, .bottom = top + fitted_height};
}

RowList list_begin(const char *id, ScreenRect view, size_t count, float row_height)
{
    RowList list = {.view = view,
                    .content = ui_begin_scrolling(id, view),
                    .row_height = row_height,
                    .count = count};
    const float scrolled = fmaxf(view.top - list.content.top, 0);
    list.first = MIN((size_t)(scrolled / row_height), count);
    list.end = MIN((size_t)ceilf((scrolled + rect_height(view)) / row_height), count);
    return list;
}

ScreenRect list_row(const RowList *list, size_t index)
{
    ScreenRect row = list->content;
    row.top = (float)(list->content.top + (double)index * list->row_height);
    row.bottom = row.top + list->row_height;
    return row;
}

void list_show_row(const RowList *list, size_t index)
{
    const ScreenRect row = list_row(list, index);
    if (row.top < list->view.top || row.bottom > list->view.bottom) {
        ui_scroll_to((float)index * list->row_height - rect_height(list->view) / 2);
    }
}

void list_end(const RowList *list, float least_width)
{
    const ScreenPoint end = {.x = list->content.left + fmaxf(least_width, 1),
                             .y = list_row(list, list->count).top};
    ui_end_scrolling(end);
}
