/* Finds the name that a mistyped one was probably meant to be. */
#ifndef SYNTAX_SUGGEST_H
#define SYNTAX_SUGGEST_H

#include "syntax/node.h"

/* Set `wanted` and zero the rest. */
typedef struct Suggestion {
    const char *wanted, *best;
    size_t distance;
    char hint[160];
} Suggestion;

void suggest_consider(Suggestion *suggestion, const char *candidate);
void suggest_consider_keys(Suggestion *suggestion, const Node *object);
const char *suggest_hint(Suggestion *suggestion); /* "; did you mean ...?", or "". */

#endif
