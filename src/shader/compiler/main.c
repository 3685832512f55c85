/* diorama-compile: the helper that runs the HLSL compiler. compiler_wire.h says what it is sent,
 * and replies. */
#include "base/helper.h"
#include "shader/bytecode.h"
#include "shader/compiler/messages.h"
#include "shader/direct3d.h"

#include <stdlib.h>

static void serve(Wire *request_wire, Wire *reply)
{
    Arena arena = {0};
    CompileRequest request = {0};
    Compiled compiled = {0};
    wire_compile_request(request_wire, &arena, &request);
    if (!request_wire->failed) {
        Messages messages = compiler_run(&arena, &request, &request.source, &compiled.code);
        messages_find_true_lines(&arena, &request, &messages);
        if (!bytecode_mend(&compiled.code)) {
            text_truncate(&compiled.code, 0);
            ARRAY_PUSH(
                messages,
                (Message){.is_error = true,
                          .text =
                              "only a pixel has slopes, for ddx, ddy or a Sample with an offset"});
        }
        messages_add_sampler_states(&arena, &request, &messages);
        for (size_t i = 0; i < messages.count; i++) {
            const Message *message = &messages.items[i];
            text_format(&compiled.findings, "%c%zu %s\n", message->is_error ? 'E' : 'W',
                        message->line, message->text);
        }
        free(messages.items);
        wire_compiled(reply, &compiled);
    }
    compiled_release(&compiled);
    text_release(&request.source);
    arena_release(&arena);
}

int main(void)
{
    direct3d_prepare();
    return helper_serve(serve);
}
