/* diorama match: finds the values that bring a scene's picture nearest to a target. */
#include "studio/match/match.h"
#include "base/console.h"
#include "cli/commands.h"
#include "format/limits.h"
#include "studio/match/fit.h"

#include <stdlib.h>

enum { ALPHA = 3, ERROR_DECIMALS = 3 };

typedef struct WantedPixel {
    uint32_t x, y;
    Color color;
} WantedPixel;

static bool parse_pixel(Arena *arena, const char *text, WantedPixel *out, Error *error)
{
    const char *comma = strchr(text, ',');
    const char *equals = comma ? strchr(comma, '=') : NULL;
    if (!equals ||
        !parse_whole(arena_copy(arena, text, (size_t)(comma - text)), 0, UINT32_MAX, &out->x) ||
        !parse_whole(arena_copy(arena, comma + 1, (size_t)(equals - comma - 1)), 0, UINT32_MAX,
                     &out->y) ||
        !color_from_hex(equals + 1, &out->color)) {
        return FAIL(error, FAULT_USAGE, "--pixel takes X,Y=#rrggbb; found \"%s\"", text);
    }
    return true;
}

static bool paint_pixel(Arena *arena, const char *text, Picture *target, Error *error)
{
    WantedPixel wanted;
    if (!parse_pixel(arena, text, &wanted, error)) {
        return false;
    }
    if (wanted.x >= target->width || wanted.y >= target->height) {
        return FAIL(error, FAULT_USAGE, "--pixel %s is outside the picture, which is %u by %u",
                    text, target->width, target->height);
    }
    uint8_t *pixel = picture_at(target, wanted.x, wanted.y);
    for (size_t i = 0; i < IMAGE_CHANNELS; i++) {
        pixel[i] = (uint8_t)lroundf(wanted.color.value[i] * UINT8_MAX);
    }
    return true;
}

static bool read_target(const Options *options, Picture *out, Error *error)
{
    const char *path = options->given[OPTION_TO];
    if (!picture_read(path, out, NULL, error)) {
        return false;
    }
    if (MAX(out->width, out->height) > MAX_OUTPUT_SIDE) {
        return FAIL(error, FAULT_INPUT, "%s is larger than the limit of 8,192 pixels a side", path);
    }
    if (options->width > 0 && (options->width != out->width || options->height != out->height)) {
        return FAIL(error, FAULT_USAGE, "%s is %u by %u, and gives the size; leave --size out",
                    path, out->width, out->height);
    }
    return true;
}

static bool is_all_transparent(const Picture *picture)
{
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        if (picture->pixels[i * IMAGE_CHANNELS + ALPHA] > 0) {
            return false;
        }
    }
    return true;
}

/* Release its pixels even after a failure. */
static bool make_target(Options *options, const Studio *studio, Picture *out, Error *error)
{
    Shot shot;
    if (!studio_make_shot(studio, NULL, &shot, error)) {
        return false;
    }
    if (!options->given[OPTION_TO]) {
        *out = picture_create(shot.width, shot.height);
    } else if (!read_target(options, out, error)) {
        return false;
    }
    for (size_t i = 0; i < options->pixels.count; i++) {
        if (!paint_pixel(&options->arena, options->pixels.items[i], out, error)) {
            return false;
        }
    }
    if (is_all_transparent(out)) {
        return FAIL(error, FAULT_INPUT, "the target is all transparent, so nothing can be matched");
    }
    return true;
}

/* A colour's channel may well be 0, so only a knob that is all at an end counts. */
static bool is_at_limit(const Knob *knob)
{
    bool is_all_least = true;
    for (uint32_t i = 0; i < knob->count; i++) {
        if (knob->numbers.raw[i] >= knob_most(knob)) {
            return true;
        }
        is_all_least = is_all_least && knob->numbers.raw[i] <= knob_least(knob);
    }
    return is_all_least;
}

/* Lists the settings of the knobs that have an effect, and warns of what fell short. */
static Settings conclude(Arena *arena, const Knobs *knobs, const MatchResult *result)
{
    Settings settings = {0};
    Text at_limit = {0};
    for (size_t i = 0; i < knobs->count; i++) {
        const Knob *knob = &knobs->items[i];
        if (!result->has_effect[i]) {
            console_message("diorama: warning: %s has no effect on the target's pixels, and is "
                            "left as it is",
                            knob->path);
            continue;
        }
        knob_add_settings(arena, knob, &settings);
        if (is_at_limit(knob)) {
            text_format(&at_limit, "%s%s",
                        at_limit.size > 0 ? ", " : "; at the end of its range: ", knob->path);
        }
    }
    if (result->error_after > REACHED_LEVELS) {
        console_message("diorama: warning: the target is out of reach: the nearest that was found "
                        "is still %.1f levels off%s",
                        result->error_after, text_string(&at_limit));
    }
    text_release(&at_limit);
    return settings;
}

