/* Expands #include, and remembers where each line came from. The result is what gets hashed and
 * compiled, so a cache key covers includes and holds no path. */
#ifndef SHADER_FLATTEN_H
#define SHADER_FLATTEN_H

#include "base/diagnostics.h"
#include "base/file.h"

typedef struct FlatLine {
    const Source *source;
    uint32_t offset; /* Of the line in its source. */
    size_t end;      /* Of the line in the flat text. */
} FlatLine;

/* Set `folder` and `watch`, and zero the rest. */
typedef struct Flat {
    const char *folder; /* Searched for includes after the including file's own. */
    Watch *watch;
    Arena arena;
    Text text;
    ARRAY(FlatLine) lines;
    size_t user_lines; /* How many of them end with a user's file. */
    Map once;          /* Files that said #pragma once. */
} Flat;

bool flat_add_file(Flat *flat, const char *path, Error *error);
void flat_add_directives(Flat *flat, const char *lines); /* They count as the line before them. */
const FlatLine *flat_line_at(const Flat *flat, size_t offset);
void flat_release(Flat *flat);

#endif
