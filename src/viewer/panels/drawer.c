#include "viewer/panels/drawer.h"

#include "viewer/layout.h"
#include "viewer/panels/key_list.h"
#include "viewer/panels/value_widgets.h"

enum { BADGE_BYTES = 48, COLOR_FIELD_POINTS = 120 };

typedef struct Badge {
    char text[BADGE_BYTES];
    uint32_t color;
} Badge;

static Badge badge_of(DrawerTab tab, const DrawerInputs *inputs)
{
    const Difference *difference = inputs->difference;
    const Notices *notices = inputs->notices;
    const bool has_errors = notices->problems.size > 0;
    Badge badge = {.color = tab == TAB_PROBLEMS && has_errors ? COLOR_RED : COLOR_AMBER};
    if (tab == TAB_CHANGES && difference->lines.count > 0) {
        snprintf(badge.text, sizeof badge.text, "+%zu -%zu", difference->added_count,
                 difference->removed_count);
    } else if (tab == TAB_PROBLEMS && (has_errors || notices->problem_count > 0)) {
        snprintf(badge.text, sizeof badge.text, "%zu", MAX(notices->problem_count, 1));
    }
    return badge;
}

/* A click on the open one folds the drawer away. */
static void draw_tab(const PanelContext *context, ScreenRect *row, DrawerTab tab,
                     const DrawerInputs *inputs)
{
    static const char *const titles[TAB_COUNT] = {[TAB_CHANGES] = "Changes",
                                                  [TAB_PROBLEMS] = "Problems",
                                                  [TAB_PIXEL] = "Pixel",
                                                  [TAB_KEYS] = "Keys"};
    const Kit *kit = context->kit;
    const Badge badge = badge_of(tab, inputs);
    const float margin = kit_pixels(kit, MARGIN_POINTS + GAP_POINTS);
    const float title_width = text_width(kit, FONT_PLAIN, titles[tab]);
    const float badge_width =
        badge.text[0] ? text_width(kit, FONT_PLAIN, badge.text) + kit_pixels(kit, GAP_POINTS + 2)
                      : 0;
    ScreenRect rect = rect_cut_left(row, title_width + badge_width + 2 * margin);

    char name[BADGE_BYTES];
    snprintf(name, sizeof name, "tab %s", titles[tab]);
    const UiTouch touch = widget_touch(kit, rect, name);
    const bool is_open = inputs->preferences->shows_drawer && inputs->preferences->tab == tab;
    if (touch.was_clicked) {
        requests_add(
            context->requests,
            (Action){.kind = is_open ? ACTION_TOGGLE_DRAWER : ACTION_SHOW_TAB, .choice = tab});
    }
    const ScreenRect words = rect_inset(rect, margin, 0);
    draw_text(kit, words, is_open || touch.is_under_mouse ? PLAIN_TEXT : LABEL_TEXT, titles[tab]);
    draw_text(kit, words, (TextLook){.color = badge.color, .align = ALIGN_RIGHT}, badge.text);
    ui_fill(rect_cut_bottom(&rect, kit_pixels(kit, 2)), is_open ? COLOR_ACCENT : UI_CLEAR, 0);
}

typedef struct Passage {
    const char *text;
    uint32_t color;
} Passage;

/* `otherwise` shows if they are all empty. */
static void draw_passages(const Kit *kit, ScreenRect rect, const Passage *passages, size_t count,
                          const char *otherwise)
{
    ScreenRect rest = ui_begin_scrolling(otherwise, rect);
    rest.left += kit_pixels(kit, MARGIN_POINTS + GAP_POINTS);
    rest.top += kit_pixels(kit, MARGIN_POINTS);
    const float top = rest.top;
    for (size_t i = 0; i < count; i++) {
        if (passages[i].text[0] != '\0') {
            const TextLook look = {.style = FONT_CODE, .color = passages[i].color};
            rest.top +=
                draw_paragraph(kit, rest, look, passages[i].text) + kit_pixels(kit, GAP_POINTS);
        }
    }
    if (rest.top == top) {
        draw_paragraph(kit, rest, DIM_TEXT, otherwise);
    }
    ui_end_scrolling((ScreenPoint){.x = rest.left, .y = rest.top});
}

