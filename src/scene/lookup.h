/* Finds a document's nodes by PATH, at a cost that does not grow with how many siblings they have.
 * It keeps up with children that are appended, marked as removed, or overwritten. */
#ifndef SCENE_LOOKUP_H
#define SCENE_LOOKUP_H

#include "scene/role.h"
#include "syntax/address.h"

/* Set `document` and zero the rest. */
typedef struct Lookup {
    const Document *document;
    Arena arena;
    Map indexes;  /* By a container's first child, which changes when that is overwritten. */
    Map children; /* By that, and a child's key or name. */
} Lookup;

/* Null if `container`, whose role this is, has no such child. */
Node *lookup_child(Lookup *lookup, Role role, const Node *container, Step step);

/* The value that a "$name" stands for, through any more of them. Null if it leads nowhere. */
Node *lookup_definition(Lookup *lookup, const Node *reference);
/* The same for a "$name". Any other node, or null, is returned as it is. */
const Node *lookup_follow(Lookup *lookup, const Node *node);

/* Follows the "$name"s on the way, but not one at the end. Null if nothing is there. */
const Node *lookup_address(Lookup *lookup, const Address *address);
const Node *lookup_path(Lookup *lookup, const char *path);

void lookup_note_name(Lookup *lookup, const Node *item); /* Call when an item's name may change. */
void lookup_append(Lookup *lookup, Node *container, Node *child);
void lookup_remove(Lookup *lookup, Node *child); /* Marks it as removed. */
void lookup_release(Lookup *lookup);

#endif
