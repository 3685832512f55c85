#include "shader/tokens.h"

#include "base/map.h"
#include "base/text.h"

#include <string.h>

bool token_is_word(Token token)
{
    const char c = ascii_lower(*token.text);
    return c == '_' || (c >= 'a' && c <= 'z') || ascii_is_digit(c);
}

bool token_is(Token token, const char *text)
{
    return token.size && token.size == strlen(text) && strncmp(token.text, text, token.size) == 0;
}

uint64_t token_hash(Token token)
{
    return hash_bytes(0, token.text, token.size);
}

static const char *skip_blank(const char *c)
{
    for (;;) {
        c += strspn(c, " \t\r\n");
        const char *close = strncmp(c, "/*", 2) == 0 ? strstr(c + 2, "*/") : NULL;
        if (close) {
            c = close + 2;
        } else if (strncmp(c, "//", 2) == 0) {
            c += strcspn(c, "\r\n");
        } else {
            return c;
        }
    }
}

Token token_first(const char *text)
{
    Token token = {.text = skip_blank(text)};
    while (token_is_word((Token){.text = token.text + token.size})) {
        token.size++;
    }
    if (!token.size && *token.text) {
        token.size = 1;
    }
    return token;
}

Token token_next(Token token)
{
    return token_first(token.text + token.size);
}
