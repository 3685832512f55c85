/* The limits of the JSON that is read. Past one, the answer is an error that names it. Those
 * messages spell the number out, as docs/scenes.md does, so search for it when it changes. */
#ifndef SYNTAX_LIMITS_H
#define SYNTAX_LIMITS_H

enum {
    MAX_VALUES = 8000000,
    MAX_NESTING = 64,
};

#endif
