#include "cli/options.h"

#include "base/console.h"
#include "format/limits.h"
#include "studio/outputs.h"
#include "syntax/address.h"
#include "syntax/suggest.h"

#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static_assert(OPTION_COUNT < sizeof(OptionSet) * CHAR_BIT, "every option needs a bit");

enum { DEFAULT_FPS = 30 };
/* The last frame's number, which adds MAX_FRAMES to this, fits 32 bits. */
enum { MAX_START = 1000000000 };
/* Within these, the time of every frame is finite. */
#define MAX_REAL 1e15
#define MIN_FPS 1e-6

/* Help lists them in the order of their ids. */
static const OptionInfo option_table[] = {
    [OPTION_SET] = {.name = "--set",
                    .value = "PATH=VALUE",
                    .help = "change a value for this run; repeatable"},
    [OPTION_SIZE] = {.name = "--size", .value = "WxH", .help = "picture size in pixels"},
    [OPTION_TIME] = {.name = "--time", .value = "T", .help = "scene time in seconds"},
    [OPTION_CAMERA] = {.name = "--camera",
                       .value = "NAME",
                       .help = "a named camera of the scene or its models"},
    [OPTION_SHADERS] = {.name = "--shaders",
                        .value = "DIR",
                        .help = "use a copy of the built-in shaders"},
    [OPTION_ADAPTER] = {.name = "--adapter",
                        .value = "N",
                        .help = "an adapter that diorama info lists"},
    [OPTION_DEBUG_LAYER] = {.name = "--debug-layer",
                            .help = "turn on Direct3D's debug layer, on Windows"},
    [OPTION_FORMAT] = {.name = "--format", .value = "text|json", .help = "how to print the result"},
    [OPTION_OUTPUT] = {.name = "--output", .value = "FILE", .help = "where to write; also -o"},
    [OPTION_FRAMES] = {.name = "--frames", .value = "N", .help = "how many frames"},
    [OPTION_FPS] = {.name = "--fps", .value = "F", .help = "frames a second of scene time (30)"},
    [OPTION_START] = {.name = "--start", .value = "S", .help = "the first frame's number (0)"},
    [OPTION_TURNTABLE] = {.name = "--turntable", .help = "orbit the camera once in the duration"},
    [OPTION_ALL_CAMERAS] = {.name = "--all-cameras", .help = "draw each camera; -o needs {camera}"},
    [OPTION_PASS] = {.name = "--pass",
                     .value = "A,B",
                     .help = "of color, depth, normal and id; for several, -o needs {pass}"},
    [OPTION_MODELS] = {.name = "--models", .help = "take a folder's models, and not its scenes"},
    [OPTION_STRICT] = {.name = "--strict", .help = "fail on warnings"},
    [OPTION_ALLOW] = {.name = "--allow",
                      .value = "CODE",
                      .help = "turn off the warnings of one code; repeatable"},
    [OPTION_MAX_TRIANGLES] = {.name = "--max-triangles",
                              .value = "N",
                              .help = "fail a file that draws more"},
    [OPTION_MAX_TEXTURE] = {.name = "--max-texture",
                            .value = "N",
                            .help = "fail a file that has a texture wider or taller"},
    [OPTION_AT_SOURCE] = {.name = "--at-source", .help = "change a value where it is defined"},
    [OPTION_VARY] = {.name = "--vary",
                     .value = "PATH=A,B,C",
                     .help = "an axis; also PATH=low:high:steps; at most twice"},
    [OPTION_UPDATE] = {.name = "--update", .help = "write missing and failing references"},
    [OPTION_PRUNE] = {.name = "--prune",
                      .help = "if all pass, delete the references that no test has"},
    [OPTION_FILTER] = {.name = "--filter",
                       .value = "TEXT",
                       .help = "run only the tests whose \"FILE: NAME\" holds it"},
    [OPTION_SHARD] = {.name = "--shard",
                      .value = "I/N",
                      .help = "run every Nth test, starting with the Ith"},
    [OPTION_JUNIT] = {.name = "--junit", .value = "FILE", .help = "write the results as JUnit XML"},
    [OPTION_REPORT] = {.name = "--report",
                       .value = "DIR",
                       .help = "write DIR/index.html with the failures' pictures"},
    [OPTION_CHECK] = {.name = "--check", .help = "write nothing, and fail if a file would change"},
    [OPTION_FULL] = {.name = "--full", .help = "print every resolved value, by its PATH"},
    [OPTION_TO] = {.name = "--to",
                   .value = "PICTURE",
                   .help = "the target; its transparent pixels do not count"},
    [OPTION_PIXEL] = {.name = "--pixel",
                      .value = "X,Y=#rrggbb",
                      .help = "the colour that one pixel should have; repeatable"},
    [OPTION_FREE] = {.name = "--free",
                     .value = "PATH",
                     .help = "a value that may change; * is every name; repeatable"},
    [OPTION_WRITE] = {.name = "--write", .help = "save the values, as set does"},
};
static_assert(COUNT_OF(option_table) == OPTION_COUNT, "every option needs a row");

