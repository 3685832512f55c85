/* All that moves: the time, and how far the window's user has walked the player. */
#ifndef SCENE_MOMENT_H
#define SCENE_MOMENT_H

#include "base/geometry.h"

typedef struct Moment {
    double time;
    Vec3 player_offset;
    float player_yaw_degrees;
    double walk_time; /* For its "walk" clip. It passes only while that shows. */
    float walk_share; /* Of that clip, against "idle". */
} Moment;

#endif
