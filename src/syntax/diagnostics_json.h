/* Diagnostics as JSON, for tools that read them. */
#ifndef SYNTAX_DIAGNOSTICS_JSON_H
#define SYNTAX_DIAGNOSTICS_JSON_H

#include "base/diagnostics.h"
#include "syntax/writer.h"

/* Writes a list, on one line, with an object for each error and warning that was kept. */
void json_write_diagnostics(JsonWriter *json, const char *key, const Diagnostics *diagnostics);

#endif
