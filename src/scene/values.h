/* Puts each named value in the place of the "$name" strings that stand for it. */
#ifndef SCENE_VALUES_H
#define SCENE_VALUES_H

#include "scene/document.h"

const char *values_reference(const Node *node); /* The name in a "$name" string, or null. */
const char *values_escape(Arena *arena, const char *text);     /* So that it means just itself. */
const char *values_quote(Arena *arena, const char *text);      /* That, as a JSON string. */
const char *values_unescape(Arena *arena, const char *string); /* Each "$$" becomes "$". */
/* The path that a string gives, from the working folder, whether or not values are in place yet. */
const char *values_path(Arena *arena, const Node *string);

/* Returns false past a limit. An unknown name is reported, and left out. */
bool values_substitute(Document *document, Diagnostics *diagnostics);

#endif
