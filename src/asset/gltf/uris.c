/* Reads what a "uri" holds, or finds the file that it names. */
#include "asset/gltf/reader.h"

#include <stdlib.h>

enum { BITS_IN_DIGIT = 6, BITS_IN_BYTE = 8, NOT_A_DIGIT = UINT8_MAX };

static Bytes decode_percents(Arena *arena, const char *text)
{
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, strlen(text) + 1);
    size_t size = 0;
    for (const char *rest = text; *rest; size++) {
        const char digits[] = {rest[1], (char)(rest[1] ? rest[2] : '\0'), '\0'};
        if (rest[0] == '%' && strspn(digits, HEX_DIGITS) == 2) {
            bytes[size] = (uint8_t)strtol(digits, NULL, 16);
            rest += strlen("%20");
        } else {
            bytes[size] = (uint8_t)rest[0];
            rest++;
        }
    }
    return (Bytes){.data = bytes, .size = size};
}

/* It has no data if the text is not base 64. */
static Bytes decode_base64(Arena *arena, const char *text)
{
    static const char alphabet[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[UINT8_MAX + 1];
    memset(values, NOT_A_DIGIT, sizeof values);
    for (uint8_t i = 0; alphabet[i]; i++) {
        values[(uint8_t)alphabet[i]] = i;
    }
    uint8_t *bytes = ARENA_NEW(arena, uint8_t, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (; *text && *text != '='; text++) {
        const uint8_t value = values[(uint8_t)*text];
        if (value == NOT_A_DIGIT) {
            return (Bytes){0};
        }
        bits = bits << BITS_IN_DIGIT | value;
        bit_count += BITS_IN_DIGIT;
        if (bit_count >= BITS_IN_BYTE) {
            bit_count -= BITS_IN_BYTE;
            bytes[size] = (uint8_t)(bits >> bit_count);
            size++;
        }
    }
    return (Bytes){.data = bytes, .size = size};
}

Bytes gltf_data_uri(Gltf *gltf, const Node *uri)
{
    static const char base64[] = ";base64,";
    if (uri->type != NODE_STRING) {
        gltf_fail(gltf, uri, "expected a string");
        return (Bytes){0};
    }
    if (!string_starts_with(uri->string, "data:")) {
        return (Bytes){0};
    }
    const char *comma = strchr(uri->string, ',');
    Bytes bytes = {0};
    if (comma) {
        const char *data = comma + 1;
        const bool is_base64 = (size_t)(data - uri->string) >= strlen(base64) &&
                               string_starts_with(data - strlen(base64), base64);
        bytes = is_base64 ? decode_base64(&gltf->arena, data) : decode_percents(&gltf->arena, data);
    }
    if (!bytes.data) {
        gltf_fail(gltf, uri, "its data is not base 64");
    }
    return bytes;
}

/* Some exporters do not escape a name, so a % in it may be just that. */
const char *gltf_file_uri(Gltf *gltf, const Node *uri)
{
    const char *decoded = (const char *)decode_percents(&gltf->arena, uri->string).data;
    const char *path = finder_find(&gltf->finder, gltf->path, decoded);
    const char *literal = path_beside(&gltf->model->arena, gltf->path, uri->string);
    const bool only_literal_exists = system_file_info(path).kind == FILE_MISSING &&
                                     system_file_info(literal).kind != FILE_MISSING;
    return only_literal_exists ? literal : path;
}
