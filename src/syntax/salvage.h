/* Reads what can be read of a text that is being typed, and so may not be JSON yet. */
#ifndef SYNTAX_SALVAGE_H
#define SYNTAX_SALVAGE_H

#include "syntax/node.h"

/* The root is always an object, and for sound JSON the tree is that of json_parse. Elsewhere:
 *
 * - A missing comma, colon, quote or bracket is taken to be there.
 * - A word without quotes is a key, or else a null.
 * - A key with no value has a null of no bytes: after its colon, or if it has none, after the key.
 * - A repeated key is kept. What passes a limit is left out.
 */
Node *json_salvage(Arena *arena, const Source *source);

/* Past the string or the word that starts at this byte, as json_salvage reads it. */
uint32_t salvage_token_end(const Source *source, uint32_t start);

#endif
