#include "studio/match/match.h"

#include "base/console.h"
#include "studio/match/fit.h"

#include <stdlib.h>

enum {
    MOST_ROUNDS = 60,
    MOST_SETBACKS = 5, /* In a row. */
    /* The fit looks at so many of the target's pixels, spread evenly. Its time goes by the square
     * of the unknowns, so many of those get fewer. */
    MOST_FITTED_PIXELS = 32768,
    MANY_UNKNOWNS = 64,
    COLOR_CHANNELS = 3,
    ALPHA = 3, /* Its index. */
};

#define LEAST_GAIN 0.002 /* Of the error, for another round to be worth its drawings. */
/* Of a knob's scale. Light has 11 bits, which less would get lost in. */
#define NUDGE_SHARE 0.04F
#define BRIGHTENING 4.0F    /* The same for a light, which may take any step. */
#define TRUST_SHRINKING 3.0 /* After a step that made things worse. */
#define TRUST_GROWTH 2.0

/* The scene, drawn with some numbers. */
typedef struct Drawing {
    FitPixel *pixels;
    double error;
} Drawing;

typedef struct Matcher {
    const MatchDesc *desc;
    MatchResult *result;
    Arena arena;
    Knob *knobs, *tried; /* The best so far, and room for others. */
    size_t knob_count;
    ARRAY(size_t) places; /* Of the fitted pixels, in the picture. */
    Fit fit;
    Drawing best, candidate;
    double trust; /* How much of its scale a number may step. At 1, lights have no bound. */
    uint32_t round;
} Matcher;

static size_t pixel_count(const Picture *picture)
{
    return (size_t)picture->width * picture->height;
}

static Vec3 levels_at(const Picture *picture, size_t place)
{
    const uint8_t *pixel = picture->pixels + place * IMAGE_CHANNELS;
    return VEC3(pixel[0], pixel[1], pixel[2]);
}

static float weight_at(const Picture *target, size_t place)
{
    return (float)target->pixels[place * IMAGE_CHANNELS + ALPHA] / UINT8_MAX;
}

static Vec3 light_at(const FloatImage *image, size_t place)
{
    const float *texel = image->texels + place * IMAGE_CHANNELS;
    return VEC3(texel[0], texel[1], texel[2]);
}

static void choose_places(Matcher *matcher)
{
    const Picture *target = matcher->desc->target;
    size_t counted = 0;
    for (size_t place = 0; place < pixel_count(target); place++) {
        counted += weight_at(target, place) > 0 ? 1 : 0;
    }
    const bool has_many = matcher->fit.unknown_count > MANY_UNKNOWNS;
    const size_t wanted = MIN(counted, has_many ? MOST_FITTED_PIXELS / 4 : MOST_FITTED_PIXELS);
    size_t owed = 0;
    for (size_t place = 0; place < pixel_count(target); place++) {
        owed += weight_at(target, place) > 0 ? wanted : 0;
        if (owed >= counted) {
            owed -= counted;
            ARRAY_PUSH(matcher->places, place);
        }
    }
}

/* Numbers that are each within range may still be refused together, as a spot's two angles. */
static bool load(Matcher *matcher, const Knob *knobs)
{
    Arena arena = {0};
    DocumentDesc desc = matcher->desc->scene;
    Settings settings = {0};
    for (size_t i = 0; i < desc.override_count; i++) {
        ARRAY_PUSH(settings, desc.overrides[i]);
    }
    for (size_t i = 0; i < matcher->knob_count; i++) {
        const Knob *start = &matcher->desc->knobs->items[i];
        if (knobs[i].kind != start->kind || !glms_vec4_eqv(knobs[i].numbers, start->numbers)) {
            knob_add_settings(&arena, &knobs[i], &settings);
        }
    }
    desc.overrides = settings.items;
    desc.override_count = settings.count;
    const bool is_loaded = studio_load(matcher->desc->studio, &desc);
    free(settings.items);
    arena_release(&arena);
    return is_loaded;
}

static bool make_shot(const Matcher *matcher, Shot *out, Error *error)
{
    if (!studio_make_shot(matcher->desc->studio, NULL, out, error)) {
        return false;
    }
    out->width = matcher->desc->target->width;
    out->height = matcher->desc->target->height;
    return true;
}

