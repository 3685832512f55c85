/* PATHs, such as lights.sun.intensity or entities["Bolt.001"].scale, and overrides at one. */
#ifndef SCENE_ADDRESS_H
#define SCENE_ADDRESS_H

#include "scene/document.h"
#include "scene/limits.h"

typedef struct Step {
    const char *name;
    bool quoted; /* A name, even if it is all digits. */
} Step;

typedef struct Address {
    Step steps[MAX_NESTING];
    size_t count;
} Address;

bool address_parse(Arena *arena, const char *path, Address *out, Error *error);
const char *address_end(const char *assignment); /* The = after the PATH, or null. */

Node *address_step(const Node *container, Step step); /* Null if there is no such child. */
const Node *address_find(const Node *root, const Address *address); /* Follows "$name"s. */

/* Whether the child `step` may be added to `container`, which lacks it. */
bool address_can_add(const Node *container, const Address *address, size_t step, Error *error);

/* A VALUE as JSON text: itself if it is JSON, or else quoted. */
const char *address_value_json(Arena *arena, const char *value);

bool address_override(Document *document, const Override *override, uint32_t order,
                      Diagnostics *diagnostics);

#endif
