/* Lays each file's tree over what the files before it gave. Objects merge by key, and lists such as
 * "lights" by their items' names. Any other value replaces the earlier one. */
#ifndef SCENE_MERGE_H
#define SCENE_MERGE_H

#include "scene/role.h"

/* Merges the trees of the document's sources, in their order, into its root. They are used up. */
void merge_files(Document *document, Node *const *roots, size_t count);

/* Unlinks removed and null members, and reports each "remove" that found nothing. */
void merge_finish(const Document *document, Node *node, Diagnostics *diagnostics);

/* Whether a value like this one is merged with an earlier one, as objects are, or replaces it. */
bool merge_combines(Role role, const Node *value);
bool merge_asks_removal(const Node *item); /* It says "remove": true. */

#endif
