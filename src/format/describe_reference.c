/* Writes the reference page: a section for each table, and a row for each field. */
#include "format/describe.h"

#include "format/table_list.h"

#include <stdlib.h>

static void add_value_cell(Text *out, const Field *field)
{
    if (field->type == FIELD_COLOR && !field_has_maximum(field)) {
        text_add(out, "a colour");
    } else {
        field_add_shape(out, field);
    }
    if (field->table) {
        text_format(out, " ([%s](#", field->table->name);
        table_add_slug(out, field->table);
        text_add(out, "))");
    }
    if (field->keyable) {
        text_add(out, "; [keyable](#track)");
    }
}

static void add_default_cell(Text *out, const Table *table, const Field *field)
{
    const void *value = table_default_of(table, field);
    if (!value) {
        text_add(out, field->required ? "required" : field->fallback);
        return;
    }
    Text json = {0};
    if (field_add_value(&json, field, value)) {
        text_format(out, "`%s`", json.data);
    }
    text_release(&json);
}

static void add_section(Text *out, const Table *table)
{
    text_format(out, "\n## %s\n\n", table->name);
    text_add(out, "| Key | Value | Default | Meaning |\n"
                  "| --- | --- | --- | --- |\n");
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        text_format(out, "| `%s` | ", field->key);
        add_value_cell(out, field);
        text_add(out, " | ");
        add_default_cell(out, table, field);
        text_format(out, " | %s |\n", field->help);
    }
}

void describe_reference(Text *out)
{
    text_add(out, "# Scene reference\n\nEvery key of format version 1. [The scene "
                  "language](scenes.md) covers syntax, colours, includes and\nlimits. `diorama "
                  "schema --format text` writes this page from the program's field tables.\n");
    const TableList tables = table_list_all();
    for (size_t i = 0; i < tables.count; i++) {
        add_section(out, tables.items[i]);
    }
    free(tables.items);
}