/* Of the stage that was loaded last. Release `out->texels` with free. */
static bool draw_light(Matcher *matcher, FloatImage *out, Error *error)
{
    Studio *studio = matcher->desc->studio;
    Shot shot;
    if (!make_shot(matcher, &shot, error)) {
        return false;
    }
    shot.linear = true;
    matcher->result->drawing_count++;
    return studio_draw(studio, &shot, error) && renderer_read_linear(studio->renderer, out, error);
}

static double error_of(const Picture *picture, const Picture *target)
{
    double sum = 0;
    double total_weight = 0;
    for (size_t place = 0; place < pixel_count(target); place++) {
        const float weight = weight_at(target, place);
        sum += weight * glms_vec3_distance2(levels_at(picture, place), levels_at(target, place));
        total_weight += weight;
    }
    return sqrt(sum / (total_weight * COLOR_CHANNELS));
}

static bool draw(Matcher *matcher, Drawing *out, Error *error)
{
    const Picture *target = matcher->desc->target;
    FloatImage light = {0};
    Picture picture = {0};
    Shot shot;
    const bool ok = draw_light(matcher, &light, error) && make_shot(matcher, &shot, error) &&
                    studio_take_picture(matcher->desc->studio, &shot, &picture, error);
    for (size_t i = 0; ok && i < matcher->places.count; i++) {
        const size_t place = matcher->places.items[i];
        out->pixels[i] = (FitPixel){.light = light_at(&light, place),
                                    .cover = light.texels[place * IMAGE_CHANNELS + ALPHA],
                                    .shown = levels_at(&picture, place),
                                    .wanted = levels_at(target, place),
                                    .weight = weight_at(target, place)};
    }
    if (ok) {
        out->error = error_of(&picture, target);
    }
    free(light.texels);
    free(picture.pixels);
    return ok;
}

static bool load_with(Matcher *matcher, size_t index, const Knob *changed)
{
    memcpy(matcher->tried, matcher->knobs, matcher->knob_count * sizeof(Knob));
    matcher->tried[index] = *changed;
    return load(matcher, matcher->tried);
}

/* The loaded stage differs from the best in one knob. For each of `count` unknowns of that, `gains`
 * says what share of each channel's change a step of 1 would give. */
static bool measure_slopes(Matcher *matcher, size_t knob, Unknown *unknowns, const Vec3 *gains,
                           uint32_t count, Error *error)
{
    FloatImage light;
    if (!draw_light(matcher, &light, error)) {
        return false;
    }
    bool has_effect = false;
    for (size_t i = 0; i < matcher->places.count; i++) {
        const Vec3 change = glms_vec3_sub(light_at(&light, matcher->places.items[i]),
                                          matcher->best.pixels[i].light);
        for (uint32_t part = 0; part < count; part++) {
            unknowns[part].slopes[i] = glms_vec3_mul(change, gains[part]);
            has_effect = has_effect || !vec3_is_zero(unknowns[part].slopes[i]);
        }
    }
    KnobEffect *effect = &matcher->result->effects[knob];
    *effect = has_effect || *effect == EFFECT_SOME ? EFFECT_SOME : EFFECT_NONE;
    free(light.texels);
    return true;
}

static float brightened_intensity(const Knob *knob)
{
    const float now =
        knob->kind == KNOB_COLOR ? knob->intensity : glms_vec3_max(glms_vec3(knob->numbers));
    return BRIGHTENING * fmaxf(now, 1);
}

/* Each channel of a light gives only that channel of a pixel, so one drawing measures all three. */
static bool measure_light(Matcher *matcher, size_t index, Unknown *unknowns, Error *error)
{
    const Knob *knob = &matcher->knobs[index];
    const float bright = brightened_intensity(knob);
    const KnobKind kind = knob->kind == KNOB_INTENSITY ? KNOB_INTENSITY : KNOB_RADIANCE;
    const Knob brightened = knob_of_light(knob->path, kind, VEC3(1, 1, 1), bright);
    const float unit = knob->kind == KNOB_COLOR ? knob->intensity : 1;
    Vec3 gains[COUNT_OF(knob->color.raw)] = {0};
    for (uint32_t i = 0; i < knob->count; i++) {
        gains[i].raw[i] = unit / (bright - unit * knob->numbers.raw[i]);
    }
    if (knob->kind == KNOB_INTENSITY) {
        gains[0] = glms_vec3_broadcast(gains[0].x);
    }
    return !load_with(matcher, index, &brightened) ||
           measure_slopes(matcher, index, unknowns, gains, knob->count, error);
}

