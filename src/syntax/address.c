#include "syntax/address.h"

#include "syntax/json.h"
#include "syntax/node.h"

#include <string.h>

enum { MOST_INDEX_DIGITS = 8 }; /* No list is longer, and such a number cannot overflow. */

const char *address_end(const char *assignment)
{
    const char *c = assignment;
    while (*c && *c != '=') {
        c = *c == '"' ? json_string_end(c) : c + 1;
    }
    return *c ? c : NULL;
}

/* Each of these returns what follows the part that it reads, or null if that is malformed. */
static const char *parse_bare_name(Arena *arena, const char *text, const char *endings, Step *out)
{
    const size_t size = strcspn(text, endings);
    *out = (Step){.name = arena_copy(arena, text, size)};
    return size > 0 ? text + size : NULL;
}

static const char *parse_quoted_name(Arena *arena, const char *text, Step *out)
{
    const char *end = json_string_end(text);
    const Node *name = json_try(arena, "", arena_copy(arena, text, (size_t)(end - text)));
    if (!name) {
        return NULL;
    }
    *out = (Step){.name = name->string, .quoted = true};
    return end;
}

/* A step is written as name, [name] or ["name"]. */
static const char *parse_step(Arena *arena, const char *text, Step *out)
{
    if (text[0] != '[') {
        return parse_bare_name(arena, text, ".[", out);
    }
    const char *inside = text + 1;
    const char *end = *inside == '"' ? parse_quoted_name(arena, inside, out)
                                     : parse_bare_name(arena, inside, "]", out);
    return end && *end == ']' ? end + 1 : NULL;
}

bool address_parse(Arena *arena, const char *path, Address *out, Error *error)
{
    const char *rest = path;
    out->count = 0;
    while (out->count < MAX_NESTING) {
        rest = parse_step(arena, rest, &out->steps[out->count]);
        if (!rest) {
            break;
        }
        out->count++;
        if (*rest == '\0') {
            return true;
        }
        if (*rest == '.') {
            rest++;
        }
    }
    return FAIL(error, FAULT_USAGE,
                "\"%s\" is not a path such as lights.sun.intensity or entities[\"Bolt.001\"].scale",
                path);
}

bool step_is_index(Step step)
{
    const size_t digits = strspn(step.name, DECIMAL_DIGITS);
    return !step.quoted && step.name[digits] == '\0' && digits <= MOST_INDEX_DIGITS;
}

void address_add_steps(Text *path, const Address *address, size_t from, size_t to)
{
    for (size_t i = from; i < to; i++) {
        if (step_is_index(address->steps[i])) {
            text_format(path, ".%s", address->steps[i].name);
        } else {
            path_add_name(path, address->steps[i].name);
        }
    }
}

bool path_starts_with_key(const char *path, const char *key)
{
    Arena arena = {0};
    Step first;
    const bool matches = parse_step(&arena, path, &first) && words_match(first.name, key);
    arena_release(&arena);
    return matches;
}

bool path_is_within(const char *inner, const char *outer)
{
    const size_t size = strlen(outer);
    if (strncmp(inner, outer, size) != 0) {
        return false;
    }
    return inner[size] == '\0' || inner[size] == '.' || inner[size] == '[';
}
