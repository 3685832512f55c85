#include "syntax/address.h"

#include "syntax/json.h"

#include <string.h>

static const char *string_end(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"') {
        c += c[0] == '\\' && c[1] ? 2 : 1;
    }
    return c + (*c != '\0');
}

const char *address_end(const char *assignment)
{
    const char *c = assignment;
    while (*c && *c != '=') {
        c = *c == '"' ? string_end(c) : c + 1;
    }
    return *c ? c : NULL;
}

static const char *parse_step(Arena *arena, const char *c, Step *step)
{
    const bool bracket = *c == '[';
    c += bracket;
    step->quoted = bracket && *c == '"';
    const char *end = step->quoted ? string_end(c) : c + strcspn(c, bracket ? "]" : ".[");
    step->name = arena_copy(arena, c, (size_t)(end - c));
    if (step->quoted) {
        const Node *name = json_try(arena, "", step->name);
        step->name = name ? name->string : NULL;
    }
    return step->name && end > c && (!bracket || *end == ']') ? end + bracket : NULL;
}

bool address_parse(Arena *arena, const char *path, Address *out, Error *error)
{
    out->count = 0;
    for (const char *c = path;
         out->count < MAX_NESTING && (c = parse_step(arena, c, &out->steps[out->count++]));
         c += *c == '.') {
        if (!*c) {
            return true;
        }
    }
    return FAIL(error, FAULT_USAGE,
                "\"%s\" is not a path such as lights.sun.intensity or entities[\"Bolt.001\"].scale",
                path);
}

bool step_is_index(Step step)
{
    enum { MOST_DIGITS = 8 };
    const size_t digits = strspn(step.name, "0123456789");
    return !step.quoted && !step.name[digits] && digits <= MOST_DIGITS;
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
