/* What the values of a document mean, apart from how they are written. */
#ifndef EDIT_MEANING_H
#define EDIT_MEANING_H

#include "scene/role.h"

/* Whether two values mean the same, whatever their spelling and the order of their keys. Named
 * items may stand in any order too. */
bool values_mean_the_same(const Node *a, const Node *b, Role role);

/* It is a string whose meaning depends on the folder of the file that it is in. */
bool value_is_path(const Node *value, Role role);

/* A later file gave its rival, so it has no effect. One file could not hold both. */
bool member_is_outranked(const Node *member, Role role);

/* It is neither removed nor outranked. */
bool child_has_effect(const Node *child, Role container_role);

#endif