static void draw_problems(const Kit *kit, ScreenRect rect, const Notices *notices)
{
    const char *warnings = text_string(&notices->warnings);
    const char *status = text_string(&notices->status);
    const Passage passages[] = {
        {.text = text_string(&notices->problems), .color = COLOR_RED},
        {.text = notices->status_is_good_news || strstr(warnings, status) ? "" : status,
         .color = COLOR_TEXT},
        {.text = warnings, .color = COLOR_AMBER}};
    draw_passages(kit, rect, passages, COUNT_OF(passages), "The scene has no errors or warnings.");
}

static void draw_match(const PanelContext *context, ScreenRect rect, const LightMatch *match)
{
    const Kit *kit = context->kit;
    const float gap = kit_pixels(kit, MARGIN_POINTS + GAP_POINTS);
    const ScreenRect bar = rect_cut_top(&rect, kit_pixels(kit, FIELD_POINTS + 2 * GAP_POINTS));
    ui_fill(bar, COLOR_PANEL, 0); /* For the field to stand out from. */
    ScreenRect row = rect_inset(bar, gap, kit_pixels(kit, GAP_POINTS));
    rect_cut_left(&row, draw_text(kit, row, LABEL_TEXT, "Make the pixel") + gap);
    Vec3 color = glms_vec3_divs(match->pixel.wanted, UINT8_MAX);
    const ScreenRect field = rect_cut_left(&row, kit_pixels(kit, COLOR_FIELD_POINTS));
    if (color_widget_draw(kit, field, "pixel colour", &color)) {
        requests_add(context->requests,
                     (Action){.kind = ACTION_SET_PIXEL_COLOR, .choice = color_widget_pack(color)});
    }
    rect_cut_left(&row, gap);
    if (match->is_out_of_reach) {
        kit_trace(kit, row, "out of reach");
        draw_text(kit, row, (TextLook){.color = COLOR_AMBER},
                  "Out of this light's reach. It is as near as it gets.");
    } else {
        draw_text(kit, row, DIM_TEXT, "The light's colour and intensity follow.");
    }
}

static void draw_body(DiffView *diff, const PanelContext *context, ScreenRect rect,
                      const DrawerInputs *inputs)
{
    const Kit *kit = context->kit;
    const Passage explanation = {.text = inputs->explanation, .color = COLOR_TEXT};
    ui_fill(rect, COLOR_WELL, 0);
    switch (inputs->preferences->tab) {
    case TAB_CHANGES:
        if (inputs->difference->lines.count > 0) {
            diff_view_draw(diff, kit, rect, inputs->difference, inputs->differences_seen);
        } else if (inputs->notices->problems.size > 0) {
            draw_passages(kit, rect, NULL, 0, "Changes show here once the problems are mended.");
        } else {
            draw_passages(
                kit, rect, NULL, 0,
                "The files hold what you see. What you change shows here, as the text that a "
                "save will write.");
        }
        break;
    case TAB_PROBLEMS:
        draw_problems(kit, rect, inputs->notices);
        break;
    case TAB_PIXEL:
        if (inputs->match) {
            draw_match(context, rect, inputs->match);
        } else {
            draw_passages(kit, rect, &explanation, 1,
                          "Click in the picture to see which lines made that pixel.");
        }
        break;
    default:
        key_list_draw(kit, rect_inset(rect, 0, kit_pixels(kit, GAP_POINTS)));
        break;
    }
}

void drawer_draw(DiffView *diff, const PanelContext *context, ScreenRect rect,
                 const DrawerInputs *inputs)
{
    const Kit *kit = context->kit;
    const bool is_open = inputs->preferences->shows_drawer;
    ui_begin_panel("drawer", rect, COLOR_PANEL);
    ScreenRect body = rect;
    ScreenRect tabs = rect_cut_top(&body, kit_pixels(kit, TAB_HEIGHT_POINTS));
    for (DrawerTab tab = 0; tab < TAB_COUNT; tab++) {
        draw_tab(context, &tabs, tab, inputs);
    }
    tabs = rect_inset(tabs, kit_pixels(kit, GAP_POINTS), kit_pixels(kit, GAP_POINTS));
    const Button fold = {.name = "fold the drawer",
                         .icon = is_open ? ICON_UNFOLDED : ICON_UP,
                         .color = COLOR_LABEL,
                         .heading = "Drawer (Ctrl+J)"};
    if (widget_button(kit, rect_cut_right(&tabs, button_width(kit, &fold)), &fold)) {
        requests_add(context->requests, (Action){.kind = ACTION_TOGGLE_DRAWER});
    }
    if (is_open) {
        draw_body(diff, context, body, inputs);
    }
    ui_end_panel();
}
