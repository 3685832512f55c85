#include "shader/compiler/messages.h"

#include "shader/direct3d.h"

#include <stdlib.h>
#include <string.h>

static const char source_name[] = "flat";

/* It ends with a zeroed one. */
static const D3D_SHADER_MACRO *make_macros(Arena *arena, const char *defines)
{
    const char *rest = defines ? defines : "";
    D3D_SHADER_MACRO *macros = ARENA_NEW(arena, D3D_SHADER_MACRO, strlen(rest) + 1);
    for (size_t count = 0; *rest; count++) {
        const size_t size = strcspn(rest, " ");
        macros[count] =
            (D3D_SHADER_MACRO){.Name = arena_copy(arena, rest, size), .Definition = "1"};
        rest += size + 1;
    }
    return macros;
}

/* Accepts null. */
static void append_blob(ID3DBlob *blob, Text *out)
{
    if (blob) {
        text_add_bytes(out, COM0(blob, GetBufferPointer), COM0(blob, GetBufferSize));
    }
}

/* What comes before a message's code. vkd3d writes "flat:12:3: E5005: text", and FXC
 * "flat(12,3-9): error X3004: text". */
typedef struct MessageKind {
    const char *mark;
    bool is_error, has_true_line;
} MessageKind;

/* Of two that match at one place, the first counts. Codes from 4000 are vkd3d's preprocessor's. */
static const MessageKind message_kinds[] = {
    {.mark = "error X", .is_error = true, .has_true_line = true},
    {.mark = "warning X", .is_error = false, .has_true_line = true},
    {.mark = ": E4", .is_error = true, .has_true_line = true},
    {.mark = ": W4", .is_error = false, .has_true_line = true},
    {.mark = ": E", .is_error = true, .has_true_line = false},
    {.mark = ": W", .is_error = false, .has_true_line = false},
};

/* The kind whose mark comes first in the line, and where that is. Null if it has none. */
static const MessageKind *find_kind(const char *line, const char **mark)
{
    const MessageKind *kind = NULL;
    for (size_t i = 0; i < COUNT_OF(message_kinds); i++) {
        const char *found = strstr(line, message_kinds[i].mark);
        if (found && (!kind || found < *mark)) {
            kind = &message_kinds[i];
            *mark = found;
        }
    }
    return kind;
}

/* The message borrows the line. Returns false if that is none. */
static bool parse_message(const char *line, Message *out)
{
    const char *mark = NULL;
    const MessageKind *kind = find_kind(line, &mark);
    const char *code_end = kind ? strstr(mark + 1, ": ") : NULL;
    if (!code_end) {
        return false;
    }
    *out = (Message){
        .is_error = kind->is_error,
        .has_true_line = kind->has_true_line,
        .text = code_end + strlen(": "),
    };
    const char *name = strstr(line, source_name);
    if (name && name < mark) {
        const char *number = name + strlen(source_name) + 1; /* Past the colon or the bracket. */
        out->line = strtoul(number, NULL, 10);
    }
    return true;
}

static Messages parse_messages(Arena *arena, const char *said)
{
    Messages messages = {0};
    const char *rest = said;
    while (*rest) {
        const size_t size = strcspn(rest, "\r\n");
        Message message;
        if (parse_message(arena_copy(arena, rest, size), &message)) {
            ARRAY_PUSH(messages, message);
        }
        rest += size;
        rest += strspn(rest, "\r\n");
    }
    return messages;
}

/* A failure has to have an error, even if nothing that the compiler said could be read as one. */
static void ensure_error(Arena *arena, const char *said, Messages *messages)
{
    for (size_t i = 0; i < messages->count; i++) {
        if (messages->items[i].is_error) {
            return;
        }
    }
    const int first_line_size = (int)strcspn(said, "\r\n");
    const char *text =
        arena_format(arena, "the shader does not compile: %.*s", first_line_size, said);
    ARRAY_PUSH(*messages, (Message){.is_error = true, .has_true_line = true, .text = text});
}

Messages compiler_run(Arena *arena, const CompileRequest *request, const Text *source, Text *code)
{
    const D3D_SHADER_MACRO *macros = make_macros(arena, request->defines);
    const UINT no_flags = 0;
    ID3DBlob *code_blob = NULL;
    ID3DBlob *said_blob = NULL;
    const HRESULT result =
        D3DCompile(text_string(source), source->size, source_name, macros, NULL, request->entry,
                   request->target, no_flags, no_flags, &code_blob, &said_blob);
    Text said = {0};
    append_blob(said_blob, &said);
    direct3d_release(said_blob);

    Messages messages = parse_messages(arena, text_string(&said));
    if (SUCCEEDED(result)) {
        append_blob(code_blob, code);
        direct3d_release(code_blob);
    } else {
        ensure_error(arena, text_string(&said), &messages);
    }
    text_release(&said);
    return messages;
}

Text compiler_preprocess(Arena *arena, const CompileRequest *request, const Text *source)
{
    const D3D_SHADER_MACRO *macros = make_macros(arena, request->defines);
    ID3DBlob *blob = NULL;
    const HRESULT result =
        D3DPreprocess(text_string(source), source->size, source_name, macros, NULL, &blob, NULL);
    Text output = {0};
    if (SUCCEEDED(result)) {
        append_blob(blob, &output);
        direct3d_release(blob);
    }
    return output;
}
