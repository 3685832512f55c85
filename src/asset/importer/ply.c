#include "asset/importer/ply.h"

#include <stdlib.h>
#include <string.h>

/* The least that the body must hold. They are doubles, which no count can overflow. */
typedef struct BodySize {
    double rows;  /* As text. */
    double bytes; /* In binary. */
} BodySize;

/* What follows the prefix; null if the text does not start with it. */
static const char *after(const char *text, const char *prefix)
{
    return string_starts_with(text, prefix) ? text + strlen(prefix) : NULL;
}

static const char *next_line(const char *text)
{
    const char *ending = strchr(text, '\n');
    return ending ? ending + 1 : NULL;
}

/* A list, which is a face's, has a count and three indices. */
static double least_bytes_of(const char *type)
{
    return string_starts_with(type, "float") || string_starts_with(type, "list") ? 4 : 1;
}

/* A line "element vertex 8" is followed by one such as "property float x" for each column. */
static BodySize read_header(const char *header, const char *end)
{
    BodySize size = {0};
    double rows_of_element = 0;
    for (const char *line = header; line && line < end; line = next_line(line)) {
        const char *name = after(line, "element ");
        const char *count = name ? strchr(name, ' ') : NULL;
        const char *type = after(line, "property ");
        if (count) {
            rows_of_element = (double)strtoull(count, NULL, 10);
            size.rows += rows_of_element;
        } else if (type) {
            size.bytes += rows_of_element * least_bytes_of(type);
        }
    }
    return size;
}

static double count_lines_after(const char *text)
{
    double count = 0;
    for (const char *line = next_line(text); line && *line; line = next_line(line)) {
        count++;
    }
    return count;
}

bool ply_is_whole(const Text *file)
{
    const char *header_end = strstr(file->data, "end_header");
    if (!header_end) {
        return false;
    }
    const BodySize needed = read_header(file->data, header_end);
    if (strstr(file->data, "format ascii")) {
        return count_lines_after(header_end) >= needed.rows;
    }
    return (double)(file->data + file->size - header_end) >= needed.bytes;
}
