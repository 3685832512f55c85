/* The labels, buttons and lists that the panels are made of. Each widget has a name, by which it
 * tells a test where it is. */
#ifndef VIEWER_UI_WIDGETS_H
#define VIEWER_UI_WIDGETS_H

#include "viewer/thumbnails.h"
#include "viewer/trace.h"
#include "viewer/ui/icons.h"
#include "viewer/ui/theme.h"
#include "viewer/ui/typeset.h"
#include "viewer/ui/ui.h"

/* What every widget needs. It is good for one frame. */
typedef struct Kit {
    const UiInput *input;
    ScreenSize window;
    Typeset *typeset;
    Thumbnails *thumbnails;
    Trace trace;
} Kit;

float kit_pixels(const Kit *kit, float points); /* Whole ones. */
void kit_trace(const Kit *kit, ScreenRect rect, const char *name);

typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

/* Zeroed is plain text at the left. */
typedef struct TextLook {
    FontStyle style;
    uint32_t color;
    Align align;
    bool keeps_end; /* If it is too long, its middle is left out. Names often differ only at the
                       end. */
} TextLook;

#define PLAIN_TEXT ((TextLook){.color = COLOR_TEXT})
#define LABEL_TEXT ((TextLook){.color = COLOR_LABEL})
#define DIM_TEXT ((TextLook){.color = COLOR_DIM})

float text_width(const Kit *kit, FontStyle style, const char *text);

/* Its first line, centred from top to bottom, and cut short to fit. Returns its width. */
float draw_text(const Kit *kit, ScreenRect rect, TextLook look, const char *text);

/* All of it from the top, broken between words. Returns its height. */
float draw_paragraph(const Kit *kit, ScreenRect rect, TextLook look, const char *text);
float paragraph_height(const Kit *kit, float width, FontStyle style, const char *text);

void draw_icon(const Kit *kit, ScreenRect rect, Icon icon, uint32_t color);
void draw_box(const Kit *kit, ScreenRect rect, uint32_t color); /* With round corners. */
void draw_thumbnail(const Kit *kit, ScreenRect rect, const char *path);
void show_tooltip(const Kit *kit, const char *heading, const char *text); /* Either may be null. */

UiTouch widget_touch(const Kit *kit, ScreenRect rect, const char *name);

typedef struct Button {
    const char *name;
    const char *label; /* It may have either or both of these. */
    Icon icon;
    uint32_t color;             /* Of those; 0 selects the usual. */
    const char *heading, *help; /* For its tooltip. */
    bool is_on, is_disabled;
    bool is_raised; /* If not, it has no background until the mouse comes. */
} Button;

float button_width(const Kit *kit, const Button *button);
bool widget_button(const Kit *kit, ScreenRect rect, const Button *button);

bool widget_checkbox(const Kit *kit, ScreenRect rect, const char *name, bool is_on); /* Toggled. */

/* Shows what is chosen, and returns whether it was clicked. */
bool widget_dropdown(const Kit *kit, ScreenRect rect, const char *name, const char *text,
                     TextLook look);

UiTyping widget_text_field(const Kit *kit, ScreenRect rect, const char *name, FontStyle style,
                           char *text, size_t size);

/* With a magnifier, a hint while it is empty, and a cross to empty it. Returns whether it changed.
 */
bool widget_search(const Kit *kit, ScreenRect rect, const char *name, char *text, size_t size);

typedef struct MenuItem {
    const char *label;
    const char *key; /* May be null. */
    Icon icon;       /* A tick takes its place. */
    uint32_t icon_color;
    bool is_on, is_disabled;
} MenuItem;

bool widget_menu_item(const Kit *kit, ScreenRect rect, const MenuItem *item);

/* Where a popup of this size goes: under `anchor`, or wherever it fits in the window. */
ScreenRect popup_rect(const Kit *kit, ScreenRect anchor, float width, float height);

/* A scrolling list of rows of one height. Only those from `first` up to `end` show. */
typedef struct RowList {
    ScreenRect view, content;
    float row_height;
    size_t count, first, end;
} RowList;

RowList list_begin(const char *id, ScreenRect view, size_t count, float row_height);
ScreenRect list_row(const RowList *list, size_t index);
void list_show_row(const RowList *list, size_t index); /* Scrolls to it, if it is out of sight. */
void list_end(const RowList *list, float least_width);

#endif
