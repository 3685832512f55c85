#include "shader/tokens.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>

static bool is_word_character(char c)
{
    return c == '_' || ascii_is_letter(c) || ascii_is_digit(c);
}

bool token_is_word(Token token)
{
    return token.size > 0 && is_word_character(token.text[0]);
}

bool token_is_one_of(Token token, const char *marks)
{
    return token.size == 1 && strchr(marks, token.text[0]) != NULL;
}

bool token_is(Token token, const char *text)
{
    return token.size && token.size == strlen(text) && strncmp(token.text, text, token.size) == 0;
}

uint64_t token_hash(Token token)
{
    return hash_bytes(0, token.text, token.size);
}

/* A comment that is never closed is not passed over. */
static const char *skip_blank(const char *c)
{
    for (;;) {
        c += strspn(c, " \t\r\n");
        const char *close = string_starts_with(c, "/*") ? strstr(c + strlen("/*"), "*/") : NULL;
        if (close) {
            c = close + strlen("*/");
        } else if (string_starts_with(c, "//")) {
            c += strcspn(c, "\r\n");
        } else {
            return c;
        }
    }
}

Token token_first(const char *text)
{
    Token token = {.text = skip_blank(text)};
    while (is_word_character(token.text[token.size])) {
        token.size++;
    }
    if (token.size == 0 && token.text[0] != '\0') {
        token.size = 1;
    }
    return token;
}

Token token_next(Token token)
{
    return token_first(token.text + token.size);
}
