#include "base/utf8.h"

#include "base/memory.h"

#include <string.h>

enum {
    LONGEST_SEQUENCE = 4,
    CONTINUATION_BITS = 6,
    CONTINUATION_MASK = (1 << CONTINUATION_BITS) - 1,
    FIRST_SURROGATE = 0xd800,
    LAST_SURROGATE = 0xdfff,
    LAST_CODE_POINT = 0x10ffff,
};

/* The sequences of each length, as RFC 3629 gives them. */
typedef struct Sequence {
    uint8_t first_lead, last_lead;
    uint8_t lead_mask; /* The bits of the first byte that belong to the code point. */
    uint32_t smallest; /* A smaller code point has a shorter sequence, and has to use it. */
} Sequence;

static const Sequence sequences[LONGEST_SEQUENCE + 1] = {
    [2] = {.first_lead = 0xc0, .last_lead = 0xdf, .lead_mask = 0x1f, .smallest = 0x80},
    [3] = {.first_lead = 0xe0, .last_lead = 0xef, .lead_mask = 0x0f, .smallest = 0x800},
    [4] = {.first_lead = 0xf0, .last_lead = 0xf4, .lead_mask = 0x07, .smallest = 0x10000},
};

/* Of the sequence that a byte beyond ASCII starts; 0 if it starts none. */
static size_t sequence_length(uint8_t lead)
{
    for (size_t length = 2; length <= LONGEST_SEQUENCE; length++) {
        if (lead >= sequences[length].first_lead && lead <= sequences[length].last_lead) {
            return length;
        }
    }
    return 0;
}

size_t utf8_decode(const char *bytes, size_t size, uint32_t *code_point)
{
    const uint8_t lead = (uint8_t)bytes[0];
    if (lead <= ASCII_LAST) {
        *code_point = lead;
        return 1;
    }
    const size_t length = sequence_length(lead);
    if (length == 0 || length > size) {
        return 0;
    }
    uint32_t decoded = lead & sequences[length].lead_mask;
    for (size_t i = 1; i < length; i++) {
        if (!utf8_is_continuation(bytes[i])) {
            return 0;
        }
        decoded = (decoded << CONTINUATION_BITS) | (bytes[i] & CONTINUATION_MASK);
    }
    const bool is_surrogate = decoded >= FIRST_SURROGATE && decoded <= LAST_SURROGATE;
    if (decoded < sequences[length].smallest || decoded > LAST_CODE_POINT || is_surrogate) {
        return 0;
    }
    *code_point = decoded;
    return length;
}

bool utf8_is_really_utf16(const char *bytes, size_t size)
{
    if (size < 2) {
        return false;
    }
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0) {
        return true;
    }
    return size >= 4 && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3] && !bytes[0] != !bytes[1];
}

size_t utf8_mark_size(const char *bytes, size_t size)
{
    static const char mark[] = "\xef\xbb\xbf";
    const size_t mark_size = strlen(mark);
    return size >= mark_size && memcmp(bytes, mark, mark_size) == 0 ? mark_size : 0;
}

/* wcwidth would need a UTF-8 locale, which a library may not set, and Windows lacks it. */
int utf8_columns(uint32_t code_point)
{
    static const struct {
        uint32_t first, last;
        int columns;
    } ranges[] = {
        {0x300, 0x36f, 0},     /* Combining accents. */
        {0x1100, 0x115f, 2},   /* Hangul's leading consonants, */
        {0x1160, 0x11ff, 0},   /* and the letters that join them. */
        {0x200b, 0x200f, 0},   /* Spaces and marks of no width. */
        {0x2e80, 0xa4cf, 2},   /* Chinese, Japanese and Yi. */
        {0xac00, 0xd7a3, 2},   /* Hangul syllables. */
        {0xf900, 0xfaff, 2},   /* Compatibility ideographs. */
        {0xfe00, 0xfe0f, 0},   /* Variation selectors. */
        {0xfe30, 0xfe6f, 2},   /* Compatibility and small forms. */
        {0xff00, 0xff60, 2},   /* Full-width forms. */
        {0x1f300, 0x1faff, 2}, /* Emoji. */
        {0x20000, 0x3fffd, 2}, /* Rarer ideographs. */
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        if (code_point >= ranges[i].first && code_point <= ranges[i].last) {
            return ranges[i].columns;
        }
    }
    return 1;
}
