/* Lays a whole JSON text out in one style, which docs/commands.md describes under "fmt". */
#ifndef SYNTAX_TIDY_H
#define SYNTAX_TIDY_H

#include "base/diagnostics.h"

/* Appends the new text. It has the same values, in the same order and spelling, and the same
 * comments. Returns false, and appends nothing, after reporting that the source is not JSON. */
bool tidy_text(const Source *source, Text *out, Diagnostics *diagnostics);

#endif
