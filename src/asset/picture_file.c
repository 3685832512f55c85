/* Reads and writes a picture's files. A PNG is a signature and then chunks, each of which is the
 * length of its data, a type, the data and a checksum. The notes are chunks of text. */
#include "asset/picture.h"

#include "base/file.h"

#include <libdeflate.h>
#include <stb_image_write.h>
#include <string.h>

enum {
    SIGNATURE_SIZE = 8,
    LENGTH_SIZE = 4,
    TYPE_SIZE = 4,
    CHECKSUM_SIZE = 4,
    END_CHUNK_SIZE = LENGTH_SIZE + TYPE_SIZE + CHECKSUM_SIZE,
    PNG_FILTER_UP = 2,
};

/* Each is a chunk's type and all that comes before its text, the closing NUL included. iTXt holds
 * UTF-8; its four more NULs say that it is not compressed, and has no language. */
static const char adapter_head[] = "tEXtAdapter";
static const char entities_head[] = "iTXtEntities\0\0\0\0";

static uint32_t read_big_endian(const char *bytes)
{
    uint32_t value = 0;
    for (size_t i = 0; i < sizeof value; i++) {
        value = value << 8 | (uint8_t)bytes[i];
    }
    return value;
}

static void add_big_endian(Text *out, uint32_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        const uint8_t byte = (uint8_t)(value >> shift);
        text_add_bytes(out, &byte, 1);
    }
}

/* The file may be of another format, so no length in it is trusted. */
static void read_entities(const Text *png, Text *out)
{
    uint64_t chunk = SIGNATURE_SIZE;
    while (chunk + LENGTH_SIZE < png->size) {
        const uint64_t body = chunk + LENGTH_SIZE; /* The type and the data. */
        const uint64_t size = TYPE_SIZE + (uint64_t)read_big_endian(png->data + chunk);
        const bool has_room_for_head = size >= sizeof entities_head && body + size <= png->size;
        if (has_room_for_head &&
            memcmp(png->data + body, entities_head, sizeof entities_head) == 0) {
            text_add_bytes(out, png->data + body + sizeof entities_head,
                           (size_t)size - sizeof entities_head);
        }
        chunk = body + size + CHECKSUM_SIZE;
    }
}

static bool decode_picture(const char *path, const Text *file, Picture *out, Error *error)
{
    const bool srgb = true;
    Image *image = image_decode(0, file->data, file->size, srgb, error);
    if (!image) {
        return FAIL(error, FAULT_INPUT, "%s %s", path, error->message);
    }
    if (image->format == IMAGE_HALF) {
        shared_release(image);
        return FAIL(error, FAULT_INPUT, "%s is not a PNG", path);
    }
    *out = (Picture){.width = image->width, .height = image->height, .pixels = image->mips[0]};
    image->mip_count = 0; /* The picture owns those pixels now. */
    shared_release(image);
    return true;
}

bool picture_read(const char *path, Picture *out, Text *entities, Error *error)
{
    Text file = {0};
    const bool ok =
        file_read(path, MAX_IMAGE_MIB, &file, error) && decode_picture(path, &file, out, error);
    if (ok) {
        read_entities(&file, entities);
    }
    text_release(&file);
    return ok;
}

static void append_to_text(void *text, void *bytes, int size)
{
    text_add_bytes(text, bytes, (size_t)size);
}

static void add_chunk(Text *out, const char *head, size_t head_size, const char *text)
{
    const size_t size = head_size + strlen(text); /* Of the type and the data. */
    add_big_endian(out, (uint32_t)size - TYPE_SIZE);
    const size_t body = out->size;
    text_add_bytes(out, head, head_size);
    text_add(out, text);
    add_big_endian(out, libdeflate_crc32(0, out->data + body, size));
}

/* They go before the chunk that ends the file. */
static void add_notes(Text *png, const PictureNotes *notes)
{
    char end[END_CHUNK_SIZE];
    memcpy(end, png->data + png->size - sizeof end, sizeof end);
    text_truncate(png, png->size - sizeof end);
    add_chunk(png, adapter_head, sizeof adapter_head, notes->adapter);
    add_chunk(png, entities_head, sizeof entities_head, notes->entities);
    text_add_bytes(png, end, sizeof end);
}

void picture_encode_png(const Picture *picture, const PictureNotes *notes, Text *out)
{
    stbi_write_force_png_filter = PNG_FILTER_UP; /* Trying all five costs more than drawing. */
    const int row_size = (int)picture->width * IMAGE_CHANNELS;
    if (!stbi_write_png_to_func(append_to_text, out, (int)picture->width, (int)picture->height,
                                IMAGE_CHANNELS, picture->pixels, row_size)) {
        memory_exhausted();
    }
    if (notes) {
        add_notes(out, notes);
    }
}

/* It releases `file`. */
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
    stbi_write_hdr_to_func(append_to_text, &file, (int)image->width, (int)image->height,
                           IMAGE_CHANNELS, image->texels);
    return write_output(path, &file, error);
}
