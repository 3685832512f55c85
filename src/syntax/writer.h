/* Writes JSON into a Text, and sees to the commas, the escapes and the line breaks.
 *
 *     JsonWriter json = {.out = &text};
 *     json_begin_object(&json, NULL, JSON_INLINE);
 *     json_write_string(&json, "name", "sun");
 *     json_write_numbers(&json, "color", color, 3);
 *     json_end_object(&json);
 *     json_finish(&json);
 *
 * Every value takes a `key`, which is its name in an object, and null in a list or at the top.
 * The writer only appends, so a long output may be printed and emptied between any two calls. */
#ifndef SYNTAX_WRITER_H
#define SYNTAX_WRITER_H

#include "base/text.h"

/* Where an object or a list breaks its lines. Each one that does indents by two more spaces. */
typedef enum JsonLayout {
    JSON_INLINE,  /* Nowhere: [1, 2] */
    JSON_LINES,   /* Before each item, and before the closing bracket even if there is no item. */
    JSON_HANGING, /* Before each item. The closing bracket follows the last one. */
} JsonLayout;

/* The code that writes decides the depth, never a user's file. */
enum { JSON_WRITER_MAX_DEPTH = 20 };

/* An object or a list that is not closed yet. */
typedef struct JsonLevel {
    JsonLayout layout;
    uint32_t indent; /* The spaces before an item that starts a line. */
    bool is_object;
    bool has_items;
} JsonLevel;

/* Set `out`, which is borrowed, and leave the rest zero. There is nothing to release. */
typedef struct JsonWriter {
    Text *out;
    JsonLevel levels[JSON_WRITER_MAX_DEPTH];
    uint32_t depth;
    bool keeps_line;
} JsonWriter;

void json_begin_object(JsonWriter *json, const char *key, JsonLayout layout);
void json_end_object(JsonWriter *json);
void json_begin_list(JsonWriter *json, const char *key, JsonLayout layout);
void json_end_list(JsonWriter *json);
/* Ends the last line. Everything that was begun must have been ended. */
void json_finish(JsonWriter *json);

void json_write_null(JsonWriter *json, const char *key);
void json_write_bool(JsonWriter *json, const char *key, bool value);
void json_write_integer(JsonWriter *json, const char *key, int64_t value);
/* A null `value` is written as null. */
void json_write_string(JsonWriter *json, const char *key, const char *value);

/* Infinity and NaN are written as null by these three. A number has the fewest digits that read
 * back as the same float; a fixed one has `decimals` digits after the point. */
void json_write_number(JsonWriter *json, const char *key, float value);
void json_write_numbers(JsonWriter *json, const char *key, const float *values, size_t count);
void json_write_fixed(JsonWriter *json, const char *key, double value, int decimals);

/* `text` is JSON already, and is written as it is. */
void json_write_raw(JsonWriter *json, const char *key, const char *text);

/* Exceptions to the layout of the innermost object or list. */
void json_keep_line(JsonWriter *json); /* The next item does not start a line. */
void json_set_indent(JsonWriter *json, uint32_t spaces);

#endif
