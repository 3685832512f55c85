/* Decides what to do when the window's device fails.
 *
 * It is started again after any failure. A second one is put down to the scene, which is then left
 * out until it changes. If even that does not help, the window stops drawing.
 *
 * A loss, such as a hang, is graver than other failures: Windows stops the whole machine at the
 * sixth in a minute. So a change of the scene does not wipe the count of those. */
#ifndef VIEWER_RECOVERY_H
#define VIEWER_RECOVERY_H

#include "stage/stage.h"

/* Failures that lie further apart have nothing to do with each other. */
enum { RELATED_FAILURE_SECONDS = 60 };
enum { MOST_RELATED_LOSSES = 4 }; /* After these, no scene is drawn for that long. */

typedef enum Failure { FAILURE_OF_A_CALL, FAILURE_LOSS } Failure;
typedef enum Remedy { REMEDY_RESTART, REMEDY_RESTART_WITHOUT_SCENE, REMEDY_NONE } Remedy;

/* Events in quick succession. */
typedef struct Streak {
    uint32_t count;
    double last_at;
} Streak;

/* Zeroed has seen no failure. Each `now` is in seconds. */
typedef struct Recovery {
    Streak failures; /* Of either kind, since the last new stage. */
    Streak losses;
} Recovery;

/* `drawn` is the stage that the device failed on, or null. */
Remedy recovery_choose(Recovery *recovery, Failure failure, const Stage *drawn, double now);

/* Call for each new stage. Returns whether it may be drawn. */
bool recovery_admit_stage(Recovery *recovery, double now);

#endif
