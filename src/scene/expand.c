#include "scene/expand.h"

#include "base/parallel.h"

#include <float.h>
#include <stdlib.h>

enum { CHUNK = 1 << 16 };

/* PCG hash: Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020. */
static uint32_t pcg_hash(uint32_t input)
{
    const uint32_t state = input * 747796405U + 2891336453U;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return (word >> 22) ^ word;
}

float expand_draw(uint32_t seed, uint32_t index, uint32_t channel)
{
    return (float)(pcg_hash(pcg_hash(pcg_hash(seed) + index) + channel) >> 8) / (float)(1 << 24);
}

/* Copies with their ranges decoded, which is too slow to do for each one. */
typedef struct Pattern {
    const Copies *copies;
    Vec3 low[VARY_SCATTER], high[VARY_SCATTER];
} Pattern;

static Pattern make_pattern(const Copies *copies, bool raw)
{
    Pattern pattern = {.copies = copies};
    for (int key = 0; copies->varied && key < VARY_SCATTER; key++) {
        pattern.low[key] = color_linear(copies->vary.ranges[key].low, raw);
        pattern.high[key] = color_linear(copies->vary.ranges[key].high, raw);
    }
    return pattern;
}

static inline Vec3 vary(const Pattern *pattern, VaryKey key, uint32_t index, Vec3 value)
{
    const Copies *copies = pattern->copies;
    if (copies->varied >> key & 1) {
        float draw = 0;
        for (uint32_t axis = 0; axis < 3; axis++) {
            if (!axis || copies->vary.ranges[key].per_axis) {
                draw = expand_draw(copies->vary.seed, index, 4 * key + axis);
            }
            value.raw[axis] = pattern->low[key].raw[axis] +
                              (pattern->high[key].raw[axis] - pattern->low[key].raw[axis]) * draw;
        }
    }
    return value;
}

/* `index` runs on through the copies of any parents, so that each draws its own values. */
static inline Vec3 copy_offset(const Pattern *pattern, uint32_t index, float *yaw_degrees)
{
    const Copies *copies = pattern->copies;
    Vec3 offset = vary(pattern, VARY_POSITION, index, VEC3(0, 0, 0));
    uint32_t own = index % copies->count;
    *yaw_degrees = 0;
    if (copies->grid.record.node) {
        for (int axis = 0; axis < 3; axis++) {
            const uint32_t side = copies->grid.count[axis];
            offset.raw[axis] +=
                ((float)(own % side) - (float)(side - 1) / 2) * copies->grid.spacing.raw[axis];
            own /= side;
        }
    } else if (copies->ring.record.node) {
        const double turn = (double)own / copies->count;
        *yaw_degrees = (float)(turn * 360);
        offset.x += (float)sin(turn * 2 * GLM_PI) * copies->ring.radius;
        offset.z += (float)cos(turn * 2 * GLM_PI) * copies->ring.radius;
    } else if (copies->scatter.record.node) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            offset.raw[axis] +=
                (expand_draw(copies->vary.seed, index, 4 * VARY_SCATTER + axis) - 0.5F) *
                copies->scatter.size.raw[axis];
        }
    }
    return offset;
}

typedef struct Filling {
    const Placement *placement;
    Pattern pattern;
    Entity *entities;
} Filling;

static void fill_chunk(void *context, size_t chunk)
{
    const Filling *filling = context;
    const Placement *placement = filling->placement, *parent = placement->parent;
    const Pattern *pattern = &filling->pattern;
    const Entity local = placement->local;
    const uint32_t end = (uint32_t)MIN((chunk + 1) * CHUNK, placement->count);
    for (uint32_t index = (uint32_t)chunk * CHUNK; index < end; index++) {
        float yaw = 0;
        Entity *entity = &filling->entities[placement->first + index];
        entity->position = glms_vec3_add(local.position, copy_offset(pattern, index, &yaw));
        entity->rotation = vary(pattern, VARY_ROTATION, index, local.rotation);
        entity->rotation.y += yaw;
        entity->scale = vary(pattern, VARY_SCALE, index, local.scale);
        entity->spin = vary(pattern, VARY_SPIN, index, local.spin);
        entity->tint = vary(pattern, VARY_COLOR, index, local.tint);
        entity->parent = parent ? parent->first + index / placement->copies->count : NO_ENTITY;
        if (parent && !parent->mesh) {
            entity->tint = glms_vec3_mul(entity->tint, filling->entities[entity->parent].tint);
        }
    }
}

