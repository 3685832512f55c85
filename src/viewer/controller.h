/* What the viewer does, apart from drawing: it turns events and actions into changes of its parts,
 * and asks the reloader for the loads and saves that those need. It needs no window and no device.
 *
 * Each part is a module that knows nothing of this struct. Only viewer.c and panels/panels.c see
 * the whole, and they hand each panel the parts that it reads. */
#ifndef VIEWER_CONTROLLER_H
#define VIEWER_CONTROLLER_H

#include "viewer/closing.h"
#include "viewer/drag.h"
#include "viewer/event.h"
#include "viewer/filters.h"
#include "viewer/pick.h"
#include "viewer/playlist.h"
#include "viewer/reloader.h"

enum { INSPECTOR_WIDTH_POINTS = 380 };
enum { TIMELINE_HEIGHT_POINTS = 37 };
enum { FRAMES_TO_SETTLE = 3 }; /* The panels take so many to fit what they hold. */

/* All that it points at is borrowed, and must outlive the controller. */
typedef struct ControllerDesc {
    Reloader *reloader;
    const char *const *files; /* At least one. */
    size_t file_count;
    const Override *overrides; /* For each scene, and never written back. */
    size_t override_count;
    const char *camera; /* Null selects each scene's own. */
    double time;        /* At which each scene opens. */
    Trace trace;
} ControllerDesc;

typedef struct Controller {
    ControllerDesc desc;

    Playlist playlist;
    Changes changes;
    Assignments unloaded; /* The changes that the stage does not show yet. */
    uint32_t edit_count;
    Filters filters;
    Selection selection;
    Viewpoint viewpoint;
    Drag drag;
    Pick pick;
    Notices notices;
    Closing closing;

    const Stage *stage;       /* The last good one, or null. */
    uint32_t stage_opening;   /* The playlist's, when the last good one came; 0 before the first. */
    bool inspects;            /* The user has clicked, or opened the inspector. */
    bool awaits_other_method; /* The next load has warnings of its own, as a changed file does. */
    bool shows_inspector, shows_help;

    ScreenSize size; /* Of the window. The caller keeps it up to date. */
    /* These are news for the caller, who clears them. */
    bool picture_is_stale, wants_screenshot;
    bool was_steered; /* By a drag, the wheel or a held key, of which more may follow at once. */
} Controller;

/* Asks for the load of the first file. */
void controller_init(Controller *controller, const ControllerDesc *desc, ScreenSize size);
void controller_release(Controller *controller); /* Accepts a zeroed one. */

/* Whether the stage is that of the opened file. An earlier file's shows until that has loaded. */
bool controller_has_scene(const Controller *controller);
/* With the inspector, and for a scene that has keys or clips. */
bool controller_shows_timeline(const Controller *controller);
Canvas controller_canvas(const Controller *controller); /* Needs a stage. */

void controller_take_event(Controller *controller, const Event *event);
void controller_perform(Controller *controller, Action action);
void controller_open_file(Controller *controller, size_t index); /* Of the playlist. */
/* The shaders that probe and outline are compiled only once the user shows a need of them. */
void controller_start_inspecting(Controller *controller);
/* Makes the changes, if there are any, as part of the current gesture. They need a scene. One that
 * changes keys does so at the time that shows, and pauses there. */
void controller_assign(Controller *controller, const Assignments *assignments);
/* As viewpoint_advance. With no stage it does nothing. */
bool controller_advance(Controller *controller, Vec3 keys, float seconds);

/* False for a load of a file that is no longer open, and once the window is blind. */
bool controller_wants_reload(const Controller *controller, const Reload *reload);
/* For one that it wants. It takes its own reference to the stage. */
void controller_take_reload(Controller *controller, const Reload *reload);
/* Takes the result of a save if one has ended, and keeps the busy sign true. */
void controller_poll(Controller *controller);

/* Call after each frame. Returns whether the pixel of `pick` must now be probed in the stage, after
 * which the caller finishes the pick. */
bool controller_count_frame(Controller *controller);
void controller_take_probe(Controller *controller, const Probe *probe);

void controller_drop_stage(Controller *controller); /* Until the next load. */
/* The window cannot draw any more. It closes as soon as that loses nothing. */
void controller_go_blind(Controller *controller);

#endif
