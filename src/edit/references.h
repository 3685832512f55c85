/* Finds the places in a scene's text that name something else in it. */
#ifndef EDIT_REFERENCES_H
#define EDIT_REFERENCES_H

#include "scene/role.h"

typedef struct Reference {
    Refers kind;
    const Node *node; /* A string; or for a PATH, the member of a test's "set". */
    const char *name; /* What it says: a value's name has no "$". */
    const char *path; /* Of the node, with indices for items. */
} Reference;

/* The reference is good only during the call. */
typedef void (*VisitReference)(void *context, const Reference *reference);

/* `root` is a document's, or that of one of its files. They come in the order of the text. */
void references_visit(const Node *root, const Map *value_roles, VisitReference visit,
                      void *context);

#endif
