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
    Map containers; /* By the first child, which changes when a container is overwritten. */
    Map names;      /* By that, and a child's name. */
} Lookup;

/* Null if `container`, whose role this is, has no such child. */
Node *lookup_child(Lookup *lookup, Role role, const Node *container, Step step);

/* The value that a "$name" stands for, or else `node` itself. Null if the name leads nowhere. */
Node *lookup_follow(Lookup *lookup, const Node *node);

/* Follows the "$name"s on the way, but not one at the end. Null if nothing is there. */
const Node *lookup_address(Lookup *lookup, const Address *address);
const Node *lookup_path(Lookup *lookup, const char *path);

void lookup_note_name(Lookup *lookup, const Node *item); /* Call when an item's name may change. */
void lookup_remove(Lookup *lookup, Node *child);         /* Marks it as removed. */
void lookup_release(Lookup *lookup);

#endif
