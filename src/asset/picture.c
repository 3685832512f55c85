#include "asset/picture.h"

#include "base/file.h"

#include <libdeflate.h>
#include <stb_easy_font.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

Picture picture_create(uint32_t width, uint32_t height)
{
    return (Picture){width, height, memory_alloc((size_t)width * height, 4)};
}

uint8_t *picture_at(const Picture *picture, uint32_t x, uint32_t y)
{
    return picture->pixels + ((size_t)y * picture->width + x) * 4;
}

/* Each is a chunk's type and all that comes before its text, the closing NUL included. */
static const char adapter_head[] = "tEXtAdapter", entities_head[] = "iTXtEntities\0\0\0\0";

static void read_entities(const Text *png, Text *out)
{
    enum { SIGNATURE = 8, LENGTH = 4, TYPE = 4, CHECKSUM = 4 };
    for (uint64_t at = SIGNATURE, size = 0; at + LENGTH < png->size;
         at += LENGTH + size + CHECKSUM) {
        const uint8_t *b = (const uint8_t *)png->data + at;
        size = TYPE + ((uint64_t)b[0] << 24 | (uint64_t)b[1] << 16 | (uint64_t)b[2] << 8 | b[3]);
        if (size <= png->size - at - LENGTH && size >= sizeof entities_head &&
            memcmp(b + LENGTH, entities_head, sizeof entities_head) == 0) {
            text_add_bytes(out, b + LENGTH + sizeof entities_head,
                           (size_t)size - sizeof entities_head);
        }
    }
}

bool picture_read(const char *path, Picture *out, Text *entities, Error *error)
{
    Text file = {0};
    Image *image = NULL;
    if (file_read(path, MAX_IMAGE_MIB, &file, error) &&
        !(image = image_decode(0, file.data, file.size, true, error))) {
        error_fill(error, FAULT_INPUT, "%s %s", path, error->message);
    }
    const bool ok =
        image && (image->format != IMAGE_HALF || FAIL(error, FAULT_INPUT, "%s is not a PNG", path));
    if (ok) {
        *out = (Picture){image->width, image->height, image->mips[0]};
        image->mip_count = 0;
        read_entities(&file, entities);
    }
    shared_release(image);
    text_release(&file);
    return ok;
}

static void append(void *text, void *bytes, int size)
{
    text_add_bytes(text, bytes, (size_t)size);
}

static void add_big_endian(Text *out, uint32_t value)
{
    const uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                             (uint8_t)value};
    text_add_bytes(out, bytes, sizeof bytes);
}

static void add_chunk(Text *out, const char *head, size_t head_size, const char *text)
{
    const size_t size = head_size + strlen(text);
    add_big_endian(out, (uint32_t)size - 4);
    text_add_bytes(out, head, head_size);
    text_add(out, text);
    add_big_endian(out, libdeflate_crc32(0, out->data + out->size - size, size));
}

void picture_encode_png(const Picture *picture, const PictureNotes *notes, Text *out)
{
    enum { FILTER_UP = 2, END_CHUNK_SIZE = 12 };
    stbi_write_force_png_filter = FILTER_UP; /* Trying all five costs more than drawing. */
    if (!stbi_write_png_to_func(append, out, (int)picture->width, (int)picture->height, 4,
                                picture->pixels, 0)) {
        memory_exhausted();
    }
    if (notes) {
        char end[END_CHUNK_SIZE];
        memcpy(end, out->data + out->size - sizeof end, sizeof end);
        text_truncate(out, out->size - sizeof end);
        add_chunk(out, adapter_head, sizeof adapter_head, notes->adapter);
        add_chunk(out, entities_head, sizeof entities_head, notes->entities);
        text_add_bytes(out, end, sizeof end);
    }
}

static bool write_output(const char *path, Text *file, Error *error)
{
    const bool ok = system_write_file(path, file->data, file->size, WRITE_OUTPUT, error);
    text_release(file);
    return ok;
}

bool picture_write_png(const Picture *picture, const PictureNotes *notes, const char *path,
                       Error *error)
{
    Text file = {0};
    picture_encode_png(picture, notes, &file);
    return write_output(path, &file, error);
}

bool picture_write_hdr(const FloatImage *image, const char *path, Error *error)
{
    Text file = {0};
    stbi_write_hdr_to_func(append, &file, (int)image->width, (int)image->height, 4, image->texels);
    return write_output(path, &file, error);
}

void picture_draw_label(const Picture *picture, uint32_t x, uint32_t y, uint32_t width,
                        uint32_t scale, const char *label)
{
    char ascii[128] = "";
    for (size_t size = 0; *label && size + 1 < sizeof ascii; label++) {
        if ((*label & 0xc0) != 0x80) {
            ascii[size++] = (char)(*label >= ' ' && *label <= '~' ? *label : '?');
        }
    }
    typedef struct Quad {
        float corners[4][4];
    } Quad;
    enum { MAX_QUADS = 16 * sizeof ascii };
    Quad *quads = NEW(Quad, MAX_QUADS);
    const int count = stb_easy_font_print(0, 0, ascii, NULL, quads, MAX_QUADS * sizeof *quads);
    for (int i = 0; i < count; i++) {
        const float *low = quads[i].corners[0], *high = quads[i].corners[2];
        for (uint32_t row = (uint32_t)low[1] * scale;
             row < (uint32_t)high[1] * scale && y + row < picture->height; row++) {
            for (uint32_t column = (uint32_t)low[0] * scale;
                 column < MIN((uint32_t)high[0] * scale, width); column++) {
                memset(picture_at(picture, x + column, y + row), 0xff, 4);
            }
        }
    }
    free(quads);
}
