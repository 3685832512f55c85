/* An item's text as its author laid it out, to be pasted where a copy of it has been written. */
#ifndef EDIT_CLIPPING_H
#define EDIT_CLIPPING_H

#include "scene/role.h"
#include "syntax/splice.h"

/* Its lines end with "\n", and lack the indentation of the first. */
typedef struct Clipping {
    const char *value;
    const char *above, *beside; /* Its comments; "" for none. */
} Clipping;

/* The node is of a merged document. `new_name` is JSON to stand for its "name"; or null. */
Clipping clipping_of_value(Arena *arena, const Node *node, const char *new_name);
Clipping clipping_with_comments(Arena *arena, const Node *node);

/* `copy` is of a file's own tree. Its text stays if the clipping would mean something else there,
 * as when several files gave the item, or its paths start at another folder. The comments still go.
 */
void clipping_paste(const Clipping *clipping, const Node *copy, Role role, Splices *splices);

#endif
