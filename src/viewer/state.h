/* The viewer's state, and what its files ask of each other. Private to this folder. */
#ifndef VIEWER_STATE_H
#define VIEWER_STATE_H

#include "edit/history.h"
#include "viewer/form.h"
#include "viewer/navigation.h"
#include "viewer/reloader.h"
#include "viewer/ui.h"
#include "viewer/viewer.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

enum { INSPECTOR_WIDTH = 380 }; /* In points. */
enum { FRAMES_TO_SETTLE = 3 };  /* The panels take so many to fit what they hold. */
#define QUICK_SECONDS 0.3       /* Work that ends sooner needs no busy sign. */

#define COLOR_RED 0xff7878ffU
#define COLOR_AMBER 0xff40b8ffU
#define COLOR_GREY 0xffb0a8a0U

/* A click in the scene that has not been answered yet. */
typedef struct Pick {
    bool is_waiting;
    bool was_quick; /* The last one took so little time that the next needs no busy sign. */
    uint32_t x, y;
    int frames_to_wait; /* Until the busy sign shows. */
} Pick;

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
    uint32_t opening, shown_opening; /* Of the file; of the stage. See LoadRequest. */
    const Stage *stage;              /* The last good one, or null. */
    bool tracing, quitting, asking;
    char busy[80];   /* What the window is waiting for; empty when it is not. */
    Error breakdown; /* Why it can no longer draw. It then stays open only for a save. */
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
    double counted_at, nans_sought_at, last_frame_at;
    bool warned_of_nans; /* Since a file last changed. */
    int frames_owed;     /* The window is drawn only while this is above 0. */
    bool picture_is_stale;
    uint32_t device_failures; /* In quick succession, on this stage. */
    double device_failed_at;

    UiInput input;
    float pressed_at[2];
    bool dragging_scene;
    Grab grab;
    Pick pick;

    Shot shot;
    uint64_t camera_key, player_key;
    bool paused, shows_inspector, shows_help;

    /* Ways of looking, which are never saved. */
    ARRAY(Override) overrides; /* Those of --set that no change has taken the place of. */
    uint32_t term;
    bool wireframe;
    Text solo;
    ARRAY(char *) hidden;

    History history;
    uint32_t gesture;
    uint32_t saves_owed; /* 1 while one is under way; 2 if another was asked for meanwhile. */
    bool closes_once_saved;
    bool at_source;

    bool inspects; /* The user has clicked or opened the inspector. */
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
void viewer_drop_stage(Viewer *viewer);
void viewer_start_inspecting(Viewer *viewer);
bool viewer_can_edit(const Viewer *viewer); /* The stage is that of the opened file. */

bool window_open(Viewer *viewer, Error *error);
void window_close(Viewer *viewer);
bool window_draw(Viewer *viewer, float seconds, Error *error); /* False if it never will again. */
void window_update_title(const Viewer *viewer);

void input_handle(Viewer *viewer, const SDL_Event *event);
/* Whether a frame must come before the next event, so that the quickest click or key is seen. */
bool input_needs_frame(const SDL_Event *event);
void input_advance(Viewer *viewer, float seconds);

void changes_set(Viewer *viewer, const char *item_path, const char *key, const char *json);
void changes_go(Viewer *viewer, bool (*move)(History *history)); /* Such as history_undo. */
void changes_save(Viewer *viewer); /* Starts a save, whose result the next function takes. */
void changes_take_save(Viewer *viewer);
bool changes_are_unsaved(const Viewer *viewer);
void keep_view(Viewer *viewer);

void selection_refresh(Viewer *viewer); /* Lists the items, if the stage is new. */
void selection_set(Viewer *viewer, const char *path, uint32_t copy);
void selection_pick(Viewer *viewer, uint32_t x, uint32_t y);
void selection_answer_pick(Viewer *viewer); /* Once its shaders and its busy sign are there. */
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
