/* Shorthand for writing field tables. Private to this folder. A table is written like this:
 *
 *     #define OWNER Ring
 *     static const Ring ring_defaults = {.radius = 1};
 *     static const Field ring_fields[] = {
 *         {FIELD(radius, FLOAT), NOT_NEGATIVE, .help = "Distance from position."},
 *     };
 *     const Table ring_table = TABLE("ring", ring_fields, ring_defaults);
 *     #undef OWNER
 */
#ifndef FORMAT_TABLE_MACROS_H
#define FORMAT_TABLE_MACROS_H

#include "format/format.h"
#include "format/limits.h"

#include <assert.h>
#include <float.h>

/* Begins the row of a member of OWNER. `kind` is a FieldType without its prefix. The key is the
 * member's name, so the two cannot drift apart; NAMED is for a key that has to differ. */
#define FIELD(member, kind) NAMED(#member, member, kind)
#define KEYED(member, kind) FIELD(member, kind), .keyable = true /* A track may stand for it. */
#define NAMED(name, member, kind)                                           \
    .key = (name), .type = FIELD_##kind, .offset = offsetof(OWNER, member), \
    .size = sizeof(((OWNER *)0)->member)

/* clang-format off */

/* The initialiser of a Table, and then the check that a Record can hold all its fields. */
#define TABLE(title, rows, default_record) \
    {                                      \
        .name = (title),                   \
        .fields = (rows),                  \
        .count = COUNT_OF(rows),           \
        .size = sizeof(default_record),    \
        .defaults = &(default_record),     \
    };                                     \
    static_assert(COUNT_OF(rows) <= MAX_TABLE_FIELDS, "raise MAX_TABLE_FIELDS")

/* For a row. Each word has its enum value as its index, and they go in that order. */
#define WORDS(...) .words = (const char *const[]){__VA_ARGS__, NULL}
#define POSITIVE .min = FLT_MIN, .max = FLT_MAX
#define NOT_NEGATIVE .min = 0, .max = FLT_MAX
#define BIT(variant) (1U << (variant)) /* For `only`. */

/* For a Color in a table's defaults. */
#define GREY(level) {.value = {(level), (level), (level), 1}}
#define HEX(r, g, b) {.value = {(r) / 255.0F, (g) / 255.0F, (b) / 255.0F, 1}, .hex = true}

/* clang-format on */

#endif