/* It goes up, or else down. If the scene refuses both, the slopes stay as they were. */
static bool measure_number(Matcher *matcher, size_t index, uint32_t part, Unknown *unknown,
                           Error *error)
{
    const Knob *knob = &matcher->knobs[index];
    const float nudge = NUDGE_SHARE * knob_scale(knob, part);
    const float steps[] = {nudge, -nudge};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Knob nudged = *knob;
        nudged.numbers.raw[part] += steps[i];
        if (load_with(matcher, index, &nudged)) {
            const Vec3 gain = glms_vec3_broadcast(1 / steps[i]);
            return measure_slopes(matcher, index, unknown, &gain, 1, error);
        }
    }
    return true;
}

static void show_progress(const Matcher *matcher, size_t done)
{
    Text label = {0};
    text_format(&label, "Matching: round %u, error %.2f", matcher->round, matcher->best.error);
    console_progress(label.data, done, matcher->fit.unknown_count + 1);
    text_release(&label);
}

static bool measure_all(Matcher *matcher, Error *error)
{
    size_t first = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < matcher->knob_count; i++) {
        const Knob *knob = &matcher->knobs[i];
        Unknown *unknowns = matcher->fit.unknowns + first;
        show_progress(matcher, first);
        if (knob->kind != KNOB_PLAIN) {
            ok = measure_light(matcher, i, unknowns, error);
        }
        for (uint32_t part = 0; ok && knob->kind == KNOB_PLAIN && part < knob->count; part++) {
            ok = measure_number(matcher, i, part, &unknowns[part], error);
        }
        first += knob->count;
    }
    return ok;
}

static void bound_steps(Matcher *matcher)
{
    Unknown *unknown = matcher->fit.unknowns;
    for (size_t i = 0; i < matcher->knob_count; i++) {
        const Knob *knob = &matcher->knobs[i];
        for (uint32_t part = 0; part < knob->count; part++, unknown++) {
            const double number = knob->numbers.raw[part];
            unknown->is_light = knob->kind != KNOB_PLAIN && matcher->trust >= 1;
            const double reach =
                unknown->is_light ? INFINITY : matcher->trust * knob_scale(knob, part);
            unknown->least = fmin(fmax(knob_least(knob) - number, -reach), 0);
            unknown->most = fmax(fmin(knob_most(knob) - number, reach), 0);
        }
    }
}

/* Fills `tried`. Returns the largest step, as a share of its number's scale. */
static double take_steps(Matcher *matcher)
{
    const Unknown *unknown = matcher->fit.unknowns;
    double largest = 0;
    for (size_t i = 0; i < matcher->knob_count; i++) {
        const Knob *knob = &matcher->knobs[i];
        Knob *moved = &matcher->tried[i];
        *moved = *knob;
        for (uint32_t part = 0; part < knob->count; part++, unknown++) {
            moved->numbers.raw[part] += (float)unknown->step;
        }
        knob_tidy(moved, knob);
        for (uint32_t part = 0; part < knob->count; part++) {
            const double step = moved->numbers.raw[part] - knob->numbers.raw[part];
            largest = fmax(largest, fabs(step) / knob_scale(knob, part));
        }
    }
    return largest;
}

/* A light's slopes hold at any amount, but grow coarse beyond the step that measured them. */
static bool steps_outdate_slopes(const Matcher *matcher)
{
    for (size_t i = 0; i < matcher->knob_count; i++) {
        const Knob *knob = &matcher->knobs[i];
        if (knob->kind == KNOB_PLAIN ||
            brightened_intensity(&matcher->tried[i]) > BRIGHTENING * brightened_intensity(knob)) {
            return true;
        }
    }
    return false;
}

static void accept(Matcher *matcher)
{
    const Drawing earlier = matcher->best;
    matcher->best = matcher->candidate;
    matcher->candidate = earlier;
    memcpy(matcher->knobs, matcher->tried, matcher->knob_count * sizeof(Knob));
    matcher->trust = fmin(matcher->trust * TRUST_GROWTH, 1);
}

