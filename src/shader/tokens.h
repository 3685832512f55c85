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

Token token_first(const char *text);
Token token_next(Token token);
bool token_is(Token token, const char *text);
bool token_is_word(Token token);
uint64_t token_hash(Token token);

#endif
