/* Lays one file's tree over what the files before it gave. */
#ifndef SCENE_MERGE_H
#define SCENE_MERGE_H

#include "scene/node.h"

/* Zeroed to start. The caller releases the map. */
typedef struct Merger {
    Map children; /* By container and name. */
} Merger;

/* Both trees are used up; `base` may be null. Returns the merged tree. */
Node *merge_file(Merger *merger, Node *base, Node *later);

/* Unlinks removed and null members, and reports each "remove" that found nothing. */
void merge_finish(Node *node, Diagnostics *diagnostics);

#endif
