/* The viewer's state, and what its files ask of each other. Private to this folder. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "viewer/navigation.h"
#include "viewer/reloader.h"
#include "viewer/ui.h"
#include "viewer/viewer.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

/* One unsaved change. The strings are owned. */
typedef struct Pending {
    char *path, *value;
    char *original;   /* What the files said when it was made; "" for nothing. */
    uint32_t gesture; /* The changes of one gesture are undone together. */
} Pending;

typedef struct Item {
    const Node *node; /* Null for a section that no file wrote. */
    const Table *table;
    const char *label, *path;
    const Placement *placement;
    const Light *light;
    const Material *material;
} Item;

typedef struct Viewer {
    const ViewerDesc *desc;
    Arena arena;
    ARRAY(const char *) files;
    size_t file;
    Loader *loader;
    Reloader *reloader;
    const Stage *stage; /* The last good one, or null. */
    bool opening, tracing, quitting, asking;
    Text problems, status, probe;

    SDL_Window *window;
    GpuSurface surface;
    Gpu *gpu;
    Renderer *renderer;
    Overlay overlay;
    uint32_t width, height;
    float scale, frame_ms;
    int frames_owed; /* The window is drawn only while this is above 0. */
    bool picture_is_stale;

    UiInput input;
    float pressed_at[2];
    bool dragging_scene;
    Shot shot;
    uint64_t camera_key, player_key;
    bool paused, shows_inspector, shows_help, wireframe;
    uint32_t term;

    ARRAY(Pending) pending; /* Those from `applied` on have been undone. */
    size_t applied;
    uint32_t gesture;
    bool at_source, conflict_shown;

    Arena item_arena; /* The items are listed again for each stage and search. */
    ARRAY(Item) items;
    bool items_are_stale;
    char search[128];
    Text selected; /* The path of the selected item. */
    uint32_t selected_entity;
} Viewer;

/* With DIORAMA_TEST_TRACE set, events go to standard output for tests to wait on. */
void viewer_trace(const Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
void viewer_say(Viewer *viewer, const char *format, ...) PRINTF_LIKE(2);
void viewer_open(Viewer *viewer, size_t file);
void viewer_reset_camera(Viewer *viewer);

bool window_open(Viewer *viewer, Error *error);
void window_close(Viewer *viewer);
bool window_draw(Viewer *viewer, float seconds, Error *error);

void input_handle(Viewer *viewer, const SDL_Event *event);
void input_advance(Viewer *viewer, float seconds);

void changes_request_load(Viewer *viewer);
void changes_set(Viewer *viewer, const char *item_path, const char *key, const char *json);
void changes_step(Viewer *viewer, bool forward); /* Redo, or undo. */
void changes_clear(Viewer *viewer);
bool changes_save(Viewer *viewer);

void inspector_draw(Viewer *viewer);
void inspector_pick(Viewer *viewer, uint32_t x, uint32_t y);
void widgets_draw(Viewer *viewer, const Item *item);
void widgets_trace(const Viewer *viewer, const char *name);

#endif
