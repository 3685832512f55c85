#include "format/fields.h"

#include "syntax/suggest.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST 1e15F /* Products of a few such numbers still fit in a float. */

uint32_t field_count(const Field *field)
{
    return field->count ? field->count : 3;
}

bool field_is_plain(const Field *field)
{
    return field->type <= FIELD_WORD;
}

const Field *table_find(const Table *table, const char *key)
{
    for (size_t i = 0; i < table->count; i++) {
        if (words_match(key, table->fields[i].key)) {
            return &table->fields[i];
        }
    }
    return NULL;
}

static bool mismatch(const Reader *reader, const Field *field, const Node *node)
{
    Text shape = {0};
    field_add_shape(&shape, field);
    node_expected(reader->diagnostics, node, shape.data);
    text_release(&shape);
    return false;
}

static bool number_in_range(const Field *field, const Node *node, double *out)
{
    const bool bounded = field->min != 0 || field->max != 0;
    const bool whole = field->type == FIELD_INT || field->type == FIELD_INTS;
    if (!node_number(node, out) || !(fabs(*out) <= LARGEST) ||
        (whole && (*out != floor(*out) || *out > UINT32_MAX))) {
        return false;
    }
    const double value = whole ? *out : (float)*out;
    return !bounded || (value >= field->min && value <= field->max);
}

static bool read_numbers(const Reader *reader, const Field *field, const Node *node, void *out)
{
    const bool single = field->type == FIELD_INT || field->type == FIELD_FLOAT;
    const bool list = node->type == NODE_LIST;
    const uint32_t count = single ? 1 : field_count(field);
    if (list ? single || node->count != count
             : field->type == FIELD_VECTOR || field->type == FIELD_INTS) {
        return mismatch(reader, field, node);
    }
    const Node *item = list ? node->first : node;
    for (uint32_t i = 0; i < count; i++, item = list ? item->next : item) {
        double value = 0;
        if (!number_in_range(field, item, &value)) {
            return mismatch(reader, field, item);
        }
        if (field->type == FIELD_INT || field->type == FIELD_INTS) {
            ((uint32_t *)out)[i] = (uint32_t)value;
        } else {
            ((float *)out)[i] = field->type == FIELD_SPIN && !list && i != 1 ? 0 : (float)value;
        }
    }
    return true;
}

bool color_from_hex(const char *text, Color *out)
{
    const size_t size = text[0] == '#' ? strlen(++text) : 0;
    if ((size != 3 && size != 4 && size != 6 && size != 8) ||
        strspn(text, "0123456789abcdefABCDEF") != size) {
        return false;
    }
    const size_t width = size > 4 ? 2 : 1;
    *out = (Color){.value = {0, 0, 0, 1}, .hex = 1};
    for (size_t i = 0; i < size / width; i++) {
        const char digits[] = {text[i * width], text[i * width + width - 1], 0};
        out->value[i] = (float)strtol(digits, NULL, 16) / 255;
    }
    return true;
}

static bool read_color(const Reader *reader, const Field *field, const Node *node, Color *out)
{
    if (node->type == NODE_STRING && color_from_hex(node->string, out)) {
        return true;
    }
    const bool list = node->type == NODE_LIST;
    if (list && node->count != 3 && node->count != 4) {
        return mismatch(reader, field, node);
    }
    double values[4] = {0, 0, 0, 1}, largest = 0;
    const Node *item = list ? node->first : node;
    for (uint32_t i = 0; i < (list ? node->count : 3); i++, item = list ? item->next : item) {
        if (!node_number(item, &values[i]) || values[i] < 0) {
            return mismatch(reader, field, item);
        }
        largest = MAX(largest, values[i]);
    }
    if (largest > 1) {
        if (largest > 255 || largest < 16) {
            return mismatch(reader, field, node);
        }
        node_error(
            reader->diagnostics, node,
            "a colour's numbers run from 0 to 1; for these 8-bit values, write \"#%02x%02x%02x\"",
            (unsigned)values[0], (unsigned)values[1], (unsigned)values[2]);
        return false;
    }
    *out =
        (Color){.value = {(float)values[0], (float)values[1], (float)values[2], (float)values[3]}};
    return true;
}

