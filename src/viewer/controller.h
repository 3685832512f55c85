/* What the viewer does, apart from drawing: it turns events and actions into changes of its parts,
 * and asks the reloader for the loads and saves that those need. It needs no window and no device.
 *
 * Each part is a module that knows nothing of this struct. Only viewer.c and panels/panels.c see
 * the whole, and they hand each panel the parts that it reads. */
#ifndef VIEWER_CONTROLLER_H
#define VIEWER_CONTROLLER_H

#include "viewer/closing.h"
#include "viewer/event.h"
#include "viewer/filters.h"
#include "viewer/handles/drag.h"
#include "viewer/layout.h"
#include "viewer/light_match.h"
#include "viewer/pick.h"
#include "viewer/playlist.h"
#include "viewer/reloader.h"

enum { FRAMES_TO_SETTLE = 3 }; /* The panels take so many to fit what they hold. */

/* All that it points at is borrowed, and must outlive the controller. */
typedef struct ControllerDesc {
    Reloader *reloader;
    Link *link;               /* Or null. */
    const char *const *files; /* At least one. */
    size_t file_count;
    const Override *overrides; /* For each scene, and never written back. */
    size_t override_count;
    const char *camera; /* Null selects each scene's own. */
    double time;        /* At which each scene opens. */
    Preferences preferences;
    Trace trace;
} ControllerDesc;

/* What shows in place of the opened scene with its changes. It cannot be edited. */
typedef enum Flip { FLIP_NONE, FLIP_TO_SAVED, FLIP_TO_OTHER_SCENE } Flip;

/* Actions that build the scene are worked out from the stage, so each waits until that shows the
 * edits before it. Zeroed is empty. */
typedef struct Backlog {
    Arena arena;
    ARRAY(Action) actions;
    size_t done;
    uint32_t selection_stamp; /* They are meant for the selection while it has this `times_set`. */
    bool ends_with_save;
} Backlog;

/* How far the window and its link's editor have caught up with each other. */
typedef struct Tandem {
    Text cursor_file, cursor_path; /* The path is empty once it has been selected. */
    uint32_t revealed_selection;   /* Its `times_set`. */
    uint32_t sent_edit_count;
} Tandem;

typedef struct Controller {
    ControllerDesc desc;

    Playlist playlist;
    Changes changes;
    Assignments unloaded; /* The changes that the stage does not show yet. */
    uint32_t edit_count, loaded_edit_count;
    bool awaits_structure; /* Those add, move, rename or remove something. */
    Backlog backlog;
    Difference difference; /* What a save would change, as of the last load. */
    uint32_t differences_seen;
    Flip flip;
    ToolChoice tool;
    Preferences preferences;
    uint32_t tab_before_errors;
    bool had_drawer_before_errors;
    char *camera_name; /* The viewpoint borrows it. */
    Filters filters;
    Selection selection;
    Viewpoint viewpoint;
    Drag drag;
    Pick pick;
    Notices notices;
    Closing closing;
    LightMatch light_match;
    Tandem tandem;

    const Stage *stage;     /* The last good one, or null. */
    uint32_t stage_opening; /* The playlist's, when the last good one came; 0 before the first. */
    bool stage_is_comparison;
    bool inspects;            /* The user has clicked, or has the panels. */
    bool awaits_other_method; /* The next load has warnings of its own, as a changed file does. */
    bool shows_help;          /* Over the picture. */

    ScreenSize size; /* Of the window. The caller keeps it up to date. */
    /* These are news for the caller, who clears them. */
    bool picture_is_stale, wants_screenshot;
    Question question;
    bool was_steered; /* By a drag, the wheel or a held key, of which more may follow at once. */
} Controller;

/* Asks for the load of the first file. */
void controller_init(Controller *controller, const ControllerDesc *desc, ScreenSize size);
void controller_release(Controller *controller); /* Accepts a zeroed one. */

/* Whether the stage is that of the opened file. An earlier file's shows until that has loaded. */
bool controller_has_scene(const Controller *controller);
bool controller_is_comparing(const Controller *controller);
const char *controller_compared_path(const Controller *controller); /* Or null. */
bool controller_may_edit(const Controller *controller);
bool controller_shows_every_edit(const Controller *controller);

/* With the panels, and for a scene that has keys or clips. */
bool controller_shows_timeline(const Controller *controller);
Layout controller_layout(const Controller *controller);
Canvas controller_canvas(const Controller *controller); /* Needs a stage. */

void controller_take_event(Controller *controller, const Event *event);
void controller_perform(Controller *controller, Action action);
bool controller_allows(const Controller *controller, const Command *command);
bool controller_has_on(const Controller *controller, Action action); /* For a menu's tick. */
void controller_open_file(Controller *controller, size_t index);     /* Of the playlist. */
/* The shaders that probe and outline are compiled only once the user shows a need of them. */
void controller_start_inspecting(Controller *controller);
/* Makes the changes, if there are any, as part of the current gesture, if it may edit. One that
 * changes keys does so at the time that shows, and pauses there. */
void controller_assign(Controller *controller, const Assignments *assignments);
/* As viewpoint_advance. With no stage it does nothing. */
bool controller_advance(Controller *controller, Vec3 keys, float seconds);

/* False for a load of a file that is no longer open, and once the window is blind. */
bool controller_wants_reload(const Controller *controller, const Reload *reload);
/* For one that it wants. It takes its own reference to the stage, and takes the difference over. */
void controller_take_reload(Controller *controller, Reload *reload);
/* Takes the result of a save if one has ended, and keeps the busy sign true. */
void controller_poll(Controller *controller);

/* Call after each frame. Returns whether the pixel of `pick` must now be probed in the stage, after
 * which the caller finishes the pick. */
bool controller_count_frame(Controller *controller);
void controller_take_probe(Controller *controller, const Probe *probe);
/* In its place, where the light match asked for a brightening. */
void controller_take_match_probes(Controller *controller, const Probe *plain,
                                  const Probe *brighter);

/* Call on each turn, if there is a link. The changes of a gesture are sent once it has ended. */
void controller_follow_link(Controller *controller, bool is_in_gesture);

void controller_drop_stage(Controller *controller); /* Until the next load. */
/* The window cannot draw any more. It closes as soon as that loses nothing. */
void controller_go_blind(Controller *controller);

/* The rest is for the controller's own files. */

void controller_request_load(const Controller *controller);
float controller_aspect(const Controller *controller); /* Of the picture. */
void controller_name_camera(Controller *controller, const char *name);
void controller_build(Controller *controller, Action action);
void controller_follow_with_filters(
    Controller *controller); /* After undo or redo of a move or a name. */
void controller_toggle_light_match(Controller *controller);
void controller_set_pixel_color(Controller *controller, uint32_t rgb);
void controller_work_off_backlog(Controller *controller);
void controller_drop_backlog(Controller *controller);

#endif
