#include "shader/shader.h"

#include "shader/direct3d.h"
#include "shader/flatten.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REPORTED = 5, MAX_CODE_MIB = 64 };

static const char *const targets[] = {"vs_5_1", "ps_5_1", "cs_5_1"};
static const char flat_name[] = "flat";

void shader_prepare(void)
{
    direct3d_prepare();
}

const char *shader_provider(void)
{
    return direct3d_provider;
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
                             targets[desc->stage], 0, 0, &code, &messages));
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
            place = place_in_line(&flat->arena,
                                  &flat->lines.items[fxc ? MIN(stated, flat->lines.count) - 1
                                                         : find_true_line(desc, flat, line)],
                                  text);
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

static const char *cache_path(Arena *arena, const char *folder, uint64_t key)
{
    return path_join(arena, folder, arena_format(arena, "%016llx.dxbc", (unsigned long long)key));
}

/* An entry is the code and then its hash, so a damaged one is only a miss. */
static Shader *read_cached(Arena *arena, const char *folder, uint64_t key)
{
    Text file = {0};
    Error ignored;
    Shader *shader = NULL;
    if (folder && file_read(cache_path(arena, folder, key), MAX_CODE_MIB, &file, &ignored) &&
        file.size > sizeof key) {
        const size_t size = file.size - sizeof key;
        const uint64_t check = hash_bytes(key, file.data, size);
        shader = memcmp(file.data + size, &check, sizeof check) == 0
                     ? shader_reflect(key, file.data, size)
                     : NULL;
    }
    text_release(&file);
    return shader;
}

static void write_cached(Arena *arena, const char *folder, uint64_t key, Text *code)
{
    const char *path = cache_path(arena, folder, key);
    const uint64_t check = hash_bytes(key, code->data, code->size);
    Error ignored; /* The next run compiles it again. */
    text_add_bytes(code, &check, sizeof check);
    file_make_folders(path);
    system_write_file(path, code->data, code->size, WRITE_OUTPUT, &ignored);
}

Shader *shader_load(const ShaderDesc *desc, Watch *watch, Diagnostics *diagnostics)
{
    Flat flat = {.folder = desc->folder, .watch = watch};
    const char *builtin = path_join(&flat.arena, desc->folder, desc->file),
               *path = desc->user_file ? desc->user_file : builtin;
    Shader *shader = NULL;
    Error error;
    if ((desc->user_file && !flat_add_file(&flat, desc->user_file, &error)) ||
        !flat_add_file(&flat, builtin, &error)) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path}, "%s", error.message);
        flat_release(&flat);
        return NULL;
    }
    const uint64_t key =
        hash_string(hash_string(hash_string(hash_string(0, text_string(&flat.text)),
                                            desc->defines ? desc->defines : ""),
                                desc->entry),
                    targets[desc->stage]);
    for (size_t i = 0; i < COUNT_OF(desc->caches) && !shader; i++) {
        shader = read_cached(&flat.arena, desc->caches[i], key);
    }
    Text result = {0};
    if (!shader) {
        if (!compile(desc, &flat, flat.text.size, &result)) {
            report(desc, &flat, text_string(&result), path, diagnostics);
        } else if (!(shader = shader_reflect(key, result.data, result.size))) {
            diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = path},
                            "the compiled shader cannot be reflected");
        } else if (desc->caches[1]) {
            write_cached(&flat.arena, desc->caches[1], key, &result);
        }
    }
    text_release(&result);
    flat_release(&flat);
    return shader;
}
