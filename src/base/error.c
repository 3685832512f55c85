#include "base/error.h"

#include <stdio.h>

void error_fill(Error *error, Fault fault, const char *format, ...)
{
    Error filled = {.fault = fault}; /* The arguments may include the old message. */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    va_end(arguments);
    *error = filled;
}

void error_fill_reported(Error *error, Fault fault)
{
    *error = (Error){.fault = fault, .is_reported = true};
}

bool error_needs_report(const Error *error)
{
    return error->fault != FAULT_NONE && !error->is_reported;
}
