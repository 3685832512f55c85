#include "shader/user_code.h"

#include "shader/tokens.h"

#include <string.h>

/* Lists the user's words, and ends the user's macros. */
static void read_user_part(const Flat *flat, Map *words, Text *between)
{
    const char *end = flat_user_end(flat);
    Token before = {"", 0};
    for (Token token = token_first(flat->text.data); token.text < end;
         before = token, token = token_next(token)) {
        map_put(words, token_hash(token), words);
        const Token next = token_next(token);
        if (token_is(before, "#") && token_is(token, "define") && token_is_word(next)) {
            text_format(between, "#undef %.*s\n", (int)next.size, next.text);
        }
    }
}

/* Renames each global of the built-in code that the user's has a word for. */
static void rename_clashes(const char *builtin, const ShaderDesc *desc, const Map *words,
                           Text *between)
{
    Token before = {"", 0};
    Map done = {0};
    int depth = 0;
    bool opens_cbuffer = false;
    for (Token token = token_first(builtin), next; token.size; before = token, token = next) {
        next = token_next(token);
        const uint64_t key = token_hash(token);
        if (!depth && token_is_word(token) &&
            (token_is_word(before) || strchr(">,", *before.text)) &&
            strchr("(=;:[{,", *next.text) && map_get(words, key) && !map_get(&done, key) &&
            !token_is(token, desc->entry)) {
            map_put(&done, key, builtin);
            text_format(between, "#define %.*s diorama_%.*s\n", (int)token.size, token.text,
                        (int)token.size, token.text);
        }
        /* A cbuffer's members are globals too. */
        if (token_is(token, "{") && opens_cbuffer) {
            opens_cbuffer = false;
        } else if (strchr("{([", *token.text)) {
            depth++;
        } else if (strchr("})]", *token.text)) {
            depth -= depth > 0;
        }
        opens_cbuffer |= token_is(token, "cbuffer");
    }
    map_release(&done);
}

static bool has_right_parameters(Token name, const char *input_type)
{
    int commas = 0;
    bool takes_input = false;
    bool changes = false;
    for (Token token = name; token.size && !token_is(token, ")"); token = token_next(token)) {
        const bool is_inout = token_is(token, "inout") ||
                              (token_is(token, "in") && token_is(token_next(token), "out"));
        commas += token_is(token, ",");
        takes_input |= !commas && token_is(token, input_type);
        changes |= commas && is_inout;
    }
    return takes_input && changes;
}

/* The compiler would accept a missing inout. The function becomes the flat text's culprit. */
static bool find_function(Flat *flat, const ShaderDesc *desc, Diagnostics *diagnostics)
{
    const Token wanted = token_next(token_first(desc->user_signature));
    const Token input = token_next(token_next(wanted));
    const char *name = arena_copy(&flat->arena, wanted.text, wanted.size);
    const char *input_type = arena_copy(&flat->arena, input.text, input.size);
    const char *end = flat_user_end(flat);
    for (Token token = token_first(flat->text.data); token.text < end; token = token_next(token)) {
        if (!token_is(token, name) || !token_is(token_next(token), "(")) {
            continue;
        }
        const bool is_right = has_right_parameters(token, input_type);
        if (is_right || !flat->culprit.source) {
            flat->culprit = flat_place_of(flat, token.text);
            flat->culprit.offset = source_line_start(flat->culprit.source, flat->culprit.offset);
        }
        if (is_right) {
            return true;
        }
    }
    diagnostics_add(diagnostics, DIAGNOSTIC_ERROR, flat->culprit, "expected the function %s",
                    desc->user_signature);
    return false;
}

bool user_code_flatten(Flat *flat, const ShaderDesc *desc, const char *builtin, Map *words,
                       Diagnostics *diagnostics)
{
    if (!flat_add_file(flat, path_join(&flat->arena, desc->folder, "surface.hlsli"), diagnostics) ||
        !flat_add_file(flat, desc->user_file, diagnostics)) {
        return false;
    }
    flat->user_lines = flat->lines.count;
    if (!flat_add_file(flat, builtin, diagnostics) || !find_function(flat, desc, diagnostics)) {
        return false;
    }
    Text between = {0};
    read_user_part(flat, words, &between);
    rename_clashes(flat_user_end(flat), desc, words, &between);
    flat_insert_after_user_part(flat, text_string(&between));
    text_release(&between);
    return true;
}
