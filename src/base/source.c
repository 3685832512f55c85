#include "base/source.h"

#include "base/file.h"

enum { BLOCK_SIZE = 512 };

static uint32_t count_endings(const char *text, uint32_t from, uint32_t to)
{
    uint32_t count = 0;
    for (size_t i = from; i < to; i++) {
        count += (uint32_t)((text[i] == '\n') | ((text[i] == '\r') & (text[i + 1] != '\n')));
    }
    return count;
}

Source *source_create(Arena *arena, const char *name, const char *text, size_t size)
{
    uint32_t *lines = ARENA_NEW(arena, uint32_t, size / BLOCK_SIZE + 1);
    lines[0] = 1;
    for (uint32_t i = 1; i <= size / BLOCK_SIZE; i++) {
        lines[i] = lines[i - 1] + count_endings(text, (i - 1) * BLOCK_SIZE, i * BLOCK_SIZE);
    }
    Source *source = ARENA_NEW(arena, Source, 1);
    *source = (Source){.name = arena_copy_string(arena, name),
                       .folder = path_folder(arena, name),
                       .text = text,
                       .size = (uint32_t)size,
                       .block_lines = lines};
    return source;
}

uint32_t source_line(const Source *source, uint32_t offset)
{
    const uint32_t block = offset / BLOCK_SIZE;
    return source->block_lines[block] + count_endings(source->text, block * BLOCK_SIZE, offset);
}

uint32_t source_column(const Source *source, uint32_t offset)
{
    uint32_t column = 1;
    for (uint32_t i = source_line_start(source, offset); i < offset; i++) {
        column += (source->text[i] & 0xc0) != 0x80;
    }
    return column;
}

uint32_t source_line_start(const Source *source, uint32_t offset)
{
    const size_t first = utf8_mark_size(source->text, source->size);
    while (offset > first && source->text[offset - 1] != '\n' && source->text[offset - 1] != '\r') {
        offset--;
    }
    return offset;
}

uint32_t source_line_end(const Source *source, uint32_t offset)
{
    while (offset < source->size && source->text[offset] != '\n' && source->text[offset] != '\r') {
        offset++;
    }
    return offset;
}

uint32_t source_next_line(const Source *source, uint32_t offset)
{
    offset = source_line_end(source, offset);
    offset += source->text[offset] == '\r';
    return offset + (source->text[offset] == '\n');
}
