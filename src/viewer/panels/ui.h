/* Dear ImGui as C functions. The bridge holds no logic.
 *
 * Places and sizes are in pixels, and colours are 0xAABBGGRR. A label is shown up to any "##". A
 * widget returns whether the user pressed or changed it in this frame. */
#ifndef VIEWER_PANELS_UI_H
#define VIEWER_PANELS_UI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum UiButton {
    UI_BUTTON_LEFT,
    UI_BUTTON_RIGHT,
    UI_BUTTON_OTHER,
    UI_BUTTON_COUNT
} UiButton;

/* Those that a text field uses. */
typedef enum UiKey {
    UI_KEY_LEFT,
    UI_KEY_RIGHT,
    UI_KEY_HOME,
    UI_KEY_END,
    UI_KEY_BACKSPACE,
    UI_KEY_DELETE,
    UI_KEY_ENTER,
    UI_KEY_ESCAPE,
    UI_KEY_COUNT
} UiKey;

typedef struct UiInput {
    float mouse_x, mouse_y;
    float wheel_clicks; /* Since the last frame. */
    /* Whether each is down. */
    bool buttons[UI_BUTTON_COUNT], keys[UI_KEY_COUNT], ctrl, shift;
} UiInput;

typedef struct UiRect {
    float left, top, right, bottom;
} UiRect;

typedef struct UiCommand {
    UiRect clip;
    uint32_t first_index, index_count, base_vertex; /* In the geometry that follows it. */
} UiCommand;

/* Takes a frame's triangles, as runs of commands that are each followed by their geometry. */
typedef struct UiSink {
    void *context;
    void (*command)(void *context, const UiCommand *command);
    /* A vertex is two floats of position, two of texture, and a colour. */
    void (*geometry)(void *context, const void *vertices, size_t vertex_count,
                     const uint16_t *indices, size_t index_count);
} UiSink;

/* RGBA. The pixels last until the next ui_set_font, or ui_destroy. */
typedef struct UiAtlas {
    int width, height;
    uint8_t *pixels;
} UiAtlas;

void ui_create(void); /* A process has one at a time. */
void ui_destroy(void);
/* Call before the first frame, or between two. It scales the widgets too. A null path selects the
 * built-in font. */
UiAtlas ui_set_font(const char *font_path, float pixels_per_point);

void ui_type(const char *text);
/* `seconds` is since the last frame, and above 0. */
void ui_begin_frame(const UiInput *input, float width, float height, float seconds);
void ui_end_frame(const UiSink *sink);

bool ui_wants_mouse(void);  /* It is over a panel, or holds a widget. */
bool ui_wants_keys(void);   /* A text field is being typed in. */
bool ui_is_editing(void);   /* A widget is being dragged or typed in. */
bool ui_expects_text(void); /* That, or the mouse is over one that can be typed in. */

typedef struct UiPanel {
    float x, y, width, height;
    bool fits;        /* It is only as high as what it holds, up to `height`. */
    bool from_bottom; /* `y` is its lower edge. */
} UiPanel;

void ui_begin_panel(const char *id, const UiPanel *panel);
void ui_end_panel(void);
void ui_begin_scrolling(const char *id); /* Fills the rest of the panel. */
void ui_end_scrolling(void);
/* Tells apart widgets that have the same label. */
void ui_push_id(const char *id);
void ui_pop_id(void);
void ui_same_line(void);

typedef enum UiFolding { UI_STARTS_FOLDED, UI_STARTS_OPEN, UI_OPENS_NOW } UiFolding;

bool ui_section(const char *label, UiFolding folding); /* Returns whether it is open. */
/* Calls `row` for the visible rows of a scrolling list. */
void ui_list(const char *id, float height, size_t count, void (*row)(void *context, size_t index),
             void *context);

#define UI_PLAIN_COLOR 0U /* For ui_text. */

void ui_text(uint32_t color, const char *text);
bool ui_button(const char *label);
bool ui_selectable(const char *label, bool is_selected);
bool ui_checkbox(const char *label, bool *value);
bool ui_input(const char *label, char *text, size_t size);

typedef struct UiRange {
    float low, high;
    bool is_logarithmic;
} UiRange;

/* `format` is printf's, for a float. A dragged number is rounded to it; a typed one is not. */
bool ui_slider(const char *label, float *value, UiRange range, const char *format);
bool ui_drag(const char *label, float *values, int count, float step_per_pixel, const char *format);
bool ui_drag_whole(const char *label, int *values, int count, int low, int high);
bool ui_color(const char *label, float *rgb);
bool ui_choice(const char *label, int *index, const char *const *words, int count);

/* One that draws nothing by itself. A width of 0 takes the rest of the line. It returns whether
 * the mouse holds it. */
bool ui_area(const char *id, float width, float height);
void ui_set_next_width(float width);
float ui_line_height(void); /* Of a line of widgets. */

/* These are about the last widget. */
bool ui_last_was_pressed(void);
void ui_help(const char *text);
UiRect ui_last_rect(void);
bool ui_last_has_mouse(void); /* The mouse is over it, or holds it. */

/* In the panel that is being drawn. */
void ui_fill(UiRect rect, uint32_t color);
void ui_diamond(float x, float y, float radius, uint32_t color, bool is_filled);
void ui_caption(float x, float y, uint32_t color, const char *text);

/* Under the panels. */
void ui_line(float x0, float y0, float x1, float y1, uint32_t color, float width);
void ui_disc(float x, float y, float radius, uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
