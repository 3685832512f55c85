#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void text_add_bytes(Text *text, const void *bytes, size_t size)
{
    text->data = array_grow(text->data, text->size + size + 1, &text->capacity, 1);
    if (size) {
        memcpy(text->data + text->size, bytes, size);
    }
    text_truncate(text, text->size + size);
}

void text_add(Text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_format_list(Text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int size = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (size >= 0) {
        text->data = array_grow(text->data, text->size + (size_t)size + 1, &text->capacity, 1);
        vsnprintf(text->data + text->size, (size_t)size + 1, format, arguments);
        text->size += (size_t)size;
    }
}

void text_format(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, format, arguments);
    va_end(arguments);
}

const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

void text_truncate(Text *text, size_t size)
{
    if (text->data) {
        text->size = size;
        text->data[size] = '\0';
    }
}

void text_release(Text *text)
{
    free(text->data);
    *text = (Text){0};
}

char *arena_take_text(Arena *arena, Text *text)
{
    char *copy = arena_copy(arena, text->data, text->size);
    text_release(text);
    return copy;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&text, format, arguments);
    va_end(arguments);
    return arena_take_text(arena, &text);
}

NumberText number_text(float value)
{
    if (!isfinite(value) || value == 0) {
        return value == 0 ? (NumberText){"0"} : (NumberText){"null"};
    }
    char local[32];
    int digits = 0;
    do {
        snprintf(local, sizeof local, "%.*e", digits, (double)value);
    } while ((float)strtod(local, NULL) != value && ++digits < 9);
    const int exponent = (int)strtol(strchr(local, 'e') + 1, NULL, 10);
    if (exponent >= -7 && exponent < 12) {
        snprintf(local, sizeof local, "%.*f", MAX(digits - exponent, 0), strtod(local, NULL));
    }
    /* Whatever is not a digit, a sign or the exponent's letter is the locale's decimal point. */
    NumberText number = {""};
    size_t size = 0;
    for (const char *c = local; *c; c++) {
        if (strchr("0123456789+-e", *c)) {
            number.digits[size++] = *c;
        } else if (!strchr(number.digits, '.')) {
            number.digits[size++] = '.';
        }
    }
    return number;
}

void text_add_numbers(Text *text, const float *values, size_t count)
{
    text_add(text, "[");
    for (size_t i = 0; i < count; i++) {
        text_format(text, "%s%s", i ? ", " : "", number_text(values[i]).digits);
    }
    text_add(text, "]");
}

/* C0, C1, and the marks that reorder a terminal's line. */
static bool is_control(uint32_t c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x202a && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069) || c == 0xfffe || c == 0xffff;
}

void text_add_json(Text *text, const char *string)
{
    if (!string) {
        text_add(text, "null");
        return;
    }
    text_add(text, "\"");
    for (size_t left = strlen(string); left;) {
        uint32_t c = 0xfffd;
        const size_t size = utf8_decode(string, left, &c);
        if (!size || is_control(c)) {
            text_format(text, "\\u%04x", c);
        } else {
            text_add(text, c == '"' || c == '\\' ? "\\" : "");
            text_add_bytes(text, string, size);
        }
        string += MAX(size, 1);
        left -= MAX(size, 1);
    }
    text_add(text, "\"");
}

void text_add_printable(Text *text, const char *bytes, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t c = 0;
        const size_t length = utf8_decode(bytes + at, size - at, &c);
        if (!length) {
            text_format(text, "\\x%02x", (unsigned char)bytes[at]);
        } else if (is_control(c) && c != '\t') {
            text_format(text, "\\u%04x", c);
        } else {
            text_add_bytes(text, bytes + at, length);
        }
        at += MAX(length, 1);
    }
}

void text_add_markup(Text *text, const char *string)
{
    while (*string) {
        const size_t plain = strcspn(string, "<>&\"'\n");
        text_add_printable(text, string, plain);
        string += plain;
        if (*string) {
            text_format(text, "&#%d;", *string++);
        }
    }
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)bytes[0];
    const size_t length = lead < 0x80 ? 1 : lead < 0xc0 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    if (!length || length > size || lead > 0xf4) {
        return 0;
    }
    uint32_t c = length == 1 ? lead : lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80) {
            return 0;
        }
        c = c << 6 | (bytes[i] & 0x3f);
    }
    if (c < smallest[length] || c > 0x10ffff || (c >= 0xd800 && c < 0xe000)) {
        return 0;
    }
    *code_point = c;
    return length;
}

size_t utf8_mark_size(const char *bytes, size_t size)
{
    return size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* wcwidth would need a UTF-8 locale, which a library may not set, and Windows lacks it. */
int utf8_columns(uint32_t code_point)
{
    static const struct {
        uint32_t first, last;
        int columns;
    } ranges[] = {{0x300, 0x36f, 0},   {0x1100, 0x115f, 2},   {0x1160, 0x11ff, 0},
                  {0x200b, 0x200f, 0}, {0x2e80, 0xa4cf, 2},   {0xac00, 0xd7a3, 2},
                  {0xf900, 0xfaff, 2}, {0xfe00, 0xfe0f, 0},   {0xfe30, 0xfe6f, 2},
                  {0xff00, 0xff60, 2}, {0x1f300, 0x1faff, 2}, {0x20000, 0x3fffd, 2}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (code_point >= ranges[i].first && code_point <= ranges[i].last) {
            return ranges[i].columns;
        }
    }
    return 1;
}

bool string_ends_with(const char *string, const char *suffix)
{
    const size_t size = strlen(string), wanted = strlen(suffix);
    for (size_t i = 1; i <= wanted; i++) {
        if (i > size || ascii_lower(string[size - i]) != ascii_lower(suffix[wanted - i])) {
            return false;
        }
    }
    return true;
}
