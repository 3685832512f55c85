/* Writes a document's values as JSON for another file, and compares them. */
#ifndef EDIT_RESTATE_H
#define EDIT_RESTATE_H

#include "scene/role.h"

/* One line of JSON that means the same in a file in `folder`: paths are restated from there. */
const char *restate_value(Arena *arena, const Node *value, Role role, const char *folder);

/* Whether two values mean the same, whatever their spelling and the order of their keys. Named
 * items may stand in any order too. */
bool values_mean_the_same(const Node *a, const Node *b, Role role);

/* A later file gave its rival, so it has no effect. One file could not hold both. */
bool member_is_outranked(const Node *member, Role role);

#endif