static bool search(Matcher *matcher, Error *error)
{
    bool needs_slopes = true;
    int setbacks = 0;
    for (matcher->round = 1; matcher->round <= MOST_ROUNDS; matcher->round++) {
        if (needs_slopes && !measure_all(matcher, error)) {
            return false;
        }
        show_progress(matcher, matcher->fit.unknown_count);
        bound_steps(matcher);
        matcher->fit.pixels = matcher->best.pixels;
        fit_solve(&matcher->fit);
        const double largest_step = take_steps(matcher);
        if (largest_step == 0) {
            break;
        }
        matcher->candidate.error = INFINITY;
        if (load(matcher, matcher->tried) && !draw(matcher, &matcher->candidate, error)) {
            return false;
        }
        const double gain = matcher->best.error - matcher->candidate.error;
        const bool has_settled = fabs(gain) <= LEAST_GAIN * matcher->best.error;
        needs_slopes = gain > 0 && steps_outdate_slopes(matcher);
        if (gain > 0) {
            accept(matcher);
            setbacks = 0;
        } else {
            matcher->trust = fmin(matcher->trust, largest_step) / TRUST_SHRINKING;
            setbacks++;
        }
        if (has_settled || setbacks == MOST_SETBACKS || matcher->best.error == 0) {
            break;
        }
    }
    return true;
}

/* Returns whether any number was at its least, and so has been put back to its start. */
static bool lift_numbers_from_least(Matcher *matcher)
{
    bool has_lifted = false;
    for (size_t i = 0; i < matcher->knob_count; i++) {
        Knob *knob = &matcher->knobs[i];
        const float start = matcher->desc->knobs->items[i].numbers.x;
        if (knob->kind == KNOB_PLAIN && knob->count == 1 && knob->numbers.x < start &&
            knob->numbers.x <= knob_least(knob) + 2 * NUDGE_SHARE * knob_scale(knob, 0)) {
            knob->numbers.x = start;
            has_lifted = true;
        }
    }
    return has_lifted;
}

/* A number may be driven to where nothing shows of it, as a roughness near 0 has no highlight,
 * while the others are still wrong. So it gets a second try, from where they have got to. */
static bool search_again(Matcher *matcher, Error *error)
{
    const size_t size = matcher->knob_count * sizeof(Knob);
    const double first_error = matcher->best.error;
    const char *first_knobs = arena_copy(&matcher->arena, (const char *)matcher->knobs, size);
    if (first_error > REACHED_LEVELS && lift_numbers_from_least(matcher)) {
        matcher->trust = 1;
        matcher->best.error = INFINITY;
        if (load(matcher, matcher->knobs) &&
            !(draw(matcher, &matcher->best, error) && search(matcher, error))) {
            return false;
        }
    }
    if (matcher->best.error >= first_error) {
        memcpy(matcher->knobs, first_knobs, size);
        matcher->best.error = first_error;
    }
    return true;
}

static void prepare(Matcher *matcher)
{
    Arena *arena = &matcher->arena;
    const Knobs *knobs = matcher->desc->knobs;
    matcher->knob_count = knobs->count;
    matcher->knobs = ARENA_NEW(arena, Knob, knobs->count);
    matcher->tried = ARENA_NEW(arena, Knob, knobs->count);
    Fit *fit = &matcher->fit;
    for (size_t i = 0; i < knobs->count; i++) {
        matcher->knobs[i] = knobs->items[i];
        fit->unknown_count += knobs->items[i].count;
    }
    choose_places(matcher);
    fit->finishing = finishing_of(&matcher->desc->studio->stage->scene);
    fit->pixel_count = matcher->places.count;
    fit->unknowns = ARENA_NEW(arena, Unknown, fit->unknown_count);
    for (size_t i = 0; i < fit->unknown_count; i++) {
        fit->unknowns[i].slopes = ARENA_NEW(arena, Vec3, fit->pixel_count);
    }
    matcher->best.pixels = ARENA_NEW(arena, FitPixel, fit->pixel_count);
    matcher->candidate.pixels = ARENA_NEW(arena, FitPixel, fit->pixel_count);
}

bool match_run(const MatchDesc *desc, MatchResult *out, Error *error)
{
    *out = (MatchResult){.effects = NEW(KnobEffect, desc->knobs->count)};
    Matcher matcher = {.desc = desc, .result = out, .trust = 1};
    prepare(&matcher);
    bool ok = draw(&matcher, &matcher.best, error);
    out->error_before = matcher.best.error;
    ok = ok && search(&matcher, error) && search_again(&matcher, error);
    out->error_after = matcher.best.error;
    show_progress(&matcher, matcher.fit.unknown_count + 1);

    memcpy(desc->knobs->items, matcher.knobs, matcher.knob_count * sizeof(Knob));
    free(matcher.places.items);
    arena_release(&matcher.arena);
    return ok;
}
