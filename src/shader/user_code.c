#include "shader/user_code.h"

#include <string.h>

/* A word, or any other one character. Empty at the end of the text. */
typedef struct Token {
    const char *text;
    size_t size;
} Token;

static bool is_word(Token token)
{
    const char c = ascii_lower(*token.text);
    return c == '_' || (c >= 'a' && c <= 'z') || ascii_is_digit(c);
}

static bool token_is(Token token, const char *text)
{
    return token.size == strlen(text) && strncmp(token.text, text, token.size) == 0;
}

static Token next_token(Token token)
{
    const char *c = token.text + token.size;
    for (;;) {
        c += strspn(c, " \t\r\n");
        const char *close = strncmp(c, "/*", 2) == 0 ? strstr(c + 2, "*/") : NULL;
        if (!close && strncmp(c, "//", 2) != 0) {
            break;
        }
        c = close ? close + 2 : c + strcspn(c, "\n");
    }
    size_t size = 0;
    while (is_word((Token){c + size, 1})) {
        size++;
    }
    return (Token){c, size ? size : *c != 0};
}

/* Lists the user's words, and ends the user's macros. */
static void read_user_part(Flat *flat, size_t end, Map *words, Text *between)
{
    const char *text = flat->text.data;
    Token before = {"", 0};
    for (Token token = next_token((Token){text, 0}); token.text < text + end;
         before = token, token = next_token(token)) {
        map_put(words, hash_bytes(0, token.text, token.size), words);
        const Token next = next_token(token);
        if (token_is(before, "#") && token_is(token, "define") && is_word(next)) {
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
    for (Token token = next_token((Token){builtin, 0}), next; token.size;
         before = token, token = next) {
        next = next_token(token);
        const uint64_t key = hash_bytes(0, token.text, token.size);
        if (!depth && is_word(token) && (is_word(before) || strchr(">,", *before.text)) &&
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

/* The compiler would accept a missing inout, and blame other mistakes on the built-in caller. */
static bool check_function(Flat *flat, size_t end, const ShaderDesc *desc, Diagnostics *diagnostics)
{
    const Token second = next_token(next_token((Token){desc->user_signature, 0})),
                fourth = next_token(next_token(second));
    const char *text = flat->text.data, *name = arena_copy(&flat->arena, second.text, second.size),
               *input = arena_copy(&flat->arena, fourth.text, fourth.size);
    Place place = {.file = desc->user_file};
    for (Token token = next_token((Token){text, 0}); token.text < text + end;
         token = next_token(token)) {
        if (!token_is(token, name) || !token_is(next_token(token), "(")) {
            continue;
        }
        int commas = 0;
        bool takes_input = false, changes = false;
        for (Token t = token; t.size && !token_is(t, ")"); t = next_token(t)) {
            commas += token_is(t, ",");
            takes_input |= !commas && token_is(t, input);
            changes |= commas && (token_is(t, "inout") ||
                                  (token_is(t, "in") && token_is(next_token(t), "out")));
        }
        if (takes_input && changes) {
            return true;
        }
        const FlatLine *line = flat_line_at(flat, (size_t)(token.text - text));
        place = place.source ? place : (Place){.source = line->source, .offset = line->offset};
    }
    diagnostics_add(diagnostics, SEVERITY_ERROR, place, "expected the function %s",
                    desc->user_signature);
    return false;
}

static bool add_user_part(Flat *flat, const ShaderDesc *desc, Error *error)
{
    const bool ok =
        flat_add_file(flat, path_join(&flat->arena, desc->folder, "surface.hlsli"), error) &&
        flat_add_file(flat, desc->user_file, error);
    flat->user_lines = flat->lines.count;
    return ok;
}

bool user_code_flatten(Flat *flat, const ShaderDesc *desc, const char *builtin, Map *words,
                       Diagnostics *diagnostics)
{
    Flat trial = {.folder = flat->folder, .watch = flat->watch};
    Text between = {0};
    Error error = {0};
    bool ok = add_user_part(&trial, desc, &error);
    const size_t end = trial.text.size;
    ok = ok && flat_add_file(&trial, builtin, &error) &&
         check_function(&trial, end, desc, diagnostics) && add_user_part(flat, desc, &error);
    if (ok) {
        read_user_part(&trial, end, words, &between);
        rename_clashes(trial.text.data + end, desc, words, &between);
        flat_add_directives(flat, text_string(&between));
        ok = flat_add_file(flat, builtin, &error);
    }
    if (error.fault) {
        diagnostics_add(diagnostics, SEVERITY_ERROR, (Place){.file = desc->user_file}, "%s",
                        error.message);
    }
    text_release(&between);
    flat_release(&trial);
    return ok;
}
