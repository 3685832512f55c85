/* PATHs, such as lights.sun.intensity or entities["Bolt.001"].scale. */
#ifndef SYNTAX_ADDRESS_H
#define SYNTAX_ADDRESS_H

#include "base/error.h"
#include "syntax/limits.h"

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

bool step_is_index(Step step); /* In a list, it counts items and does not name one. */

bool path_starts_with_key(const char *path, const char *key); /* One of the format's own. */

/* Whether the PATH `inner` is `outer`, or leads through it. Both are spelled as we write them. */
bool path_is_within(const char *inner, const char *outer);

#endif
