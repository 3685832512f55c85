/* Knows when including a header again would add nothing, without running the preprocessor.
 *
 * That is so for a header with an include guard or #pragma once, if it was included before in a
 * branch of the #ifs that is still open: wherever the new place counts, the old one did too. */
#ifndef SHADER_GUARDS_H
#define SHADER_GUARDS_H

#include "base/map.h"
#include "base/source.h"
#include "shader/tokens.h"

typedef struct Branch {
    struct Branch *outer;
    bool is_closed;
} Branch;

typedef struct Header {
    const Source *source;
    size_t number; /* In the order that they were read. */
    Token guard;   /* The macro that guards all of it; empty for none. */
    bool says_once;
    bool is_open; /* It is being included now. */
    const Branch *included_in;
    int depth, guard_depth; /* Of the #ifs that are open in it; of those that are its guard. */
} Header;

/* Zeroed to start. */
typedef struct Guards {
    Arena arena;
    Branch outermost;
    Branch *current;  /* Null in the outermost. */
    Map macro_owners; /* The one header that defines each macro; or, with a rival, the Guards. */
} Guards;

/* Notes the header's guard, and whether it says #pragma once. */
void header_read_guard(Header *header);

bool guards_can_skip(const Guards *guards, const Header *header);
void guards_enter(Guards *guards, Header *header);

/* Call for each directive of a header; `name` is the word after the #. */
void guards_follow(Guards *guards, Header *header, Token name);

void guards_release(Guards *guards);

#endif
