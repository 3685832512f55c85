#include "cli/options.h"

#include "format/limits.h"
#include "syntax/address.h"
#include "syntax/json.h"
#include "syntax/suggest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *value, *help;
} table[OPTION_COUNT] = {
    {"--set", "PATH=VALUE", "change a value for this run; repeatable"},
    {"--size", "WxH", "picture size in pixels"},
    {"--time", "T", "scene time in seconds"},
    {"--camera", "NAME", "a named camera of the scene or its models"},
    {"--shaders", "DIR", "use a copy of the built-in shaders"},
    {"--adapter", "N", "an adapter that diorama info lists"},
    {"--debug-layer", NULL, "turn on Direct3D's debug layer, on Windows"},
    {"--format", "text|json", "how to print the result"},
    {"--output", "FILE", "where to write; also -o"},
    {"--frames", "N", "how many frames"},
    {"--fps", "F", "frames a second of scene time (30)"},
    {"--start", "S", "the first frame's number (0)"},
    {"--strict", NULL, "fail on warnings"},
    {"--at-source", NULL, "change a value where it is defined"},
    {"--vary", "PATH=A,B,C", "an axis; also PATH=low:high:steps; at most twice"},
    {"--update", NULL, "write missing and failing references"},
    {"--junit", "FILE", "write the results as JUnit XML"},
    {"--report", "DIR", "write DIR/index.html with the failures' pictures"}};

void options_describe(uint32_t allowed, Text *out)
{
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (allowed >> i & 1) {
            text_format(out, "  %-13s %-11s %s\n", table[i].name,
                        table[i].value ? table[i].value : "", table[i].help);
        }
    }
}

bool parse_assignment(Arena *arena, const char *text, const char *label, Override *out,
                      Error *error)
{
    const char *equals = address_end(text);
    if (!equals) {
        return FAIL(error, FAULT_USAGE, "expected PATH=VALUE, found \"%s\"", text);
    }
    *out = (Override){.path = arena_copy(arena, text, (size_t)(equals - text)),
                      .value = equals + 1,
                      .label = label};
    Address address;
    return address_parse(arena, out->path, &address, error);
}

bool parse_whole(const char *text, uint32_t least, uint32_t most, uint32_t *out)
{
    const uint64_t value = strtoull(text, NULL, 10);
    *out = (uint32_t)value;
    return *text && !text[strspn(text, "0123456789")] && value >= least && value <= most;
}

static bool parse_real(const char *text, double *out)
{
    char *end = NULL;
    *out = strtod(text, &end);
    return end != text && !*end && fabs(*out) < 1e15;
}

static bool take(Options *o, OptionId id, const char *value, Error *error)
{
    o->given[id] = value;
    const size_t width = strcspn(value, "xX");
    bool ok = true;
    Override override;
    if (id == OPTION_SET) {
        if (!parse_assignment(&o->arena, value, "--set", &override, error)) {
            return false;
        }
        ARRAY_PUSH(o->overrides, override);
    } else if (id == OPTION_SIZE) {
        if (!value[width] ||
            !parse_whole(arena_copy(&o->arena, value, width), 1, MAX_OUTPUT_SIDE, &o->size[0]) ||
            !parse_whole(value + width + 1, 1, MAX_OUTPUT_SIDE, &o->size[1])) {
            return FAIL(error, FAULT_USAGE,
                        "--size takes WxH, each from 1 to the limit of 8,192; found \"%s\"", value);
        }
    } else if (id == OPTION_VARY) {
        ARRAY_PUSH(o->varies, value);
    } else if (id == OPTION_TIME) {
        ok = parse_real(value, &o->time);
    } else if (id == OPTION_FPS) {
        ok = parse_real(value, &o->fps) && o->fps > 1e-6;
    } else if (id == OPTION_FRAMES) {
        ok = parse_whole(value, 1, 10000000, &o->frames);
    } else if (id == OPTION_START) {
        ok = parse_whole(value, 0, 1000000000, &o->start);
    } else if (id == OPTION_ADAPTER) {
        ok = parse_whole(value, 0, UINT32_MAX, &o->gpu.adapter);
    } else if (id == OPTION_FORMAT) {
        ok = (o->json = strcmp(value, "json") == 0) || strcmp(value, "text") == 0;
    }
    o->gpu.debug_layer |= id == OPTION_DEBUG_LAYER;
    return ok || FAIL(error, FAULT_USAGE, "%s takes %s (%s); found \"%s\"", table[id].name,
                      table[id].value, table[id].help, value);
}

bool options_parse(Options *options, char **arguments, uint32_t allowed, Error *error)
{
    *options = (Options){.fps = 30};
    const char *inject = system_environment(&options->arena, "DIORAMA_TEST_LOSE_DEVICE");
    if (inject) {
        parse_whole(inject, 1, UINT32_MAX, &options->gpu.lose_at_submit);
    }
    for (bool only_words = false; *arguments; arguments++) {
        const char *word = strcmp(*arguments, "-o") == 0 ? "--output" : *arguments;
        if (only_words || word[0] != '-' || !word[1]) {
            ARRAY_PUSH(options->words, *arguments);
        } else if (!(only_words = strcmp(word, "--") == 0)) {
            const char *equals = strchr(word, '=');
            Suggestion near = {.wanted = arena_copy(&options->arena, word, strcspn(word, "="))};
            OptionId id = 0;
            for (; id < OPTION_COUNT &&
                   (!(allowed >> id & 1) || strcmp(table[id].name, near.wanted) != 0);
                 id++) {
                suggest_consider(&near, allowed >> id & 1 ? table[id].name : NULL);
            }
            if (id == OPTION_COUNT) {
                return FAIL(error, FAULT_USAGE, "this command has no option %s%s", near.wanted,
                            suggest_hint(&near));
            }
            if (table[id].value ? !equals && !arguments[1] : equals != NULL) {
                return FAIL(error, FAULT_USAGE, "%s takes %s", word,
                            table[id].value ? table[id].value : "no value");
            }
            if (!take(options, id,
                      !table[id].value ? ""
                      : equals         ? equals + 1
                                       : *++arguments,
                      error)) {
                return false;
            }
        }
    }
    return true;
}

void options_release(Options *options)
{
    free(options->words.items);
    free(options->varies.items);
    free(options->overrides.items);
    arena_release(&options->arena);
}
