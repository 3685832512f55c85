/* One failure, with whose fault it is. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "base/text.h"

/* The values are the program's exit statuses. */
typedef enum Fault { FAULT_NONE, FAULT_INPUT, FAULT_USAGE, FAULT_MACHINE } Fault;

typedef struct Error {
    Fault fault;
    char message[1024];
} Error;

void error_fill(Error *error, Fault fault, const char *format, ...) PRINTF_LIKE(3);

/* Fills `error` and is false, so that a function can return it. */
#define FAIL(...) (error_fill(__VA_ARGS__), false)

#endif
