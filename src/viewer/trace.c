#include "viewer/trace.h"

#include "base/system.h"

Trace trace_from_environment(void)
{
    Arena arena = {0};
    const Trace trace = {.is_on = system_environment(&arena, "DIORAMA_TEST_TRACE") != NULL};
    arena_release(&arena);
    return trace;
}

void trace_line(Trace trace, const char *format, ...)
{
    if (!trace.is_on) {
        return;
    }
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_format_list(&line, format, arguments);
    va_end(arguments);
    text_add(&line, "\n");
    system_write_stream(trace.uses_messages ? stderr : stdout, line.data, line.size);
    text_release(&line);
}
