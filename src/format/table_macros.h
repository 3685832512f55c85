/* Shorthand for writing field tables. Each table defines OWNER as its struct first. */
#ifndef FORMAT_TABLE_MACROS_H
#define FORMAT_TABLE_MACROS_H

#include "format/format.h"
#include "format/limits.h"

#include <float.h>

#define NAMED(name, member, kind)                                           \
    .key = (name), .type = FIELD_##kind, .offset = offsetof(OWNER, member), \
    .size = sizeof(((OWNER *)0)->member)
/* The key is the member's name, so the two cannot drift apart. */
#define FIELD(member, kind) NAMED(#member, member, kind)
#define TABLE(name, fields, defaults)                                     \
    {                                                                     \
        (name), (fields), COUNT_OF(fields), sizeof(defaults), &(defaults) \
    }

#define POSITIVE .min = FLT_MIN, .max = FLT_MAX
#define NOT_NEGATIVE .max = FLT_MAX
#define WORDS(...)                 \
    .words = (const char *const[]) \
    {                              \
        __VA_ARGS__, NULL          \
    }
#define GREY(level)                       \
    {                                     \
        {(level), (level), (level), 1}, 0 \
    }
#define HEX(r, g, b)                                     \
    {                                                    \
        {(r) / 255.0F, (g) / 255.0F, (b) / 255.0F, 1}, 1 \
    }
#define BIT(variant) (1U << (variant))

#define STRING_SCHEMA "{\"type\": \"string\"}"
#define LIST_SCHEMA "{\"type\": \"array\"}"

#endif
