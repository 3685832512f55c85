/* The viewer's state, and what its files ask of each other. Private to this folder. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "viewer/form.h"
#include "viewer/navigation.h"
#include "viewer/reloader.h"
#include "viewer/ui.h"
#include "viewer/viewer.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { INSPECTOR_WIDTH = 380 }; /* In points. */

#define COLOR_RED 0xff7878ffU
#define COLOR_AMBER 0xff40b8ffU
#define COLOR_GREY 0xffb0a8a0U

/* One unsaved change. The strings are owned. */
typedef struct Pending {
    char *path, *value;
    char *original;   /* What the files said when it was made; "" for nothing. */
    uint32_t gesture; /* The changes of one gesture are undone together. */
} Pending;

/* A move handle that the mouse holds. */
typedef struct Grab {
    bool held;
    int axis; /* Of the world; 3 is the plane of the picture. */
    const char *key;
    Vec3 value; /* Of that key, when it was taken hold of, as are the rest. */
    Vec3 origin, point;
    Mat4 value_from_world;
} Grab;

/* There is only one, so its members go by topic. */
/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding) */
typedef struct Viewer {
    const ViewerDesc *desc;
    Arena arena;
    ARRAY(const char *) files;
    size_t file;
    Loader *loader;
    Reloader *reloader;
    const Stage *stage; /* The last good one, or null. */
    bool tracing, quitting, asking;
    Text problems, probe;
    Text status; /* Stays until the next click or key. */
    bool shows_warnings;

    SDL_Window *window;
    GpuSurface surface;
    Gpu *gpu;
    Renderer *renderer;
    Overlay overlay;
    uint32_t width, height;
    float scale, frame_ms, gpu_ms;
    FrameCounts counts;
    double counted_at;
    int frames_owed; /* The window is drawn only while this is above 0. */
    bool picture_is_stale;

    UiInput input;
    float pressed_at[2];
    bool dragging_scene;
    Grab grab;

    Shot shot;
    uint64_t camera_key, player_key;
    bool paused, shows_inspector, shows_help;

    /* Ways of looking, which are never saved. */
    uint32_t term;
    bool wireframe;
    Text solo;
    ARRAY(char *) hidden;

    ARRAY(Pending) pending; /* Those from `applied` on have been undone. */
    size_t applied;
    uint32_t gesture;
    bool at_source;

    Items items;
    char search[128];
    Text selected;          /* The path of the selected item. */
    uint32_t selected_copy; /* One of its copies, or NO_ENTITY for them all. */
    const Item *selection;  /* Null for none, and until the items are listed. */
    Text picked_material;   /* The path of the one that was clicked on. */
    Form form;
    bool form_is_stale, reveals_material;
} Viewer;

/* With DIORAMA_TEST_TRACE set, events go to standard output for tests to wait on. */
void viewer_trace(const Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
void viewer_say(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
void viewer_open(Viewer *viewer, size_t file);
void viewer_request_load(Viewer *viewer);
void viewer_reset_camera(Viewer *viewer);

bool window_open(Viewer *viewer, Error *error);
void window_close(Viewer *viewer);
bool window_draw(Viewer *viewer, float seconds, Error *error);

void input_handle(Viewer *viewer, const SDL_Event *event);
void input_advance(Viewer *viewer, float seconds);

void changes_set(Viewer *viewer, const char *item_path, const char *key, const char *json);
void changes_step(Viewer *viewer, bool forward); /* Redo, or undo. */
void changes_clear(Viewer *viewer);
bool changes_save(Viewer *viewer);
bool changes_touch(const Viewer *viewer, const char *path); /* It, or anything inside it. */

void selection_refresh(Viewer *viewer); /* Lists the items, if the stage is new. */
void selection_set(Viewer *viewer, const char *path, uint32_t copy);
void selection_pick(Viewer *viewer, uint32_t x, uint32_t y);
EntityRange selection_entities(const Viewer *viewer); /* With those that they carry left out. */
void selection_frame(Viewer *viewer);
bool selection_is_hidden(const Viewer *viewer, const char *path);
void selection_toggle_hidden(Viewer *viewer, const char *path);
void selection_show_all(Viewer *viewer);

void handles_draw(Viewer *viewer);
bool handles_press(Viewer *viewer); /* Whether a handle or a light's icon took the press. */
void handles_drag(Viewer *viewer);

void inspector_draw(Viewer *viewer);
void widgets_draw(Viewer *viewer);
void widgets_trace(const Viewer *viewer, const char *name);
bool widgets_button(const Viewer *viewer, const char *label, const char *help);

#endif
