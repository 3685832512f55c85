#include "format/table_list.h"

#include "format/format.h"

static void collect(TableList *tables, const Table *table)
{
    for (size_t i = 0; i < tables->count; i++) {
        if (tables->items[i] == table) {
            return;
        }
    }
    ARRAY_PUSH(*tables, table);
    for (size_t i = 0; i < table->count; i++) {
        if (table->fields[i].table) {
            collect(tables, table->fields[i].table);
        }
    }
}

TableList table_list_all(void)
{
    TableList tables = {0};
    collect(&tables, &scene_table);
    collect(&tables, &track_table);
    return tables;
}

void table_add_slug(Text *out, const Table *table)
{
    for (const char *c = table->name; *c; c++) {
        text_add_bytes(out, *c == ' ' ? "-" : c, 1);
    }
}
