/* Dear ImGui as C functions. The bridge holds no logic, and lays nothing out: each function is told
 * where in the window its widget or its drawing goes. widgets.h builds on it.
 *
 * Places and sizes are in pixels, and colours are 0xAABBGGRR. A widget returns whether the user
 * changed it in this frame. */
#ifndef VIEWER_UI_UI_H
#define VIEWER_UI_UI_H

#include "viewer/screen.h"

#include <stddef.h>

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
    UI_KEY_TAB,
    UI_KEY_A, /* The letters are for use with Ctrl. */
    UI_KEY_C,
    UI_KEY_V,
    UI_KEY_X,
    UI_KEY_COUNT
} UiKey;

typedef struct UiInput {
    ScreenPoint mouse;
    float wheel_clicks;   /* Since the last frame. */
    bool is_double_click; /* The last press was the second of one. */
    /* Whether each is down. */
    bool buttons[UI_BUTTON_COUNT], keys[UI_KEY_COUNT], ctrl, shift;
} UiInput;

typedef struct UiCommand {
    ScreenRect clip;
    uint32_t first_index, index_count, base_vertex; /* In the geometry that follows it. */
    bool shows_thumbnails;                          /* If not, its texture is the font's. */
} UiCommand;

/* Takes a frame's triangles, as runs of commands that are each followed by their geometry. */
typedef struct UiSink {
    void *context;
    void (*command)(void *context, const UiCommand *command);
    /* A vertex is two floats of position, two of texture, and a colour. */
    void (*geometry)(void *context, const void *vertices, size_t vertex_count,
                     const uint16_t *indices, size_t index_count);
} UiSink;

/* Some characters from one font file, for one of the panels' fonts. It is borrowed until the next
 * ui_set_fonts. */
typedef struct UiGlyphs {
    int font;         /* They come in the order of the fonts, which count from 0. */
    const void *file; /* Null selects the built-in font, which has only ASCII. */
    size_t file_size;
    uint32_t index;
    float line_pixels;
    const uint16_t *ranges; /* Pairs of a first and a last character, and then a 0. */
} UiGlyphs;

/* RGBA. The pixels last until the next ui_set_fonts, or ui_destroy. */
typedef struct UiAtlas {
    int width, height;
    uint8_t *pixels;
} UiAtlas;

typedef struct UiClipboard {
    const char *(*read)(void); /* Its text lasts until the next call. */
    void (*write)(const char *text);
} UiClipboard;

void ui_create(UiClipboard clipboard); /* A process has one at a time. */
void ui_destroy(void);

/* Call before the first frame, or between two. It scales the widgets too. */
UiAtlas ui_set_fonts(const UiGlyphs *glyphs, size_t count, float pixels_per_point);

void ui_type(const char *text);
/* `seconds` is since the last frame, and above 0. */
void ui_begin_frame(const UiInput *input, float width, float height, float seconds);
void ui_end_frame(const UiSink *sink);

bool ui_wants_mouse(void);  /* It is over a panel, or holds a widget. */
bool ui_wants_keys(void);   /* A text field is being typed in, or a menu is open. */
bool ui_is_typing(void);    /* The first of those. */
bool ui_is_editing(void);   /* A widget is being dragged or typed in. */
bool ui_expects_text(void); /* That, or the mouse is over one that can be typed in. */

/* Panels, and what is in them. */

#define UI_CLEAR 0U /* A panel of this colour lets the mouse through. */

void ui_begin_panel(const char *id, ScreenRect rect, uint32_t color);
void ui_end_panel(void);
void ui_keep_next_on_top(void); /* A panel. */

/* Returns where the top left corner of what it holds has been scrolled to, and its width. */
ScreenRect ui_begin_scrolling(const char *id, ScreenRect rect);
void ui_scroll_to(float y); /* From the top of what it holds. It shows in the next frame. */
void ui_scroll_across_to(float x);
void ui_end_scrolling(ScreenPoint end); /* The bottom right corner of what it holds. */

/* A popup closes at a click outside it, and at Esc. Only end one that has begun. */
void ui_open_popup(const char *id);
bool ui_is_popup_open(const char *id);
bool ui_begin_popup(const char *id, ScreenRect rect);
void ui_close_popup(void);
void ui_end_popup(void);

/* Tells apart widgets that have the same id. */
void ui_push_id(const char *id);
void ui_pop_id(void);

void ui_begin_disabled(bool is_disabled);
void ui_end_disabled(void);

typedef struct UiTouch {
    bool is_under_mouse, is_held;
    bool was_pressed, was_clicked; /* The button went down; and it came up again here. */
    bool was_right_clicked;
} UiTouch;

UiTouch ui_touch(const char *id, ScreenRect rect); /* A widget that draws nothing. */
bool ui_mouse_is_in(ScreenRect rect);              /* With nothing over it. */

typedef struct UiDrag {
    float step_per_pixel;
    float low, high; /* Both 0 for any number. A typed one may be outside them. */
    bool is_logarithmic;
    const char *format; /* printf's. A dragged number is rounded to it; a typed one is not. */
} UiDrag;

/* They have no background. Dragging changes them, and a click lets the user type. */
bool ui_number(const char *id, ScreenRect rect, float *value, const UiDrag *drag);
bool ui_whole_number(const char *id, ScreenRect rect, int *value, int low, int high);
bool ui_color(const char *id, ScreenRect rect, float *rgb); /* A swatch, which opens a picker. */

typedef struct UiTyping {
    bool is_active, has_changed;
    bool has_ended; /* After a change, by Enter or by leaving it. */
} UiTyping;

UiTyping ui_text_field(const char *id, ScreenRect rect, int font, char *text, size_t size);
void ui_focus_next(void);     /* A text field, with all of its text selected. */
void ui_hold_keys(void);      /* Until the next frame, as if one were being typed in. */
bool ui_last_has_mouse(void); /* The mouse is over the last widget, or that is in use. */

void ui_tooltip(const char *heading, const char *text); /* Either may be null. */

/* Drawing, in the panel that has been begun. */

void ui_fill(ScreenRect rect, uint32_t color, float rounding);
void ui_frame(ScreenRect rect, uint32_t color, float rounding, float width);
void ui_polyline(const ScreenPoint *points, size_t count, uint32_t color, float width,
                 bool is_closed);
void ui_polygon(const ScreenPoint *points, size_t count, uint32_t color); /* A convex one. */
void ui_disc(ScreenPoint center, float radius, uint32_t color);
void ui_circle(ScreenPoint center, float radius, uint32_t color, float width);
void ui_thumbnail(ScreenRect rect, ScreenRect in_atlas);

typedef struct UiText {
    int font;
    const char *bytes;
    size_t size;
    float wrap_width; /* 0 for none. */
} UiText;

ScreenPoint ui_measure(UiText text); /* Its width and its height. */
void ui_write(UiText text, ScreenPoint corner, uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
