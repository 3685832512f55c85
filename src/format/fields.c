#include "format/fields.h"

#include <assert.h>
#include <float.h>
#include <string.h>

typedef struct TypeTraits {
    bool is_plain;
    bool holds_integers;
} TypeTraits;

static const TypeTraits type_traits[] = {
    [FIELD_BOOL] = {.is_plain = true},
    [FIELD_INT] = {.is_plain = true, .holds_integers = true},
    [FIELD_INTS] = {.is_plain = true, .holds_integers = true},
    [FIELD_FLOAT] = {.is_plain = true},
    [FIELD_VECTOR] = {.is_plain = true},
    [FIELD_SCALE] = {.is_plain = true},
    [FIELD_SPIN] = {.is_plain = true},
    [FIELD_COLOR] = {.is_plain = true},
    [FIELD_WORD] = {.is_plain = true},
    [FIELD_NAME] = {.is_plain = false},
    [FIELD_FILE] = {.is_plain = false},
    [FIELD_RANGE] = {.is_plain = false},
    [FIELD_OBJECT] = {.is_plain = false},
    [FIELD_SWITCH] = {.is_plain = false},
    [FIELD_LIST] = {.is_plain = false},
    [FIELD_MAP] = {.is_plain = false},
    [FIELD_CUSTOM] = {.is_plain = false},
};
static_assert(COUNT_OF(type_traits) == FIELD_TYPE_COUNT, "each type has a row");

const Field *table_find(const Table *table, const char *key)
{
    for (size_t i = 0; i < table->count; i++) {
        if (words_match(key, table->fields[i].key)) {
            return &table->fields[i];
        }
    }
    return NULL;
}

size_t table_index_at(const Table *table, size_t offset)
{
    size_t index = 0;
    while (index < table->count && table->fields[index].offset != offset) {
        index++;
    }
    assert(index < table->count);
    return index;
}

bool field_is_plain(const Field *field)
{
    return type_traits[field->type].is_plain;
}

bool field_holds_integers(const Field *field)
{
    return type_traits[field->type].holds_integers;
}

bool field_is_positive(const Field *field)
{
    return field->min == FLT_MIN;
}

bool field_has_bounds(const Field *field)
{
    return field->min != 0 || field->max != 0;
}

bool field_has_maximum(const Field *field)
{
    return field_has_bounds(field) && field->max < FLT_MAX;
}

bool field_suits_variants(const Field *field, uint32_t variant_bits)
{
    return field->only == 0 || (field->only & variant_bits) != 0;
}

uint32_t field_count(const Field *field)
{
    return field->count ? field->count : 3;
}

Field field_of_element(const Field *range)
{
    assert(range->type == FIELD_RANGE);
    Field element = *range;
    element.type = range->element;
    return element;
}

void fields_set_defaults(const Table *table, void *record)
{
    memcpy(record, table->defaults, table->size);
}

/* If `from` was given the field, then `to` has been too. */
static void copy_field(const Table *table, size_t index, Record *to, const Record *from)
{
    const Field *field = &table->fields[index];
    memcpy((char *)to + field->offset, (const char *)from + field->offset, field->size);
    if (field_set_has(&from->given, index)) {
        field_set_add(&to->given, index);
    }
}

void fields_overlay(const Table *table, void *record, const void *over)
{
    const Record *from = over;
    for (size_t i = 0; i < table->count; i++) {
        if (field_set_has(&from->given, i)) {
            copy_field(table, i, record, from);
        }
    }
}

void fields_inherit(const Table *table, void *record, const void *base)
{
    Record *to = record;
    for (size_t i = 0; i < table->count; i++) {
        if (!field_set_has(&to->given, i)) {
            copy_field(table, i, to, base);
        }
    }
}

static uint64_t hash_field(uint64_t seed, const Field *field, const void *value)
{
    switch (field->type) {
    case FIELD_NAME:
        return hash_string(seed, *(const char *const *)value);
    case FIELD_FILE:
        return hash_string(seed, ((const FileRef *)value)->path);
    case FIELD_OBJECT:
    case FIELD_SWITCH:
        return fields_hash(seed, field->table, value);
    default:
        return hash_bytes(seed, value, field->size);
    }
}

uint64_t fields_hash(uint64_t seed, const Table *table, const void *record)
{
    const Record *header = record;
    uint64_t hash = HASH_VALUE(seed, header->given);
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        hash = hash_field(hash, field, (const char *)record + field->offset);
    }
    return hash;
}
