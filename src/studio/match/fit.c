#include "studio/match/fit.h"

#include <stdlib.h>

enum {
    CHANNELS = 3,
    MOST_ITERATIONS = 40,
    MOST_SWEEPS = 100000,
    MOST_SWEPT_TERMS = 50000000, /* Bounds the time of one solve, where there are many unknowns. */
};

#define FIRST_DAMPING 1e-4
#define MOST_DAMPING 1e6
#define DAMPING_FACTOR 10.0
#define LEAST_GAIN 1e-4    /* Of the error, in one iteration. */
#define SETTLED_GAIN 1e-14 /* Of the squared error, in one sweep. */
#define ROUNDING_LEVELS 0.5
#define NUDGE_SHARE 1e-3F /* Of a light, to measure the finishing's slope. */
#define ASIDE_SHARE 3e-3F
#define LEAST_NUDGE 1e-4F
#define DIM_LIGHT 0.1        /* No finishing is flat there. */
#define WORTHWHILE_SHARE 0.9 /* Of the error, for a result that lies far from the start. */

/* The squared error near some steps, as a function of a further change d: d.H.d - 2 g.d. */
typedef struct Quadratic {
    double *curvature; /* H, by rows. */
    double *descent;   /* g. */
} Quadratic;

typedef struct Search {
    const Fit *fit;
    Vec3 *aims; /* What the finishing has to give at each pixel. */
    double total_weight;
    Quadratic quadratic;
} Search;

static Vec3 light_after(const Fit *fit, size_t pixel, const double *steps)
{
    Vec3 light = fit->pixels[pixel].light;
    for (size_t i = 0; i < fit->unknown_count; i++) {
        light = glms_vec3_muladds(fit->unknowns[i].slopes[pixel], (float)steps[i], light);
    }
    return glms_vec3_maxv(light, VEC3(0, 0, 0));
}

static double error_after(const Search *search, const double *steps)
{
    const Fit *fit = search->fit;
    double sum = 0;
    for (size_t i = 0; i < fit->pixel_count; i++) {
        const FitPixel *pixel = &fit->pixels[i];
        const Vec3 levels =
            finishing_levels(fit->finishing, light_after(fit, i, steps), pixel->cover);
        sum += pixel->weight * glms_vec3_distance2(levels, search->aims[i]);
    }
    return sqrt(sum / (CHANNELS * search->total_weight));
}

/* Levels from light, for small changes of that. A tone map may have a crease where two channels are
 * equal, as in every grey, so they are measured a little to one side. */
static mat3s finishing_slopes(Finishing finishing, Vec3 light, float cover)
{
    light = glms_vec3_mul(light, VEC3(1 - ASIDE_SHARE, 1, 1 + ASIDE_SHARE));
    const Vec3 levels = finishing_levels(finishing, light, cover);
    mat3s slopes;
    for (size_t channel = 0; channel < CHANNELS; channel++) {
        const float nudge = fmaxf(light.raw[channel] * NUDGE_SHARE, LEAST_NUDGE);
        Vec3 nudged = light;
        nudged.raw[channel] += nudge;
        const Vec3 gain = glms_vec3_sub(finishing_levels(finishing, nudged, cover), levels);
        slopes.col[channel] = glms_vec3_divs(gain, nudge);
    }
    return slopes;
}

/* `effects` has room for one vector an unknown. It fills only the lower half of H. */
static void add_pixel(const Search *search, size_t index, const double *steps, Vec3 *effects)
{
    const Fit *fit = search->fit;
    const FitPixel *pixel = &fit->pixels[index];
    const Vec3 light = light_after(fit, index, steps);
    const Vec3 levels = finishing_levels(fit->finishing, light, pixel->cover);
    const mat3s levels_from_light = finishing_slopes(fit->finishing, light, pixel->cover);
    const Vec3 shortfall = glms_vec3_sub(search->aims[index], levels);
    for (size_t i = 0; i < fit->unknown_count; i++) {
        effects[i] = glms_mat3_mulv(levels_from_light, fit->unknowns[i].slopes[index]);
        const Vec3 weighted = glms_vec3_scale(effects[i], pixel->weight);
        if (vec3_is_zero(weighted)) {
            continue;
        }
        search->quadratic.descent[i] += glms_vec3_dot(weighted, shortfall);
        double *row = search->quadratic.curvature + i * fit->unknown_count;
        for (size_t j = 0; j <= i; j++) {
            row[j] += glms_vec3_dot(weighted, effects[j]);
        }
    }
}

static void measure_quadratic(const Search *search, const double *steps)
{
    const size_t count = search->fit->unknown_count;
    double *curvature = search->quadratic.curvature;
    memset(curvature, 0, count * count * sizeof *curvature);
    memset(search->quadratic.descent, 0, count * sizeof(double));
    Vec3 *effects = NEW(Vec3, count);
    for (size_t i = 0; i < search->fit->pixel_count; i++) {
        add_pixel(search, i, steps, effects);
    }
    free(effects);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            curvature[j * count + i] = curvature[i * count + j];
        }
    }
}