static bool read_word(const Reader *reader, const Field *field, const Node *node, uint32_t *out)
{
    if (node->type != NODE_STRING) {
        return mismatch(reader, field, node);
    }
    if (words_find(field->words, node->string, out)) {
        return true;
    }
    Suggestion near = {.wanted = node->string};
    for (uint32_t i = 0; field->words[i]; i++) {
        suggest_consider(&near, field->words[i]);
    }
    Text shape = {0};
    field_add_shape(&shape, field);
    node_error(reader->diagnostics, node, "expected %s, found \"%s\"%s", shape.data, node->string,
               suggest_hint(&near));
    text_release(&shape);
    return false;
}

static bool read_file(const Reader *reader, const Field *field, const Node *node, FileRef *out)
{
    if (node->type != NODE_STRING || !*node->string) {
        return mismatch(reader, field, node);
    }
    const char *path = path_join(reader->arena, node->source->folder, node->string);
    if (watch_add(reader->watch, path).kind != FILE_REGULAR) {
        const bool escaped = node->string[strcspn(node->string, "\b\f\n\r\t")];
        node_error(reader->diagnostics, node, "there is no file %s%s", path,
                   escaped ? "; in a path, write / or \\\\ for a backslash" : "");
        return false;
    }
    *out = (FileRef){path, node};
    return true;
}

static bool read_range(const Reader *reader, const Field *field, const Node *node, Range *out)
{
    if (node->type != NODE_LIST || node->count != 2) {
        return mismatch(reader, field, node);
    }
    Field element = *field;
    element.type = field->element;
    out->per_axis = element.type != FIELD_COLOR &&
                    (node->first->type == NODE_LIST || node->last->type == NODE_LIST);
    return field_read(reader, &element, node->first, &out->low) &&
           field_read(reader, &element, node->last, &out->high);
}

bool field_read(const Reader *reader, const Field *field, const Node *node, void *out)
{
    const FieldType type = field->type;
    if (type == FIELD_BOOL && node->type == NODE_BOOL) {
        *(bool *)out = node->truth;
    } else if (type >= FIELD_INT && type <= FIELD_SPIN) {
        return read_numbers(reader, field, node, out);
    } else if (type == FIELD_COLOR) {
        return read_color(reader, field, node, out);
    } else if (type == FIELD_WORD) {
        return read_word(reader, field, node, out);
    } else if (type == FIELD_NAME && node->type == NODE_STRING && *node->string) {
        *(const char **)out = node->string;
    } else if (type == FIELD_FILE) {
        return read_file(reader, field, node, out);
    } else if (type == FIELD_RANGE) {
        return read_range(reader, field, node, out);
    } else if (type == FIELD_SWITCH && node->type == NODE_BOOL) {
        memcpy(out, field->table->defaults, field->table->size);
        ((Record *)out)->node = node->truth ? node : NULL;
    } else if ((type == FIELD_OBJECT || type == FIELD_SWITCH) && node->type == NODE_OBJECT) {
        return fields_read(reader, field->table, node, out);
    } else if (type == FIELD_CUSTOM || (type == FIELD_LIST && node->type == NODE_LIST) ||
               (type == FIELD_MAP && node->type == NODE_OBJECT)) {
        *(const Node **)out = node;
    } else {
        return mismatch(reader, field, node);
    }
    return true;
}

static bool is_habit(const Field *field, const char *key)
{
    char habit[32];
    for (const char *c = field->habits; c && *c; c += strlen(habit) + 1) {
        snprintf(habit, sizeof habit, "%.*s", (int)strcspn(c, " "), c);
        if (words_match(habit, key)) {
            return true;
        }
    }
    return false;
}

static void report_unknown(const Reader *reader, const Table *table, const Node *member)
{
    Suggestion near = {.wanted = member->key};
    Text keys = {0};
    for (size_t i = 0; i < table->count; i++) {
        suggest_consider(&near, table->fields[i].key);
        if (is_habit(&table->fields[i], member->key)) {
            near = (Suggestion){.wanted = member->key, .best = table->fields[i].key};
        }
        text_format(&keys, "%s%s", i ? ", " : "; the keys here are ", table->fields[i].key);
    }
    node_key_error(reader->diagnostics, member, "unknown key \"%s\"%s", member->key,
                   near.best ? suggest_hint(&near) : keys.data);
    text_release(&keys);
}

