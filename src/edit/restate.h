/* Writes a document's values as JSON for another file. */
#ifndef EDIT_RESTATE_H
#define EDIT_RESTATE_H

#include "scene/role.h"

/* One line of JSON that means the same in a file in `folder`: paths are restated from there, and
 * every other number and string is spelled as it was, a "$name" too. "" is the working folder. */
const char *restate_value(Arena *arena, const Node *value, Role role, const char *folder);

#endif
