/* Puts each named value in the place of the "$name" strings that stand for it. */
#ifndef SCENE_VALUES_H
#define SCENE_VALUES_H

#include "scene/document.h"

const char *values_reference(const Node *node); /* The name in a "$name" string, or null. */

/* Follows references to the value itself. Returns null if they lead nowhere. */
const Node *values_follow(const Node *root, const Node *node);

/* Turns `site` into a deep copy of `value`, keeping its key and its place in the tree. */
void values_copy_over(Arena *arena, Node *site, const Node *value);

/* Returns false past a limit. An unknown name is reported, and left out. */
bool values_substitute(Document *document, Diagnostics *diagnostics);

#endif