static void write_json(const Settings *settings, const MatchResult *result, Text *out)
{
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL, JSON_LINES);
    json_begin_object(&json, "values", JSON_LINES);
    for (size_t i = 0; i < settings->count; i++) {
        json_write_raw(&json, settings->items[i].path, settings->items[i].value);
    }
    json_end_object(&json);
    json_write_fixed(&json, "error_before", result->error_before, ERROR_DECIMALS);
    json_write_fixed(&json, "error_after", result->error_after, ERROR_DECIMALS);
    json_write_integer(&json, "drawings", result->drawing_count);
    json_end_object(&json);
    json_finish(&json);
}

/* With no spaces in a value, a line is one word for "diorama set". */
static void write_lines(const Settings *settings, Text *out)
{
    for (size_t i = 0; i < settings->count; i++) {
        const Override *setting = &settings->items[i];
        text_add_printable(out, setting->path, strlen(setting->path));
        text_add(out, "=");
        for (const char *c = setting->value; *c; c++) {
            text_add_bytes(out, c, *c == ' ' ? 0 : 1);
        }
        text_add(out, "\n");
    }
}

static bool save(Options *options, const Settings *settings, Error *error)
{
    EditOp *ops = ARENA_NEW(&options->arena, EditOp, settings->count);
    for (size_t i = 0; i < settings->count; i++) {
        const Override *setting = &settings->items[i];
        ops[i] = (EditOp){.kind = EDIT_SET,
                          .path = setting->path,
                          .value = setting->value,
                          .label = setting->label};
    }
    return command_edit(options, ops, settings->count, error);
}

/* The values are printed before they are saved, so that a failure to write loses no work. */
static bool report(Options *options, const Knobs *knobs, const MatchResult *result, Error *error)
{
    const Settings settings = conclude(&options->arena, knobs, result);
    Text out = {0};
    if (options->json) {
        write_json(&settings, result, &out);
    } else {
        write_lines(&settings, &out);
        console_message("The error went from %.2f to %.2f levels.", result->error_before,
                        result->error_after);
    }
    const bool ok = command_print(&out, error) &&
                    (!options->given[OPTION_WRITE] || save(options, &settings, error));
    free(settings.items);
    return ok;
}

static bool match_scene(Options *options, Studio *studio, DocumentDesc scene, Error *error)
{
    Picture target = {0};
    Knobs knobs = {0};
    MatchResult result = {0};
    const MatchDesc desc = {.studio = studio, .scene = scene, .target = &target, .knobs = &knobs};
    const bool ok = make_target(options, studio, &target, error) &&
                    knobs_find(&options->arena, studio->stage, options->frees.items,
                               options->frees.count, &knobs, error) &&
                    match_run(&desc, &result, error) && report(options, &knobs, &result, error);
    free(result.has_effect);
    free(knobs.items);
    free(target.pixels);
    return ok;
}

bool command_match(Options *options, Error *error)
{
    if (!options->given[OPTION_TO] && !options->given[OPTION_PIXEL]) {
        return FAIL(error, FAULT_USAGE,
                    "match needs a target: --to PICTURE, or --pixel X,Y=#rrggbb");
    }
    if (!options->given[OPTION_FREE]) {
        return FAIL(error, FAULT_USAGE,
                    "match needs to know what may change, as in --free 'lights.*.intensity'");
    }
    /* In "--free A B", the second PATH is a word of its own. */
    for (size_t i = 1; i < options->words.count; i++) {
        ARRAY_PUSH(options->frees, options->words.items[i]);
    }
    /* Each --set is where the search starts, and must not stand over what it finds. */
    const DocumentDesc scene = {.path = options->words.items[0],
                                .overrides = options->overrides.items,
                                .override_count = options->overrides.count};
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    studio.desc.override_count = 0;

    bool ok = studio_load(&studio, &scene);
    console_diagnostics(&studio.diagnostics);
    if (ok) {
        ok = match_scene(options, &studio, scene, error);
    } else {
        studio_blame_load(&studio, error);
    }
    studio_release(&studio);
    return ok;
}
