/* diorama match: finds the values that bring a scene's picture nearest to a target. */
#include "studio/match/match.h"
#include "base/console.h"
#include "cli/commands.h"
#include "cli/match_target.h"
#include "studio/match/fit.h"
#include "studio/values/comparing.h"

#include <stdlib.h>

enum { ERROR_DECIMALS = 3 };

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
        if (result->effects[i] != EFFECT_SOME) {
            console_message("diorama: warning: %s %s, and is left as it is", knob->path,
                            result->effects[i] == EFFECT_NONE
                                ? "has no effect on the target's pixels"
                                : "cannot vary smoothly, as a whole number cannot");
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

/* Returns a reference to the stage that the edit would lead to; or null. */
static const Stage *resolve_edit(Loader *loader, const EditDesc *edit, ResolvedTree *out)
{
    Diagnostics ignored = {0}; /* The save meets the same errors. */
    Drafts drafts = {0};
    const Stage *stage = NULL;
    if (edit_apply(&drafts, edit, &ignored)) {
        const DocumentDesc desc = drafts_describe(&drafts, edit->path);
        stage = loader_load(loader, &desc, NULL, NULL, &ignored);
    }
    if (stage) {
        resolved_add_values(out, stage, RESOLVE_PICTURE);
    }
    drafts_release(&drafts);
    diagnostics_release(&ignored);
    return stage;
}

/* A "$name" that other values share would carry the change to them, which was not what was drawn.
 */
static bool check_source_is_unshared(Loader *loader, EditDesc edit, Error *error)
{
    ResolvedTree matched = {0};
    ResolvedTree written = {0};
    edit.mode = OVERRIDE_HERE;
    const Stage *matched_stage = resolve_edit(loader, &edit, &matched);
    edit.mode = OVERRIDE_AT_SOURCE;
    const Stage *written_stage = resolve_edit(loader, &edit, &written);
    ValueChanges changes = {0};
    if (matched_stage && written_stage) {
        changes = values_compare(&written.arena, &matched, &written);
    }
    const bool ok =
        changes.count == 0 ||
        FAIL(error, FAULT_INPUT,
             "nothing was written: %s shares a named value, so --at-source would spoil "
             "the match; free that value itself, as values.NAME, or leave the option out",
             changes.items[0].path);
    free(changes.items);
    resolved_release(&matched);
    resolved_release(&written);
    shared_release(matched_stage);
    shared_release(written_stage);
    return ok;
}

static bool save(Options *options, Loader *loader, const Settings *settings, Error *error)
{
    EditOp *ops = ARENA_NEW(&options->arena, EditOp, settings->count);
    for (size_t i = 0; i < settings->count; i++) {
        const Override *setting = &settings->items[i];
        ops[i] = (EditOp){.kind = EDIT_SET,
                          .path = setting->path,
                          .value = setting->value,
                          .label = setting->label};
    }
    const EditDesc edit = {
        .path = options->words.items[0], .ops = ops, .op_count = settings->count};
    return (!options->given[OPTION_AT_SOURCE] || check_source_is_unshared(loader, edit, error)) &&
           command_edit(options, ops, settings->count, error);
}

/* The values are printed before they are saved, so that a failure to write loses no work. */
static bool report(Options *options, Loader *loader, const Knobs *knobs, const MatchResult *result,
                   Error *error)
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
                    (!options->given[OPTION_WRITE] || save(options, loader, &settings, error));
    free(settings.items);
    return ok;
}

static bool match_scene(Options *options, Studio *studio, DocumentDesc scene, Error *error)
{
    Picture target = {0};
    Knobs knobs = {0};
    MatchResult result = {0};
    const MatchDesc desc = {.studio = studio, .scene = scene, .target = &target, .knobs = &knobs};
    const bool ok = match_target_make(options, studio, &target, error) &&
                    knobs_find(&options->arena, studio->stage, options->frees.items,
                               options->frees.count, &knobs, error) &&
                    match_run(&desc, &result, error) &&
                    report(options, studio->loader, &knobs, &result, error);
    free(result.effects);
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
    if (options->given[OPTION_AT_SOURCE] && !options->given[OPTION_WRITE]) {
        return FAIL(error, FAULT_USAGE, "--at-source says where --write saves, so it needs that");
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
