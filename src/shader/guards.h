/* Knows when including a header again would add nothing, without running the preprocessor.
 *
 * That is so for a header with an include guard or #pragma once, if it was included before in a
 * branch of the #ifs that is still open: wherever the new place counts, the old one did too. */
#ifndef SHADER_GUARDS_H
#define SHADER_GUARDS_H

#include "base/map.h"
#include "base/source.h"
#include "shader/tokens.h"

/* The lines from an #if, #elif or #else to the next of those, or to the #endif. */
typedef struct Branch {
    struct Branch *outer;
    bool is_closed;
} Branch;

typedef struct Header {
    const Source *source;
    size_t number; /* In the order that they were read. */
    Token guard;   /* The macro that guards all of it; empty for none. */
    bool says_once;
    bool is_open;              /* It is being included now. */
    const Branch *included_in; /* Where it last was; null if it has not been yet. */
    int depth;                 /* Of the #ifs that are open in it. */
    int guard_depth;           /* 1 if the outermost of those is its guard, and otherwise 0. */
} Header;

/* Zeroed to start. */
typedef struct Guards {
    Arena arena;
    Branch outermost;
    Branch *current;  /* Null in the outermost. */
    Map macro_owners; /* For each macro, the one header that defines it, if that is all. */
} Guards;

/* Notes the header's guard, and whether it says #pragma once. */
void header_read_guard(Header *header);

bool guards_can_skip(const Guards *guards, const Header *header);
void guards_enter(Guards *guards, Header *header); /* Call before its first line. */

/* Call for each directive of a header; `name` is the word after the #. */
void guards_follow(Guards *guards, Header *header, Token name);

void guards_release(Guards *guards);

#endif
