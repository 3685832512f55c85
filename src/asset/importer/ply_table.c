#include "asset/importer/ply_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { BITS_IN_BYTE = 8, LINE_BYTES = 256 };

static PlyType type_named(const char *name)
{
    static const struct {
        const char *name, *newer_name;
        PlyType type;
    } types[] = {
        {"char", "int8", {.size = 1, .is_signed = true}},
        {"uchar", "uint8", {.size = 1}},
        {"short", "int16", {.size = 2, .is_signed = true}},
        {"ushort", "uint16", {.size = 2}},
        {"int", "int32", {.size = 4, .is_signed = true}},
        {"uint", "uint32", {.size = 4}},
        {"float", "float32", {.size = 4, .is_float = true}},
        {"double", "float64", {.size = 8, .is_float = true}},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0 || strcmp(name, types[i].newer_name) == 0) {
            return types[i].type;
        }
    }
    return (PlyType){0};
}

/* The widths in the formats here leave room in PLY_NAME_BYTES. */
static void read_column(Arena *arena, PlyTable *table, const char *line)
{
    PlyColumn column = {0};
    char type[PLY_NAME_BYTES] = "";
    char count_type[PLY_NAME_BYTES] = "";
    if (sscanf(line, " property list %31s %31s %31s", count_type, type, column.name) != 3 &&
        sscanf(line, " property %31s %31s", type, column.name) != 2) {
        return;
    }
    column.type = type_named(type);
    column.count_type = type_named(count_type);
    PlyColumn *kept = ARENA_NEW(arena, PlyColumn, 1);
    *kept = column;
    if (table->last_column) {
        table->last_column->next = kept;
    } else {
        table->first_column = kept;
    }
    table->last_column = kept;
}

PlyReader ply_open(Arena *arena, const Text *file)
{
    PlyReader reader = {.at = text_string(file), .end = text_string(file) + file->size};
    PlyTable **link = &reader.first_table;
    PlyTable *table = NULL;
    char line[LINE_BYTES] = "";
    while (*reader.at && !strstr(line, "end_header")) {
        const size_t size = strcspn(reader.at, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)MIN(size, sizeof line - 1), reader.at);
        reader.at += size;
        reader.at += *reader.at == '\r' ? 1 : 0;
        reader.at += *reader.at == '\n' ? 1 : 0;

        PlyTable next = {0};
        unsigned long long rows = 0;
        if (sscanf(line, " element %31s %llu", next.name, &rows) == 2) {
            table = ARENA_NEW(arena, PlyTable, 1);
            *table = next;
            table->row_count = rows;
            *link = table;
            link = &table->next;
        } else if (table) {
            read_column(arena, table, line);
        }
        reader.is_text |= string_starts_with(line, "format ascii");
        reader.is_big_endian |= string_starts_with(line, "format binary_big");
        reader.texture_count += string_starts_with(line, "comment TextureFile") ? 1 : 0;
    }
    reader.has_failed = !strstr(line, "end_header");
    return reader;
}

const PlyTable *ply_find_table(const PlyReader *reader, const char *name)
{
    const PlyTable *table = reader->first_table;
    while (table && strcmp(table->name, name) != 0) {
        table = table->next;
    }
    return table;
}

const PlyColumn *ply_find_column(const PlyTable *table, const char *name)
{
    const PlyColumn *column = table ? table->first_column : NULL;
    while (column && strcmp(column->name, name) != 0) {
        column = column->next;
    }
    return column;
}

static double read_binary(PlyReader *reader, PlyType type)
{
    uint64_t bits = 0;
    for (uint32_t i = 0; i < type.size; i++) {
        const uint32_t place = reader->is_big_endian ? i : type.size - 1 - i;
        bits = bits << BITS_IN_BYTE | (uint8_t)reader->at[place];
    }
    reader->at += type.size;
    if (type.is_float && type.size == sizeof(double)) {
        double value = 0;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    if (type.is_float) {
        const uint32_t low = (uint32_t)bits;
        float value = 0;
        memcpy(&value, &low, sizeof value);
        return value;
    }
    const double range = ldexp(1, (int)type.size * BITS_IN_BYTE);
    return type.is_signed && (double)bits >= range / 2 ? (double)bits - range : (double)bits;
}

double ply_read_number(PlyReader *reader, PlyType type)
{
    if (reader->is_text && !reader->has_failed) {
        char *end = NULL;
        const double value = strtod(reader->at, &end);
        reader->has_failed = end == reader->at;
        reader->at = end;
        return value;
    }
    reader->has_failed |= type.size == 0 || type.size > reader->end - reader->at;
    return reader->has_failed ? 0 : read_binary(reader, type);
}

uint32_t ply_read_length(PlyReader *reader, const PlyColumn *column)
{
    if (column->count_type.size == 0) {
        return 1;
    }
    const double length = ply_read_number(reader, column->count_type);
    const bool fits = length >= 0 && length <= (double)(reader->end - reader->at);
    reader->has_failed |= !fits;
    return fits ? (uint32_t)length : 0;
}

static void skip_row(PlyReader *reader, const PlyTable *table)
{
    for (const PlyColumn *column = table->first_column; column; column = column->next) {
        for (uint32_t left = ply_read_length(reader, column); left > 0; left--) {
            ply_read_number(reader, column->type);
        }
    }
}

void ply_skip_to(PlyReader *reader, const PlyTable *wanted)
{
    for (const PlyTable *table = reader->first_table; table != wanted; table = table->next) {
        for (uint64_t row = 0; table->first_column && row < table->row_count && !reader->has_failed;
             row++) {
            skip_row(reader, table);
        }
    }
}
