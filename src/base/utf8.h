/* Takes UTF-8 apart into characters. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ASCII_LAST = 0x7f };

/* Whether a byte goes on with a character, and does not start one: it is 10xxxxxx. */
static inline bool utf8_is_continuation(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/* Returns the length of the character at `bytes`, of which there is at least one. If it is not
 * valid UTF-8, returns 0 and leaves `code_point` alone. */
size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point);

size_t utf8_mark_size(const char *bytes, size_t size); /* 3 at a byte-order mark, else 0. */
/* Whether a text starts as UTF-16 does: with its mark, or with a NUL in every other byte. */
bool utf8_is_really_utf16(const char *bytes, size_t size);
#define NOT_UTF8_MESSAGE "this is not UTF-8 text; save the file as UTF-8"
int utf8_columns(uint32_t code_point); /* How many terminal cells it fills. */

#endif
