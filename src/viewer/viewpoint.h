/* Where the user looks from, and when: the camera, the time and the player, as input moves them. */
#ifndef VIEWER_VIEWPOINT_H
#define VIEWER_VIEWPOINT_H

#include "stage/cameras.h"

/* Set `camera_name`, and zero the rest. */
typedef struct Viewpoint {
    const char *camera_name; /* Borrowed. Null selects the scene's own. */
    Camera camera;           /* Settled. */
    Moment moment;
    bool is_paused;
    bool has_chosen_loop, chose_loop; /* Until the user chooses, the scene does. */
    /* The written camera moves, and the user has not taken it over. It is then settled anew for
     * each moment, at this aspect. */
    bool follows_camera;
    float aspect;
    float frame_aspect; /* That of render.size while the frame guide shows; or 0. */
    /* Hashes of what the last stage wrote, to notice when a load changes them. */
    uint64_t camera_key, player_key;
} Viewpoint;

/* `aspect` is the picture's width over its height. If the stage has no camera of the name, these
 * three print an error and take the scene's own. */
void viewpoint_open(Viewpoint *viewpoint, const Stage *stage, float aspect, double time);
/* The camera and the player stay where the user left them, unless this stage changed them. */
void viewpoint_reload(Viewpoint *viewpoint, const Stage *stage, float aspect);
void viewpoint_reset_camera(Viewpoint *viewpoint, const Stage *stage, float aspect);

/* For when `camera_name` has changed: the first takes that camera's view, and the second does not.
 */
void viewpoint_look_through(Viewpoint *viewpoint, const Stage *stage, float aspect);
void viewpoint_keep_view(Viewpoint *viewpoint, const Stage *stage);

/* With the frame guide, the picture shows a little more than the camera does, all round. */
void viewpoint_show_frame(Viewpoint *viewpoint, const Stage *stage, bool shows);
float viewpoint_frame_share(const Viewpoint *viewpoint,
                            float aspect);                         /* Of the picture's height. */
Camera viewpoint_camera(const Viewpoint *viewpoint, float aspect); /* To draw with. */

/* Call it after the moment changes. */
void viewpoint_follow_camera(Viewpoint *viewpoint, const Stage *stage);

/* Orbit, fly, follow if the scene has a player, and round again. */
void viewpoint_next_control(Viewpoint *viewpoint, const Scene *scene);
/* Frames `bounds`, or the whole stage if they are empty. */
void viewpoint_frame(Viewpoint *viewpoint, const Stage *stage, Box bounds);

typedef struct CameraDrag {
    float right, down, picture_height; /* In points. */
    bool prefers_pan;                  /* Only an orbiting camera pans. The others turn. */
} CameraDrag;

/* Each returns whether it moved the camera, which a fixed one refuses. */
bool viewpoint_drag(Viewpoint *viewpoint, const CameraDrag *drag);
bool viewpoint_zoom(Viewpoint *viewpoint, float wheel_clicks);

/* Both pause. A step is a frame at 60 a second, and `steps` may be below 0. */
void viewpoint_set_time(Viewpoint *viewpoint, double time);
void viewpoint_step_time(Viewpoint *viewpoint, int steps);
/* Whether time starts again at the end of the duration. */
bool viewpoint_loops(const Viewpoint *viewpoint, const Stage *stage);
void viewpoint_toggle_loop(Viewpoint *viewpoint, const Stage *stage);

bool viewpoint_is_playing(const Viewpoint *viewpoint, const Stage *stage);

/* Lets time pass, with `keys` held as camera_fly takes them. Returns whether the picture may have
 * changed. */
bool viewpoint_advance(Viewpoint *viewpoint, const Stage *stage, Vec3 keys, float seconds);

#endif
