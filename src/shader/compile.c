#include "shader/compile.h"

#include "shader/direct3d.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REPORTED = 5 };

static const char flat_name[] = "flat";

const char *compile_target(ShaderStage stage)
{
    static const char *const targets[] = {"vs_5_1", "ps_5_1", "cs_5_1"};
    return targets[stage];
}

/* Compiles the first `size` bytes of the text. Appends the code, or else the compiler's messages.
 */
static bool compile(const ShaderDesc *desc, Flat *flat, size_t size, Text *out)
{
    D3D_SHADER_MACRO macros[16] = {{0}};
    size_t count = 0;
    for (const char *c = desc->defines; c && *c && count + 1 < COUNT_OF(macros);
         c += strcspn(c, " ") + 1) {
        macros[count++] = (D3D_SHADER_MACRO){arena_copy(&flat->arena, c, strcspn(c, " ")), "1"};
    }
    ID3DBlob *code = NULL, *messages = NULL;
    const bool ok =
        SUCCEEDED(D3DCompile(text_string(&flat->text), size, flat_name, macros, NULL, desc->entry,
                             compile_target(desc->stage), 0, 0, &code, &messages));
    ID3DBlob *result = ok ? code : messages;
    if (result) {
        text_add_bytes(out, COM0(result, GetBufferPointer), COM0(result, GetBufferSize));
    }
    direct3d_release(code);
    direct3d_release(messages);
    return ok;
}

/* vkd3d counts lines in its preprocessor's output, and in its own source for some intrinsics. But
 * it reports as it reads: the true line ends the shortest prefix that gives the same message. */
static size_t find_true_line(const ShaderDesc *desc, Flat *flat, const char *message)
{
    size_t low = 0, high = flat->lines.count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        Text messages = {0};
        const bool same = !compile(desc, flat, flat->lines.items[middle].end, &messages) &&
                          strstr(text_string(&messages), message);
        low = same ? low : middle + 1;
        high = same ? middle : high;
        text_release(&messages);
    }
    return low;
}

/* At the name that the message quotes, if the line has it. */
static Place place_in_line(Arena *arena, const FlatLine *line, const char *message)
{
    const char *text = arena_copy(arena, line->source->text + line->offset,
                                  source_line_end(line->source, line->offset) - line->offset);
    const char *quote = strpbrk(message, "\"'");
    const char *found =
        quote ? strstr(text, arena_copy(arena, quote + 1, strcspn(quote + 1, "\"'"))) : NULL;
    return (Place){.source = line->source,
                   .offset = line->offset +
                             (uint32_t)(found ? (size_t)(found - text) : strspn(text, " \t"))};
}

/* A compiler meets a missing semicolon at the next line's first word, and a missing brace in the
 * built-in code that follows the user's. Returns whether it was one of those. */
static bool report_omission(const Flat *flat, size_t index, const char *message,
                            Diagnostics *diagnostics)
{
    const bool overran = flat->user_lines && index >= flat->user_lines;
    if (!strstr(message, "syntax error")) {
        return false;
    }
    int open_braces = 0;
    for (size_t i = 0; overran && i < flat->lines.items[flat->user_lines - 1].end; i++) {
        open_braces += (flat->text.data[i] == '{') - (flat->text.data[i] == '}');
    }
    for (index = open_braces > 0 ? flat->user_lines : index; index--;) {
        const FlatLine *line = &flat->lines.items[index];
        const char *text = line->source->text;
        uint32_t end = line->offset;
        for (uint32_t at = end; !strchr("#\r\n", text[at]) && strncmp(text + at, "//", 2) != 0;
             at++) {
            end = strchr(" \t", text[at]) ? end : at + 1;
        }
        if (end == line->offset) {
            continue;
        }
        const bool unended = strstr(message, "';'") && !strstr(message, "unexpected ';'") &&
                             !strchr(";{,(+-*/?:=&|", text[end - 1]);
        if (open_braces > 0 || unended) {
            diagnostics_add(diagnostics, SEVERITY_ERROR,
                            (Place){.source = line->source, .offset = end}, "%s",
                            open_braces > 0 ? "the file ends too soon; a } is missing"
                                            : "a ; seems to be missing here");
        }
        return open_braces > 0 || unended;
    }
    return false;
}

/* Lines read "flat:12:3: E5005: text" from vkd3d, and "flat(12,3-9): error X3004: text" from FXC.
 */
static void report(const ShaderDesc *desc, Flat *flat, const char *messages, const char *path,
                   Diagnostics *diagnostics)
{
    size_t reported = 0;
    for (const char *c = messages; *c && reported < MAX_REPORTED;
         c += strcspn(c, "\n"), c += *c == '\n') {
        const char *line = arena_copy(&flat->arena, c, strcspn(c, "\r\n"));
        const char *fxc = strstr(line, "error X"), *code = fxc ? fxc : strstr(line, ": E"),
                   *name = strstr(line, flat_name);
        const char *text = code ? strstr(code + 1, ": ") : NULL;
        if (!text) {
            continue;
        }
        const size_t stated = name ? strtoul(name + strlen(flat_name) + 1, NULL, 10) : 0;
        Place place = {.file = path};
        if (stated && flat->lines.count) {
            const size_t index =
                fxc ? MIN(stated, flat->lines.count) - 1 : find_true_line(desc, flat, line);
            if (!reported && report_omission(flat, index, text, diagnostics)) {
                return;
            }
            place = place_in_line(&flat->arena, &flat->lines.items[index], text);
        }
        /* A mistake in a user's file makes more of them in ours, which follows it. */
        if (!reported++ || !desc->user_file ||
            (place.source && strcmp(place.source->name, path) == 0)) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, place, "%s", text + 2);
        }
    }
    if (!reported) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path},
                        "the shader does not compile: %s", messages);
    }
}

bool compile_flat(const ShaderDesc *desc, Flat *flat, const char *path, Text *code,
                  Diagnostics *diagnostics)
{
    const bool ok = compile(desc, flat, flat->text.size, code);
    if (!ok) {
        report(desc, flat, text_string(code), path, diagnostics);
    }
    return ok;
}
