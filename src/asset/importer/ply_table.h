/* Reads a PLY file as what it is: tables of numbers, which its header describes. */
#ifndef ASSET_IMPORTER_PLY_TABLE_H
#define ASSET_IMPORTER_PLY_TABLE_H

#include "base/text.h"

typedef struct PlyType {
    uint32_t size; /* In bytes; 0 for none. */
    bool is_signed, is_float;
} PlyType;

enum { PLY_NAME_BYTES = 32 };

typedef struct PlyColumn {
    char name[PLY_NAME_BYTES];
    PlyType type;
    PlyType count_type; /* For a list, which has its length before its items. */
    struct PlyColumn *next;
} PlyColumn;

typedef struct PlyTable {
    char name[PLY_NAME_BYTES];
    uint64_t row_count;
    PlyColumn *first_column, *last_column;
    struct PlyTable *next;
} PlyTable;

typedef struct PlyReader {
    PlyTable *first_table;
    uint32_t texture_count;
    bool is_text, is_big_endian;
    const char *at, *end; /* What is left of the body. */
    bool has_failed;      /* It sticks, and later numbers are 0. */
} PlyReader;

PlyReader ply_open(Arena *arena, const Text *file);
const PlyTable *ply_find_table(const PlyReader *reader, const char *name); /* Or null. */
const PlyColumn *ply_find_column(const PlyTable *table, const char *name); /* Accepts null. */

void ply_skip_to(PlyReader *reader, const PlyTable *wanted); /* From the start of the body. */
double ply_read_number(PlyReader *reader, PlyType type);
uint32_t ply_read_length(PlyReader *reader, const PlyColumn *column); /* 1 if it is no list. */

#endif
