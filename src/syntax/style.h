/* Learns how a file is laid out, and lays new JSON out in the same way. */
#ifndef SYNTAX_STYLE_H
#define SYNTAX_STYLE_H

#include "syntax/node.h"

enum { STYLE_COLUMNS = 120 }; /* A line that new text would take past this is broken. */

/* Where a file shows no habit, it gets that of the sample scenes. */
typedef struct Style {
    const char *line_ending;
    const char *step;          /* Of indentation. */
    const char *colon, *comma; /* Each with the space after it, if it has one. */
    const char *padding;       /* Inside the braces of an object that is on one line. */
    bool has_lines;            /* If not, the file is one line, and stays so. */
    bool has_trailing_commas;
    bool spreads_objects; /* One key to a line. */
    bool spreads_vectors; /* One number to a line. */
} Style;

const char *style_line_ending(Arena *arena, const Source *source); /* Its first. */

/* `root` is that of the file's own tree. */
Style style_of_file(Arena *arena, const Node *root);

/* The file's style, as the objects inside `container` have it. */
Style style_inside(Style file, const Node *container);

/* Whether it is an object or a list of objects alone, as "materials" and "lights" are. */
bool style_is_collection(const Node *node);

/* Where new JSON will stand. */
typedef struct Spot {
    const char *indent; /* Of its line. */
    size_t column;      /* How many characters come before it there. */
    bool is_in_root;
    bool is_override; /* It changes what an included file gives. */
} Spot;

/* Appends `json`, laid out. Its numbers and strings keep their spelling. */
void style_add_json(Text *out, const Style *style, Spot spot, const char *json);

/* Of the last line of `text`, whose first line starts at `first_column`. */
size_t style_end_column(const char *text, size_t first_column);

#endif
