#include "format/describe.h"

#include "format/format.h"

#include <float.h>
#include <string.h>

typedef struct Tables {
    const Table *items[32];
    size_t count;
} Tables;

static void collect(Tables *tables, const Table *table)
{
    for (size_t i = 0; i < tables->count; i++) {
        if (tables->items[i] == table) {
            return;
        }
    }
    tables->items[tables->count++] = table;
    for (size_t i = 0; i < table->count; i++) {
        if (table->fields[i].table) {
            collect(tables, table->fields[i].table);
        }
    }
}

static bool add_default(Text *out, const Table *table, const Field *field)
{
    return !field->required && !field->fallback &&
           field_add_value(out, field, (const char *)table->defaults + field->offset);
}

static void add_slug(Text *out, const char *name)
{
    for (const char *c = name; *c; c++) {
        text_add_bytes(out, *c == ' ' ? "-" : c, 1);
    }
}

static void add_table_schema(Text *out, const Table *table)
{
    text_add(out, "{\"$ref\": \"#/definitions/");
    add_slug(out, table->name);
    text_add(out, "\"}");
}

static void add_number_schema(Text *out, const Field *field)
{
    text_format(out, "{\"type\": [\"%s\", \"string\"], \"pattern\": \"^(\\\\$|-?[0-9])\"",
                field->type == FIELD_INT || field->type == FIELD_INTS ? "integer" : "number");
    if (field->min == FLT_MIN) {
        text_add(out, ", \"exclusiveMinimum\": 0");
    } else if (field->max != 0) {
        text_format(out, ", \"minimum\": %s", number_text(field->min).digits);
    }
    if (field->max != 0 && field->max < FLT_MAX) {
        text_format(out, ", \"maximum\": %s", number_text(field->max).digits);
    }
    text_add(out, "}");
}

static void add_alternatives(Text *out, const Field *field)
{
    const FieldType type = field->type;
    Field element = *field;
    element.type = field->element;
    if (type == FIELD_BOOL) {
        text_add(out, "{\"type\": \"boolean\"}");
    } else if (type == FIELD_NAME || type == FIELD_FILE) {
        text_add(out, "{\"type\": \"string\"}");
    } else if (type == FIELD_COLOR) {
        text_add(out, "{\"$ref\": \"#/definitions/color\"}");
    } else if (type == FIELD_INT || type == FIELD_FLOAT) {
        add_number_schema(out, field);
    } else if (type <= FIELD_SPIN) {
        text_format(out, "{\"type\": \"array\", \"minItems\": %u, \"maxItems\": %u, \"items\": ",
                    field_count(field), field_count(field));
        add_number_schema(out, field);
        text_add(out, type >= FIELD_SCALE ? "}, " : "}");
        if (type >= FIELD_SCALE) {
            add_number_schema(out, field);
        }
    } else if (type == FIELD_WORD) {
        for (size_t i = 0; field->words[i]; i++) {
            text_format(out, "%s\"%s\"", i ? ", " : "{\"enum\": [", field->words[i]);
        }
        text_add(out, "]}");
    } else if (type == FIELD_RANGE) {
        text_add(
            out,
            "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": {\"anyOf\": [");
        add_alternatives(out, &element);
        text_add(out, ", {\"$ref\": \"#/definitions/elsewhere\"}]}}");
    } else if (type == FIELD_LIST || type == FIELD_MAP) {
        text_add(out, type == FIELD_LIST ? "{\"type\": \"array\"" : "{\"type\": \"object\"");
        if (field->table) {
            text_format(out, ", \"%s\": {\"anyOf\": [",
                        type == FIELD_LIST ? "items" : "additionalProperties");
            add_table_schema(out, field->table);
            text_add(out, ", {\"$ref\": \"#/definitions/elsewhere\"}]}");
        }
        text_add(out, "}");
    } else {
        if (field->table) {
            add_table_schema(out, field->table);
        }
        if (type != FIELD_OBJECT) {
            text_format(out, "%s%s", field->table ? ", " : "",
                        type == FIELD_SWITCH ? "{\"type\": \"boolean\"}" : field->schema);
        }
    }
}

/* Nothing is "required" here: an item that merges into an included one gives only what changes. */
static void add_object_schema(Text *out, const Table *table)
{
    text_add(out, "\"type\": \"object\", \"additionalProperties\": false, \"patternProperties\": "
                  "{\"^(x-|\\\\$schema$)\": {}}, \"properties\": {");
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        Text words = {0};
        text_format(&words, "%s%s%s%s", field->help, field->fallback ? " Default: " : "",
                    field->fallback ? field->fallback : "",
                    field->fallback   ? "."
                    : field->required ? " Required."
                                      : "");
        text_format(out, "%s\n      \"%s\": {\"description\": ", i ? "," : "", field->key);
        text_add_json(out, words.data);
        text_truncate(&words, 0);
        if (add_default(&words, table, field)) {
            text_format(out, ", \"default\": %s", words.data);
        }
        text_release(&words);
        text_add(out, ", \"anyOf\": [");
        add_alternatives(out, field);
        text_add(out, ", {\"$ref\": \"#/definitions/elsewhere\"}]}");
    }
    if (table == &light_table || table == &entity_table || table == &test_table) {
        text_add(out, ",\n      \"remove\": {\"description\": \"Removes the item of this name that "
                      "an included file gave.\", \"type\": \"boolean\"}");
    }
    text_add(out, "}");
}

