/* Decides what to do when the window's device fails.
 *
 * It is started again after any failure. A second one is put down to the scene, which is then left
 * out until its next load. If even that does not help, the window stops drawing. */
#ifndef VIEWER_RECOVERY_H
#define VIEWER_RECOVERY_H

#include "stage/stage.h"

/* Failures that lie further apart have nothing to do with each other. */
enum { RELATED_FAILURE_SECONDS = 60 };

typedef enum Remedy { REMEDY_RESTART, REMEDY_RESTART_WITHOUT_SCENE, REMEDY_NONE } Remedy;

/* Zeroed has seen no failure. Zero it again for each new stage. */
typedef struct Recovery {
    uint32_t failures; /* In quick succession. */
    double failed_at;
} Recovery;

/* `drawn` is the stage that the device failed on, or null. `now` is in seconds. */
Remedy recovery_choose(Recovery *recovery, const Stage *drawn, double now);

#endif
