#include "shader/compiler_wire.h"

void wire_compile_request(Wire *wire, Arena *arena, CompileRequest *request)
{
    wire_text(wire, &request->source);
    wire_string(wire, arena, &request->defines);
    wire_string(wire, arena, &request->entry);
    wire_string(wire, arena, &request->target);
}

void wire_compiled(Wire *wire, Compiled *compiled)
{
    wire_text(wire, &compiled->code);
    wire_text(wire, &compiled->findings);
}

void compiled_release(Compiled *compiled)
{
    text_release(&compiled->code);
    text_release(&compiled->findings);
}