const OptionInfo *option_info(OptionId id)
{
    return &option_table[id];
}

void option_add_choices(OptionId id, Text *out)
{
    if (id == OPTION_FORMAT) {
        text_add(out, " text json");
    } else if (id == OPTION_PASS) {
        for (OutputPass pass = 0; pass < OUTPUT_PASS_COUNT; pass++) {
            text_format(out, " %s", output_pass_words[pass]);
        }
    } else if (id == OPTION_ALLOW) {
        for (Code code = 0; code < CODE_NOTE; code++) {
            if (code_severity(code) != DIAGNOSTIC_ERROR) {
                text_format(out, " %s", code_name(code));
            }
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
    const char *path = arena_copy(arena, text, (size_t)(equals - text));
    Address unused;
    if (!address_parse(arena, path, &unused, error)) {
        return false;
    }
    *out = (Override){.path = path, .value = equals + 1, .label = label};
    return true;
}

bool parse_whole(const char *text, uint32_t least, uint32_t most, uint32_t *out)
{
    const size_t digits = strspn(text, DECIMAL_DIGITS);
    const uint64_t value = strtoull(text, NULL, 10);
    if (digits == 0 || text[digits] != '\0' || value < least || value > most) {
        return false;
    }
    *out = (uint32_t)value;
    return true;
}

static bool parse_real(const char *text, double *out)
{
    char *end = NULL;
    *out = strtod(text, &end);
    return end != text && *end == '\0' && fabs(*out) < MAX_REAL;
}

static void print_warning(const char *message)
{
    console_message("diorama: warning: %s", message);
}

static bool parse_size(Options *options, const char *text)
{
    const char *cross = strpbrk(text, "xX");
    if (!cross) {
        return false;
    }
    const char *width = arena_copy(&options->arena, text, (size_t)(cross - text));
    return parse_whole(width, 1, MAX_OUTPUT_SIDE, &options->width) &&
           parse_whole(cross + 1, 1, MAX_OUTPUT_SIDE, &options->height);
}

static bool parse_shard(Options *options, const char *text)
{
    const char *slash = strchr(text, '/');
    if (!slash) {
        return false;
    }
    const char *first = arena_copy(&options->arena, text, (size_t)(slash - text));
    return parse_whole(slash + 1, 1, UINT32_MAX, &options->shard_count) &&
           parse_whole(first, 1, options->shard_count, &options->shard);
}

static bool take_pass(Options *options, const char *word, Error *error)
{
    Suggestion suggestion = {.wanted = word};
    for (OutputPass pass = 0; pass < OUTPUT_PASS_COUNT; pass++) {
        if (strcmp(output_pass_words[pass], word) == 0) {
            options->passes |= 1U << pass;
            return true;
        }
        suggest_consider(&suggestion, output_pass_words[pass]);
    }
    return FAIL(error, FAULT_USAGE, "--pass takes color, depth, normal and id; found \"%s\"%s",
                word, suggest_hint(&suggestion));
}

static bool take_code(Options *options, const char *word, Error *error)
{
    Suggestion suggestion = {.wanted = word};
    for (Code code = 0; code < CODE_NOTE; code++) {
        if (strcmp(code_name(code), word) != 0) {
            suggest_consider(&suggestion, code_name(code));
        } else if (code_severity(code) == DIAGNOSTIC_ERROR) {
            return FAIL(error, FAULT_USAGE, "--allow takes a warning's code, and %s is an error",
                        word);
        } else {
            options->allowed |= CODE_BIT(code);
            return true;
        }
    }
    return FAIL(error, FAULT_USAGE, "no warning has the code \"%s\"%s", word,
                suggest_hint(&suggestion));
}

/* `list` has commas between its words, each of which may follow a space. */
static bool take_each(Options *options, const char *list,
                      bool (*take)(Options *options, const char *word, Error *error), Error *error)
{
    for (;;) {
        list += strspn(list, " ");
        const size_t size = strcspn(list, ",");
        if (!take(options, arena_copy(&options->arena, list, size), error)) {
            return false;
        }
        if (list[size] == '\0') {
            return true;
        }
        list += size + 1;
    }
}

/* For the options whose help says enough of what they take. Returns whether the value suits. */
static bool parse_plain_value(Options *options, OptionId id, const char *value)
{
    switch (id) {
    case OPTION_TIME:
        return parse_real(value, &options->time);
    case OPTION_FPS:
        return parse_real(value, &options->fps) && options->fps > MIN_FPS;
    case OPTION_FRAMES:
        return parse_whole(value, 1, MAX_FRAMES, &options->frames);
    case OPTION_START:
        return parse_whole(value, 0, MAX_START, &options->start);
    case OPTION_MAX_TRIANGLES:
        return parse_whole(value, 0, UINT32_MAX, &options->max_triangles);
    case OPTION_MAX_TEXTURE:
        return parse_whole(value, 0, UINT32_MAX, &options->max_texture);
    case OPTION_SHARD:
        return parse_shard(options, value);
    case OPTION_ADAPTER:
        return parse_whole(value, 0, UINT32_MAX, &options->gpu.adapter);
    case OPTION_FORMAT:
        options->json = strcmp(value, "json") == 0;
        return options->json || strcmp(value, "text") == 0;
    case OPTION_VARY:
        ARRAY_PUSH(options->varies, value);
        return true;
    case OPTION_FREE:
        ARRAY_PUSH(options->frees, value);
        return true;
    case OPTION_PIXEL:
        ARRAY_PUSH(options->pixels, value);
        return true;
    case OPTION_DEBUG_LAYER:
        options->gpu.debug_layer = true;
        options->gpu.warn = print_warning;
        return true;
    default:
        return true;
    }
}

static bool take_value(Options *options, OptionId id, const char *value, Error *error)
{
    const OptionInfo *info = &option_table[id];
    options->given[id] = value;
    if (id == OPTION_SET) {
        Override override;
        if (!parse_assignment(&options->arena, value, info->name, &override, error)) {
            return false;
        }
        ARRAY_PUSH(options->overrides, override);
    } else if (id == OPTION_PASS) {
        return take_each(options, value, take_pass, error);
    } else if (id == OPTION_ALLOW) {
        return take_each(options, value, take_code, error);
    } else if (id == OPTION_SIZE) {
        if (!parse_size(options, value)) {
            return FAIL(error, FAULT_USAGE,
                        "--size takes WxH, each from 1 to the limit of 8,192; found \"%s\"", value);
        }
    } else if (!parse_plain_value(options, id, value)) {
        return FAIL(error, FAULT_USAGE, "%s takes %s (%s); found \"%s\"", info->name, info->value,
                    info->help, value);
    }
    return true;
}

static bool find_option(const char *name, OptionSet allowed, OptionId *out, Error *error)
{
    Suggestion suggestion = {.wanted = name};
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (!(allowed & OPTION_BIT(id))) {
            continue;
        }
        if (strcmp(option_table[id].name, name) == 0) {
            *out = id;
            return true;
        }
        suggest_consider(&suggestion, option_table[id].name);
    }
    return FAIL(error, FAULT_USAGE, "this command has no option %s%s", name,
                suggest_hint(&suggestion));
}

/* The arguments that have not been read yet. */
typedef struct Arguments {
    char **next;
} Arguments;

/* Null once there is none. */
static const char *take_argument(Arguments *arguments)
{
    const char *argument = *arguments->next;
    if (argument) {
        arguments->next++;
    }
    return argument;
}

/* `word` is "--flag", "--name=VALUE", or "--name" with its value in the next argument. */
static bool take_option(Options *options, const char *word, Arguments *rest, OptionSet allowed,
                        Error *error)
{
    const char *name = arena_copy(&options->arena, word, strcspn(word, "="));
    OptionId id;
    if (!find_option(name, allowed, &id, error)) {
        return false;
    }
    const char *wanted = option_table[id].value;
    const char *equals = strchr(word, '=');
    if (!wanted && equals) {
        return FAIL(error, FAULT_USAGE, "%s takes no value", word);
    }
    if (!wanted) {
        return take_value(options, id, "", error);
    }
    const char *value = equals ? equals + 1 : take_argument(rest);
    if (!value) {
        return FAIL(error, FAULT_USAGE, "%s takes %s", word, wanted);
    }
    return take_value(options, id, value, error);
}

static void read_environment(Options *options)
{
    const char *submission = system_environment(&options->arena, "DIORAMA_TEST_LOSE_DEVICE");
    if (submission) {
        parse_whole(submission, 1, UINT32_MAX, &options->gpu.lose_at_submit);
    }
    options->gpu.lose_at_label = system_environment(&options->arena, "DIORAMA_TEST_LOSE_ON");
    options->gpu.treats_software_as_gpu =
        system_environment(&options->arena, "DIORAMA_TEST_AS_GPU") != NULL;
}

bool options_parse(Options *options, char **arguments, OptionSet allowed, Error *error)
{
    *options = (Options){.fps = DEFAULT_FPS};
    read_environment(options);
    Arguments rest = {.next = arguments};
    bool options_have_ended = false;
    while (*rest.next) {
        const char *word = take_argument(&rest);
        const bool is_option = !options_have_ended && word[0] == '-' && word[1] != '\0';
        if (!is_option) {
            ARRAY_PUSH(options->words, word);
        } else if (strcmp(word, "--") == 0) {
            options_have_ended = true;
        } else {
            const char *long_form = strcmp(word, "-o") == 0 ? "--output" : word;
            if (!take_option(options, long_form, &rest, allowed, error)) {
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
    free(options->frees.items);
    free(options->pixels.items);
    free(options->overrides.items);
    arena_release(&options->arena);
}
