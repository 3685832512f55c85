/* Edits to JSON text that leave every other byte as it is. Each appends the whole new text. */
#ifndef SCENE_SPLICE_H
#define SCENE_SPLICE_H

#include "scene/node.h"

void splice_replace(const Node *node, const char *json, Text *out);

/* Adds a last child, laid out like its neighbours. `key` is null for a list. */
void splice_insert(const Node *container, const char *key, const char *json, Text *out);

void splice_remove(const Node *node, Text *out);

#endif