static bool is_ignored(const Node *member)
{
    const char *key = member->key;
    return words_match(key, "$schema") || (ascii_lower(key[0]) == 'x' && key[1] == '-') ||
           (member->type == NODE_BOOL && !member->truth && words_match(key, "remove"));
}

bool fields_read(const Reader *reader, const Table *table, const Node *node, void *record)
{
    memcpy(record, table->defaults, table->size);
    if (!node) {
        return true;
    }
    if (node->type != NODE_OBJECT) {
        return mismatch(reader, &(Field){.type = FIELD_OBJECT, .table = table}, node);
    }
    Record *header = record;
    header->node = node;
    uint64_t seen = 0;
    bool ok = true;
    for (const Node *member = node->first; member; member = member->next) {
        const Field *field = table_find(table, member->key);
        const size_t index = field ? (size_t)(field - table->fields) : table->count;
        const uint64_t bit = (uint64_t)1 << index;
        if (index == table->count) {
            if (!is_ignored(member)) {
                report_unknown(reader, table, member);
                ok = false;
            }
        } else if (seen & bit) {
            node_key_error(reader->diagnostics, member, "the key \"%s\" is repeated",
                           table->fields[index].key);
            ok = false;
        } else if (field_read(reader, &table->fields[index], member,
                              (char *)record + table->fields[index].offset)) {
            header->given |= bit;
        } else {
            ok = false;
        }
        seen |= bit;
    }
    for (size_t i = 0; i < table->count; i++) {
        if (table->fields[i].required && !(seen >> i & 1)) {
            Text shape = {0};
            field_add_shape(&shape, &table->fields[i]);
            node_error(reader->diagnostics, node, "\"%s\" is required: %s", table->fields[i].key,
                       shape.data);
            text_release(&shape);
            ok = false;
        }
    }
    return ok;
}

void fields_check_variant(const Reader *reader, const Table *table, const void *record,
                          uint32_t variant, const char *name, Severity severity)
{
    const Record *header = record;
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if ((header->given >> i & 1) && field->only && !(field->only >> variant & 1)) {
            (severity == DIAGNOSTIC_ERROR ? node_key_error : node_warning)(
                reader->diagnostics, node_member(header->node, field->key),
                "\"%s\" does not apply to a %s %s", field->key, name, table->name);
        }
    }
}

static void copy_fields(const Table *table, void *to, const void *from, uint64_t wanted)
{
    for (size_t i = 0; i < table->count; i++) {
        if (wanted >> i & 1) {
            memcpy((char *)to + table->fields[i].offset,
                   (const char *)from + table->fields[i].offset, table->fields[i].size);
        }
    }
    ((Record *)to)->given |= ((const Record *)from)->given;
}

void fields_overlay(const Table *table, void *record, const void *over)
{
    copy_fields(table, record, over, ((const Record *)over)->given);
}

void fields_inherit(const Table *table, void *record, const void *base)
{
    copy_fields(table, record, base, ~((Record *)record)->given);
}

uint64_t fields_hash(uint64_t seed, const Table *table, const void *record)
{
    seed = HASH_VALUE(seed, ((const Record *)record)->given);
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        const void *value = (const char *)record + field->offset;
        if (field->type == FIELD_NAME || field->type == FIELD_FILE) {
            seed = hash_string(seed, *(const char *const *)value);
        } else if (field->type == FIELD_OBJECT || field->type == FIELD_SWITCH) {
            seed = fields_hash(seed, field->table, value);
        } else {
            seed = hash_bytes(seed, value, field->size);
        }
    }
    return seed;
}

uint64_t field_bit(const Table *table, size_t offset)
{
    size_t index = 0;
    while (index < table->count && table->fields[index].offset != offset) {
        index++;
    }
    return (uint64_t)1 << index;
}

Vec3 color_linear(Color color, bool raw)
{
    const float *c = color.value;
    return color.hex && !raw ? VEC3(srgb_decode(c[0]), srgb_decode(c[1]), srgb_decode(c[2]))
                             : VEC3(c[0], c[1], c[2]);
}
