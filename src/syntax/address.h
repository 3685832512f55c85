/* A PATH names one value of a scene, as in lights.sun.intensity or entities["Bolt.001"].scale. An
 * Address is a PATH taken apart into its steps. */
#ifndef SYNTAX_ADDRESS_H
#define SYNTAX_ADDRESS_H

#include "base/error.h"
#include "base/text.h"
#include "syntax/limits.h"

/* A key of an object, or the name or index of an item in a list. */
typedef struct Step {
    const char *name;
    bool quoted; /* A name, even if it is all digits. */
} Step;

typedef struct Address {
    Step steps[MAX_NESTING];
    size_t count;
} Address;

/* The names go in `arena`. After a failure `out` is of no use. */
bool address_parse(Arena *arena, const char *path, Address *out, Error *error);
const char *address_end(const char *assignment); /* The = of PATH=VALUE, or null. */

bool step_is_index(Step step); /* In a list, it counts items and does not name one. */

/* Spells the steps from `from` up to `to`, after the PATH so far. */
void address_add_steps(Text *path, const Address *address, size_t from, size_t to);

bool path_starts_with_key(const char *path, const char *key); /* One of the format's own. */

/* Whether the PATH `inner` is `outer`, or leads through it. Both are spelled as we write them. */
bool path_is_within(const char *inner, const char *outer);

#endif