static uint64_t hash_placement(uint64_t key, const Placement *placement)
{
    const Copies *c = placement->copies;
    const uint32_t facts[] = {placement->first, placement->count, placement->descendants,
                              !placement->mesh, c->varied,        c->vary.seed,
                              c->ring.count,    c->scatter.count};
    key = HASH_VALUE(HASH_VALUE(key, facts), placement->local);
    if (placement->spins) {
        key = HASH_VALUE(key, placement->exact_spin);
    }
    if (c->count > 1 || c->varied || c->ring.count || c->scatter.count) {
        key = HASH_VALUE(HASH_VALUE(key, c->grid.count), c->grid.spacing);
        key = HASH_VALUE(HASH_VALUE(HASH_VALUE(key, c->ring.radius), c->scatter.size),
                         c->vary.ranges);
    }
    return key;
}

static void destroy_expansion(void *object)
{
    free(((Expansion *)object)->entities);
}

const Expansion *expand_entities(const Scene *scene, const Expansion *earlier)
{
    uint64_t key = scene->raw;
    for (size_t i = 0; i < scene->placements.count; i++) {
        key = hash_placement(key, scene->placements.items[i]);
    }
    if (earlier && earlier->shared.key == key) {
        return shared_retain(earlier);
    }
    Expansion *expansion = shared_create(sizeof *expansion, key, destroy_expansion);
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        expansion->count += placement->count;
        expansion->spins |= placement->spins;
        expansion->parent_count += placement->descendants ? placement->count : 0;
    }
    expansion->entities = NEW(Entity, expansion->count);
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        Filling filling = {placement, make_pattern(placement->copies, scene->raw),
                           expansion->entities};
        parallel_for((placement->count + CHUNK - 1) / CHUNK, fill_chunk, &filling);
    }
    return expansion;
}

void expand_light(Light *light, bool raw)
{
    const LightDef *def = light->def;
    const Pattern pattern = make_pattern(&def->copies, raw);
    float yaw = 0;
    light->position = glms_vec3_add(def->position, copy_offset(&pattern, light->copy, &yaw));
    light->direction =
        transform_vector(transform_rotation(VEC3(0, yaw, 0)), vec3_direction(def->direction));
    const float intensity =
        vary(&pattern, VARY_INTENSITY, light->copy, VEC3(def->intensity, 0, 0)).x;
    light->color = glms_vec3_scale(
        vary(&pattern, VARY_COLOR, light->copy, color_linear(def->color, raw)), intensity);
}

Box expand_spread(const Placement *placement)
{
    const Copies *copies = placement->copies;
    const Pattern pattern = make_pattern(copies, true);
    Vec3 half = glms_vec3_add(glms_vec3_scale(copies->scatter.size, 0.5F),
                              VEC3(copies->ring.radius, 0, copies->ring.radius));
    for (int axis = 0; axis < 3 && copies->grid.record.node; axis++) {
        half.raw[axis] =
            fabsf(copies->grid.spacing.raw[axis]) * (float)(copies->grid.count[axis] - 1) / 2;
    }
    const Vec3 a = glms_vec3_add(placement->local.position, pattern.low[VARY_POSITION]);
    const Vec3 b = glms_vec3_add(placement->local.position, pattern.high[VARY_POSITION]);
    return (Box){glms_vec3_sub(glms_vec3_minv(a, b), half),
                 glms_vec3_add(glms_vec3_maxv(a, b), half)};
}

float expand_separation(const Placement *placement)
{
    const Copies *copies = placement->copies;
    if (!copies->grid.record.node || placement->count != copies->count) {
        return 0;
    }
    const Range *jitter = &copies->vary.ranges[VARY_POSITION];
    float least = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        if (copies->grid.count[axis] > 1) {
            least = fminf(least, fabsf(copies->grid.spacing.raw[axis]) -
                                     fabsf(jitter->high.value[axis] - jitter->low.value[axis]));
        }
    }
    return fmaxf(least, 0);
}

Vec3 expand_largest_scale(const Placement *placement)
{
    const Range *range = &placement->copies->vary.ranges[VARY_SCALE];
    Vec3 scale = placement->local.scale;
    for (int axis = 0; axis < 3; axis++) {
        scale.raw[axis] = placement->copies->varied >> VARY_SCALE & 1
                              ? fmaxf(fabsf(range->low.value[axis]), fabsf(range->high.value[axis]))
                              : fabsf(scale.raw[axis]);
    }
    return scale;
}
