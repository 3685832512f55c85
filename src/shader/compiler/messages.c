#include "shader/compiler/messages.h"

#include "shader/direct3d.h"

#include <stdlib.h>
#include <string.h>

static const char source_name[] = "flat";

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

static void take_blob(ID3DBlob *blob, Text *out)
{
    if (blob) {
        text_add_bytes(out, COM0(blob, GetBufferPointer), COM0(blob, GetBufferSize));
    }
    direct3d_release(blob);
}

/* vkd3d writes "flat:12:3: E5005: text", and FXC "flat(12,3-9): error X3004: text". */
static bool parse_message(const char *line, Message *out)
{
    static const struct {
        const char *mark;
        bool is_error, has_true_line;
    } kinds[] = {{"error X", true, true}, {"warning X", false, true}, {": E4", true, true},
                 {": W4", false, true},   {": E", true, false},       {": W", false, false}};
    const char *first_mark = NULL;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const char *mark = strstr(line, kinds[i].mark);
        if (mark && (!first_mark || mark < first_mark)) {
            first_mark = mark;
            *out =
                (Message){.is_error = kinds[i].is_error, .has_true_line = kinds[i].has_true_line};
        }
    }
    const char *text = first_mark ? strstr(first_mark + 1, ": ") : NULL;
    if (!text) {
        return false;
    }
    const char *name = strstr(line, source_name);
    out->line = name && name < first_mark ? strtoul(name + strlen(source_name) + 1, NULL, 10) : 0;
    out->text = text + 2;
    return true;
}

Messages compiler_run(Arena *arena, const CompileRequest *request, const Text *source, Text *code)
{
    ID3DBlob *code_blob = NULL;
    ID3DBlob *said_blob = NULL;
    const bool ok = SUCCEEDED(D3DCompile(text_string(source), source->size, source_name,
                                         make_macros(arena, request->defines), NULL, request->entry,
                                         request->target, 0, 0, &code_blob, &said_blob));
    Text said = {0};
    take_blob(said_blob, &said);
    take_blob(ok ? code_blob : NULL, code);

    Messages messages = {0};
    bool has_error = false;
    for (const char *rest = text_string(&said); *rest; rest += strspn(rest, "\r\n")) {
        const size_t size = strcspn(rest, "\r\n");
        Message message;
        if (parse_message(arena_copy(arena, rest, size), &message)) {
            ARRAY_PUSH(messages, message);
            has_error |= message.is_error;
        }
        rest += size;
    }
    if (!ok && !has_error) {
        const char *all = text_string(&said);
        const char *text = arena_format(arena, "the shader does not compile: %.*s",
                                        (int)strcspn(all, "\r\n"), all);
        ARRAY_PUSH(messages, (Message){.is_error = true, .has_true_line = true, .text = text});
    }
    text_release(&said);
    return messages;
}

bool compiler_preprocess(Arena *arena, const CompileRequest *request, const Text *source, Text *out)
{
    ID3DBlob *result = NULL;
    const bool ok =
        SUCCEEDED(D3DPreprocess(text_string(source), source->size, source_name,
                                make_macros(arena, request->defines), NULL, &result, NULL));
    take_blob(ok ? result : NULL, out);
    return ok;
}
