/* One position of the mouse during a drag of a grip, and what it writes. Private to this folder. */
#ifndef VIEWER_HANDLES_PULL_H
#define VIEWER_HANDLES_PULL_H

#include "viewer/handles/grab.h"

#define SNAP_DEGREES 15.0F
#define EDGE_ON_COSINE 0.2F

typedef struct Pull {
    Grab *grab;
    const Canvas *canvas;
    ScreenPoint mouse;
    bool snaps;
    float fine_step; /* A length in the world that can just be seen. */
    Assignments *out;
} Pull;

/* One for each kind of grip. */
void pull_move(const Pull *pull);
void pull_rotate(const Pull *pull);
void pull_scale(const Pull *pull);
void pull_aim(const Pull *pull, const Held *held);
void pull_size_light(const Pull *pull, const Held *held);

/* How far the mouse has gone within a plane through `point`, and along a line through the handle.
 */
Vec3 pull_in_plane(const Pull *pull, Vec3 point, Vec3 normal);
float pull_along(const Pull *pull, Vec3 direction);
/* Ends a movement from `start` at round places, on each of the handle's axes that it goes along. */
Vec3 pull_settle(const Pull *pull, Vec3 start, Vec3 movement);

void pull_write_json(const Pull *pull, const Held *held, const char *key, const char *json);
/* `type` says whether equal numbers may be written as one. */
void pull_write_numbers(const Pull *pull, const Held *held, const char *key, FieldType type,
                        Vec3 value, uint32_t count);
void pull_write_vector(const Pull *pull, const Held *held, const char *key, Vec3 value);
void pull_write_direction(const Pull *pull, const Held *held, Vec3 in_world);
void pull_shift_value(const Pull *pull, const Held *held, const char *key, Vec3 before,
                      Vec3 movement, float step);

Vec3 held_into_parent(const Held *held, Vec3 world_vector);

#endif
