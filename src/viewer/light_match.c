#include "viewer/light_match.h"

#include <stdlib.h>

enum { CHANNELS = 3 };

bool light_match_begin(LightMatch *match, const Selection *selection, Error *error)
{
    const Copies *copies = &selection->item->light->def->copies;
    if (copies_vary(copies, VARY_COLOR) || copies_vary(copies, VARY_INTENSITY)) {
        return FAIL(
            error, FAULT_INPUT,
            "This light's \"vary\" replaces its colour or its intensity, so it cannot follow "
            "a pixel.");
    }
    *match = (LightMatch){.step = MATCH_AWAITS_PIXEL, .selection_stamp = selection->times_set};
    return true;
}

MatchStep light_match_step(const LightMatch *match, const Selection *selection)
{
    const bool has_its_light = selection->item && selection->item->kind == ITEM_LIGHT &&
                               match->selection_stamp == selection->times_set;
    return has_its_light ? match->step : MATCH_OFF;
}

/* Its path is left null. */
static Knob knob_at(const Selection *selection, const Moment *moment)
{
    LightDef storage;
    const LightDef *def =
        stage_light_at(selection->stage, selection->item->light, moment, &storage).def;
    const Vec3 color = color_linear(def->color, selection->stage->scene.raw);
    return knob_of_light(NULL, KNOB_RADIANCE, color, def->intensity);
}

Brightening light_match_brightening(const LightMatch *match, const Selection *selection,
                                    const Moment *moment)
{
    if (light_match_step(match, selection) != MATCH_AWAITS_PIXEL) {
        return (Brightening){0};
    }
    return (Brightening){.light = selection->item->light->def,
                         .intensity = fmaxf(knob_at(selection, moment).intensity, 1)};
}

bool light_match_take_probes(LightMatch *match, const Selection *selection, const Moment *moment,
                             const Probe *plain, const Probe *brighter, Error *error)
{
    const Vec3 gain = glms_vec3_sub(brighter->linear, plain->linear);
    if (plain->entity == NO_ENTITY || !(glms_vec3_max(gain) > 0)) {
        return FAIL(error, FAULT_INPUT, "The light does not reach that pixel. Click another.");
    }
    const Scene *scene = &selection->stage->scene;
    const float exposure = exp2f(render_at_time(scene, moment->time).exposure);
    const float added = light_match_brightening(match, selection, moment).intensity;
    const Vec3 shown = VEC3(plain->srgb[0], plain->srgb[1], plain->srgb[2]);
    match->step = MATCH_HAS_PIXEL;
    match->finishing = finishing_of(scene);
    match->pixel = (FitPixel){.light = glms_vec3_scale(plain->linear, exposure),
                              .cover = 1,
                              .shown = shown,
                              .wanted = shown,
                              .weight = 1};
    match->slope = glms_vec3_scale(gain, exposure / added);
    match->start = knob_at(selection, moment);
    return true;
}

void light_match_solve(LightMatch *match, const Selection *selection, Vec3 levels, Assignments *out)
{
    Vec3 slopes[CHANNELS] = {0};
    Unknown unknowns[CHANNELS];
    for (size_t i = 0; i < CHANNELS; i++) {
        slopes[i].raw[i] = match->slope.raw[i];
        unknowns[i] = (Unknown){.slopes = &slopes[i],
                                .least = -match->start.numbers.raw[i],
                                .most = INFINITY,
                                .is_light = true};
    }
    match->pixel.wanted = levels;
    const Fit fit = {.finishing = match->finishing,
                     .pixels = &match->pixel,
                     .pixel_count = 1,
                     .unknowns = unknowns,
                     .unknown_count = CHANNELS};
    match->is_out_of_reach = fit_solve(&fit) > REACHED_LEVELS;

    Arena arena = {0};
    Knob knob = match->start;
    knob.path = item_path(&arena, selection->item);
    for (size_t i = 0; i < CHANNELS; i++) {
        knob.numbers.raw[i] += (float)unknowns[i].step;
    }
    knob_tidy(&knob, &match->start);
    Settings settings = {0};
    knob_add_settings(&arena, &knob, &settings);
    for (size_t i = 0; i < settings.count; i++) {
        assignments_add_at(out, settings.items[i].path, settings.items[i].value);
        assignments_last(out)->clock = selection_clock(selection);
    }
    free(settings.items);
    arena_release(&arena);
}
