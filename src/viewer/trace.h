/* With DIORAMA_TEST_TRACE set, the window's events go to standard output for tests to wait on. */
#ifndef VIEWER_TRACE_H
#define VIEWER_TRACE_H

#include "base/text.h"

/* Zeroed prints nothing. */
typedef struct Trace {
    bool is_on;
    bool uses_messages; /* It goes to standard error, since the language server has the other. */
} Trace;

Trace trace_from_environment(void);
void trace_line(Trace trace, const char *format, ...) PRINTF_LIKE(2);

#endif
