/* Dear ImGui as C functions. The bridge holds no logic. A label is shown up to any "##". */
#ifndef VIEWER_UI_H
#define VIEWER_UI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct UiInput {
    float width, height, seconds, x, y, wheel;
    bool buttons[3], ctrl, shift, left, right, home, end, backspace, erase, enter, escape;
} UiInput;

typedef struct UiCommand {
    float clip[4];
    uint32_t first_index, index_count, base_vertex;
} UiCommand;

typedef struct UiSink {
    void *context;
    void (*command)(void *context, const UiCommand *command);
    /* After its commands. A vertex is two floats of position, two of texture, and a colour. */
    void (*geometry)(void *context, const void *vertices, size_t vertex_count,
                     const uint16_t *indices, size_t index_count);
} UiSink;

uint8_t *ui_create(const char *font_path, float scale, int *atlas_width, int *atlas_height);
void ui_destroy(void);
void ui_type(const char *text);
void ui_begin_frame(const UiInput *input);
void ui_end_frame(const UiSink *sink);
bool ui_wants_mouse(void);
bool ui_wants_keys(void);

bool ui_is_editing(void); /* A widget is being dragged or typed in. */

typedef struct UiPanel {
    float x, y, width, height;
    bool fits;        /* It is only as high as what it holds, up to `height`. */
    bool from_bottom; /* `y` is its lower edge. */
} UiPanel;

void ui_begin_panel(const char *id, const UiPanel *panel);
void ui_begin_scrolling(const char *id); /* Fills the rest of the panel. */
void ui_end_scrolling(void);
void ui_push_id(const char *id);
void ui_pop_id(void);
bool ui_section(const char *label, bool starts_open, bool opens_now);
void ui_end_panel(void);
/* Calls `row` for the visible rows of a scrolling list. */
void ui_list(const char *id, float height, size_t count, void (*row)(void *context, size_t index),
             void *context);
void ui_same_line(void);

void ui_text(uint32_t color, const char *text); /* 0 is the ordinary colour. */
void ui_help(const char *text);                 /* For the last widget, as are the next two. */
void ui_last_rect(float out[4]);
bool ui_last_has_mouse(void); /* The mouse is over it, or holds it. */
bool ui_button(const char *label);
bool ui_selectable(const char *label, bool selected);
bool ui_checkbox(const char *label, bool *value);
bool ui_input(const char *label, char *text, size_t size);
/* `format` is printf's, for a float. A dragged number is rounded to it; a typed one is not. */
bool ui_slider(const char *label, float *value, float low, float high, const char *format,
               bool logarithmic);
bool ui_drag(const char *label, float *values, int count, float speed, const char *format);
bool ui_drag_whole(const char *label, int *values, int count, int low, int high);
bool ui_color(const char *label, float *rgb);
bool ui_choice(const char *label, int *index, const char *const *words, int count);

/* Under the panels. Colours are 0xAABBGGRR. */
void ui_line(float x0, float y0, float x1, float y1, uint32_t color, float width);
void ui_disc(float x, float y, float radius, uint32_t color);

#ifdef __cplusplus
}
#endif

#endif
