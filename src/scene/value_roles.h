/* Finds what each named value is, from the places that use it, or else from its keys. */
#ifndef SCENE_VALUE_ROLES_H
#define SCENE_VALUE_ROLES_H

#include "scene/role.h"

/* Hears of a value as soon as its role is known, and may change it before it is looked into. */
typedef void (*ValueFound)(void *context, Node *definition, Role role);

/* Fills the document's `value_roles` anew. `found` may be null. */
void value_roles_find(Document *document, ValueFound found, void *context);

#endif
