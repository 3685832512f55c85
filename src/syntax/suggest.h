/* Finds the name that a mistyped one was probably meant to be. */
#ifndef SYNTAX_SUGGEST_H
#define SYNTAX_SUGGEST_H

#include "syntax/node.h"

/* Set `wanted` to the mistyped name and zero the rest. Every string is borrowed. */
typedef struct Suggestion {
    const char *wanted;
    const char *best; /* The nearest candidate so far; null while none is near enough. */
    size_t distance;  /* From `wanted` to `best`, in edits. */
    char hint[160];
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *candidate);          /* Accepts null. */
void suggest_consider_words(Suggestion *suggestion, const char *const *words); /* Up to a null. */
/* The keys of an object, or the names of a list's items. Accepts null. */
void suggest_consider_keys(Suggestion *suggestion, const Node *container);

/* "; did you mean ...?", or "". It lasts as long as the suggestion. */
const char *suggest_hint(Suggestion *suggestion);
/* The name in the hint that a message ends with; null if it has none. */
const char *suggest_find_in(Arena *arena, const char *message);

#endif
