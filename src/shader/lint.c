#include "shader/lint.h"

#include "shader/tokens.h"

#include <stdlib.h>
#include <string.h>

typedef enum Visit { UNVISITED, ON_PATH, CLEARED } Visit;

typedef struct Macro {
    Token name;
    Token next;      /* The first token of its body that has not been looked at. */
    const char *end; /* Of its body. */
    Visit visit;
} Macro;

typedef ARRAY(Macro) MacroList;

/* A backslash carries it on to the next line. */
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

/* Every #define, whether or not the preprocessor would reach it. */
static MacroList list_macros(const char *text)
{
    MacroList list = {0};
    for (Token token = token_first(text); token.size; token = token_next(token)) {
        if (token_is(token, "#") && token_is(token_next(token), "define")) {
            const Token name = token_next(token_next(token));
            const Macro macro = {
                .name = name,
                .next = token_next(name),
                .end = end_of_directive(name.text),
            };
            ARRAY_PUSH(list, macro);
        }
    }
    return list;
}

const char *lint_find_endless_macro(const Flat *flat)
{
    const MacroList list = list_macros(flat->text.data);
    /* Backward, so that a name leads to its first definition. */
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
