/* What the schema and the reference both ask of the tables. Private to this folder. */
#ifndef FORMAT_TABLE_LIST_H
#define FORMAT_TABLE_LIST_H

#include "format/fields.h"

typedef ARRAY(const Table *) TableList; /* Release with free(items). */

/* The scene's table, and then each that it leads to, in the order that its fields meet them. */
TableList table_list_all(void);

/* The table's name with hyphens for spaces, to link to it by. */
void table_add_slug(Text *out, const Table *table);

#endif