void describe_schema(Text *out)
{
    Tables tables = {0};
    collect(&tables, &scene_table);
    text_add(
        out,
        "{\n  \"$schema\": \"http://json-schema.org/draft-07/schema#\",\n  \"title\": \"Diorama "
        "scene\",\n  \"allowComments\": true,\n  \"allowTrailingCommas\": true,\n  ");
    add_object_schema(out, &scene_table);
    text_add(out,
             ",\n  \"definitions\": {\n"
             "    \"elsewhere\": {\"type\": [\"string\", \"null\"], \"pattern\": \"^\\\\$\"},\n"
             "    \"unit\": {\"type\": [\"number\", \"string\"], \"pattern\": \"^(\\\\$|[0-9])\", "
             "\"minimum\": 0, \"maximum\": 1},\n"
             "    \"color\": {\"anyOf\": [{\"type\": \"string\", \"format\": \"color-hex\", "
             "\"pattern\": \"^#[0-9a-fA-F]{3,8}$\"}, {\"$ref\": \"#/definitions/unit\"}, "
             "{\"type\": \"array\", \"minItems\": 3, \"maxItems\": 4, \"items\": {\"$ref\": "
             "\"#/definitions/unit\"}}]}");
    for (size_t i = 1; i < tables.count; i++) {
        text_add(out, ",\n    \"");
        add_slug(out, tables.items[i]->name);
        text_add(out, "\": {");
        add_object_schema(out, tables.items[i]);
        text_add(out, "}");
    }
    text_add(out, "\n  }\n}\n");
}

static void add_row(Text *out, const Table *table, const Field *field)
{
    text_format(out, "| `%s` | ", field->key);
    if (field->type == FIELD_COLOR) {
        text_add(out, "a colour");
    } else {
        field_add_shape(out, field);
    }
    if (field->table) {
        text_format(out, " ([%s](#", field->table->name);
        add_slug(out, field->table->name);
        text_add(out, "))");
    }
    Text value = {0};
    if (add_default(&value, table, field)) {
        text_format(out, " | `%s`", value.data);
    } else {
        text_format(out, " | %s",
                    field->required   ? "required"
                    : field->fallback ? field->fallback
                                      : "");
    }
    text_release(&value);
    text_format(out, " | %s |\n", field->help);
}

void describe_reference(Text *out)
{
    Tables tables = {0};
    collect(&tables, &scene_table);
    text_add(out, "# Scene reference\n\nEvery key of format version 1. [The scene "
                  "language](scenes.md) covers syntax, colours, includes and\nlimits. `diorama "
                  "schema --format text` writes this page from the program's field tables.\n");
    for (size_t i = 0; i < tables.count; i++) {
        text_format(out,
                    "\n## %s\n\n| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n",
                    tables.items[i]->name);
        for (size_t j = 0; j < tables.items[i]->count; j++) {
            add_row(out, tables.items[i], &tables.items[i]->fields[j]);
        }
    }
}
