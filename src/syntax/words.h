/* The format's own keys and words match whatever their case and word separators: "cast_shadows",
 * "castShadows" and "Cast Shadows" are one. The names that a user gives are compared exactly. */
#ifndef SYNTAX_WORDS_H
#define SYNTAX_WORDS_H

#include <stdbool.h>
#include <stdint.h>

bool words_match(const char *a, const char *b);

/* `words` ends with null. `index` is left alone if `word` is none of them. */
bool words_find(const char *const *words, const char *word, uint32_t *index);

uint64_t word_hash(uint64_t seed, const char *word); /* Equal for words that match. */

#endif
