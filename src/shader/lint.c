#include "shader/lint.h"

#include "shader/tokens.h"

#include <stdlib.h>
#include <string.h>

static bool same_letters(Token token, const char *word)
{
    bool same = token.size == strlen(word);
    for (size_t i = 0; same && i < token.size; i++) {
        same = ascii_lower(token.text[i]) == ascii_lower(word[i]);
    }
    return same;
}

static bool is_what_samplers_do(Token value)
{
    return same_letters(value, "MIN_MAG_MIP_LINEAR") || same_letters(value, "LINEAR") ||
           same_letters(value, "WRAP");
}

/* `token` follows the sampler's type. Its states are `Key = Value;` in braces, before any `;`. */
static void check_sampler(const Flat *flat, Token token, Diagnostics *diagnostics)
{
    while (token.size && !strchr("{;()", *token.text)) {
        token = token_next(token);
    }
    if (!token_is(token, "{")) {
        return;
    }
    for (; token.size && !token_is(token, "}"); token = token_next(token)) {
        const Token equals = token_next(token);
        const Token value = token_next(equals);
        if (token_is(equals, "=") && token_is_word(value) && !is_what_samplers_do(value)) {
            diagnostics_add(diagnostics, DIAGNOSTIC_WARNING, flat_place_of(flat, token.text),
                            "%.*s = %.*s has no effect: a sampler of your own always filters "
                            "linearly and repeats; use linear_clamp to clamp, and Load for a texel",
                            (int)token.size, token.text, (int)value.size, value.text);
        }
    }
}

void lint_sampler_states(const Flat *flat, Diagnostics *diagnostics)
{
    const char *end = flat_user_end(flat);
    for (Token token = token_first(flat->text.data); token.text < end; token = token_next(token)) {
        if (token_is(token, "SamplerState") || token_is(token, "SamplerComparisonState") ||
            token_is(token, "sampler")) {
            check_sampler(flat, token_next(token), diagnostics);
        }
    }
}

typedef enum Visit { UNVISITED, ON_PATH, CLEARED } Visit;

typedef struct Macro {
    Token name;
    Token next;      /* The first token of its body that has not been looked at. */
    const char *end; /* Of its body. */
    Visit visit;
} Macro;

static const char *end_of_directive(const char *text)
{
    const char *end = text + strcspn(text, "\n");
    while (*end && end[-1] == '\\') {
        end += 1 + strcspn(end + 1, "\n");
    }
    return end;
}

/* Depth first, with a stack of its own: a chain of macros may be as long as the file. */
static const Macro *find_cycle_from(Macro *start, const Map *macros)
{
    ARRAY(Macro *) path = {0};
    const Macro *found = NULL;
    start->visit = ON_PATH;
    ARRAY_PUSH(path, start);
    while (path.count && !found) {
        Macro *macro = path.items[path.count - 1];
        if (macro->next.text >= macro->end) {
            macro->visit = CLEARED;
            path.count--;
            continue;
        }
        Macro *named = map_get(macros, token_hash(macro->next));
        macro->next = token_next(macro->next);
        if (named && named->visit == ON_PATH) {
            found = named;
        } else if (named && named->visit == UNVISITED) {
            named->visit = ON_PATH;
            ARRAY_PUSH(path, named);
        }
    }
    free(path.items);
    return found;
}

const char *lint_find_endless_macro(const Flat *flat)
{
    ARRAY(Macro) list = {0};
    for (Token token = token_first(flat->text.data); token.size; token = token_next(token)) {
        if (token_is(token, "#") && token_is(token_next(token), "define")) {
            const Token name = token_next(token_next(token));
            const Macro macro = {
                .name = name, .next = token_next(name), .end = end_of_directive(name.text)};
            ARRAY_PUSH(list, macro);
        }
    }
    Map by_name = {0};
    for (size_t i = list.count; i > 0; i--) {
        map_put(&by_name, token_hash(list.items[i - 1].name), &list.items[i - 1]);
    }
    const Macro *found = NULL;
    for (size_t i = 0; i < list.count && !found; i++) {
        if (list.items[i].visit == UNVISITED) {
            found = find_cycle_from(&list.items[i], &by_name);
        }
    }
    const char *name = found ? found->name.text : NULL;
    map_release(&by_name);
    free(list.items);
    return name;
}
