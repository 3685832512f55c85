/* Splits HLSL into words and marks, passing over spaces and comments. */
#ifndef SHADER_TOKENS_H
#define SHADER_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A word, or any other one character. Empty at the end of the text. */
typedef struct Token {
    const char *text;
    size_t size;
} Token;

Token token_first(const char *text); /* The text is terminated, and the token borrows it. */
Token token_next(Token token);

/* Each is false for an empty token, or a zeroed one. */
bool token_is(Token token, const char *text);
bool token_is_one_of(Token token, const char *marks); /* Each character is a mark. */
bool token_is_word(Token token);                      /* A name or a number. */

uint64_t token_hash(Token token);

#endif
