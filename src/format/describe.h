/* The format described from its own field tables. */
#ifndef FORMAT_DESCRIBE_H
#define FORMAT_DESCRIBE_H

#include "base/text.h"

/* Each appends a whole file to `out`. */
void describe_schema(Text *out);    /* JSON Schema, draft 7. */
void describe_reference(Text *out); /* Markdown. */

#endif