/* Moves one of `to` to its best place, with the others where they are. Returns what that gains. */
static double settle_one(const Search *search, size_t index, double damping, const double *from,
                         double *to)
{
    const size_t count = search->fit->unknown_count;
    const Unknown *unknown = &search->fit->unknowns[index];
    const double *row = search->quadratic.curvature + index * count;
    if (row[index] == 0) {
        return 0;
    }
    double pull =
        search->quadratic.descent[index] - damping * row[index] * (to[index] - from[index]);
    for (size_t j = 0; j < count; j++) {
        pull -= row[j] * (to[j] - from[j]);
    }
    const double best = to[index] + pull / (row[index] * (1 + damping));
    const double change = CLAMP(best, unknown->least, unknown->most) - to[index];
    to[index] += change;
    return change * change * row[index];
}

/* The lowest point of the quadratic within the bounds, found one unknown at a time. */
static void minimize_quadratic(const Search *search, double damping, double error,
                               const double *from, double *to)
{
    const size_t count = search->fit->unknown_count;
    const size_t sweeps = MIN(MOST_SWEPT_TERMS / (count * count), MOST_SWEEPS);
    const double settled = SETTLED_GAIN * error * error * search->total_weight;
    memcpy(to, from, count * sizeof *to);
    for (size_t sweep = 0; sweep < sweeps; sweep++) {
        double gain = 0;
        for (size_t i = 0; i < count; i++) {
            gain += settle_one(search, i, damping, from, to);
        }
        if (gain <= settled) {
            return;
        }
    }
}

/* Improves `steps`, and returns their error. */
static double descend(const Search *search, double *steps)
{
    const size_t count = search->fit->unknown_count;
    double *tried = NEW(double, count);
    double error = error_after(search, steps);
    double damping = FIRST_DAMPING;
    measure_quadratic(search, steps);
    for (int i = 0; i < MOST_ITERATIONS && damping < MOST_DAMPING; i++) {
        minimize_quadratic(search, damping, error, steps, tried);
        const double new_error = error_after(search, tried);
        const bool has_settled = fabs(error - new_error) <= LEAST_GAIN * error;
        if (new_error < error) {
            memcpy(steps, tried, count * sizeof *steps);
            error = new_error;
        }
        if (has_settled) {
            break;
        }
        if (new_error == error) {
            damping /= DAMPING_FACTOR;
            measure_quadratic(search, steps);
        } else {
            damping *= DAMPING_FACTOR;
        }
    }
    free(tried);
    return error;
}

/* Where a picture is burnt out or black, small steps may change no level. So a second search starts
 * where the lights together are dim. Returns whether there are any. */
static bool start_dim(const Fit *fit, double *steps)
{
    size_t light_count = 0;
    for (size_t i = 0; i < fit->unknown_count; i++) {
        light_count += fit->unknowns[i].is_light ? 1 : 0;
    }
    for (size_t i = 0; i < fit->unknown_count; i++) {
        const Unknown *unknown = &fit->unknowns[i];
        double sum = 0;
        for (size_t pixel = 0; unknown->is_light && pixel < fit->pixel_count; pixel++) {
            sum += glms_vec3_max(unknown->slopes[pixel]);
        }
        if (sum > 0) {
            const double amount =
                DIM_LIGHT * (double)fit->pixel_count / (sum * (double)light_count);
            steps[i] = MIN(unknown->least + amount, unknown->most);
        }
    }
    return light_count > 0;
}

/* The real picture has what the finishing here lacks, such as its edges. That is taken to stay. */
static Vec3 aim_of(Finishing finishing, const FitPixel *pixel)
{
    const Vec3 levels = finishing_levels(finishing, pixel->light, pixel->cover);
    return glms_vec3_add(levels, glms_vec3_sub(pixel->wanted, pixel->shown));
}

double fit_solve(const Fit *fit)
{
    const size_t count = fit->unknown_count;
    Arena arena = {0};
    Search search = {
        .fit = fit,
        .aims = ARENA_NEW(&arena, Vec3, fit->pixel_count),
        .quadratic = {.curvature = ARENA_NEW(&arena, double, count *count),
                      .descent = ARENA_NEW(&arena, double, count)},
    };
    for (size_t i = 0; i < fit->pixel_count; i++) {
        search.aims[i] = aim_of(fit->finishing, &fit->pixels[i]);
        search.total_weight += fit->pixels[i].weight;
    }
    double *steps = ARENA_NEW(&arena, double, count);
    double error = descend(&search, steps);

    double *from_dim = ARENA_NEW(&arena, double, count);
    if (error > ROUNDING_LEVELS && start_dim(fit, from_dim)) {
        const double other_error = descend(&search, from_dim);
        if (other_error < WORTHWHILE_SHARE * error) {
            steps = from_dim;
            error = other_error;
        }
    }
    for (size_t i = 0; i < count; i++) {
        fit->unknowns[i].step = steps[i];
    }
    arena_release(&arena);
    return error;
}
