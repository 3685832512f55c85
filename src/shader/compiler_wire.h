/* What the compiler's helper is sent, and what it replies. */
#ifndef SHADER_COMPILER_WIRE_H
#define SHADER_COMPILER_WIRE_H

#include "base/wire.h"

typedef struct CompileRequest {
    Text source;         /* With no #include left in it. */
    const char *defines; /* Names, each followed by a space; or null. */
    const char *entry, *target;
} CompileRequest;

/* A line of `findings` is E for an error or W for a warning, then the true line of the source
 * counted from 1, or 0 for none, then a space and the message. */
typedef struct Compiled {
    Text code; /* Empty after an error. */
    Text findings;
} Compiled;

void wire_compile_request(Wire *wire, Arena *arena, CompileRequest *request);
void wire_compiled(Wire *wire, Compiled *compiled);
void compiled_release(Compiled *compiled);

#endif
