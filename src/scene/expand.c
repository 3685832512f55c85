#include "scene/expand.h"

#include "base/parallel.h"

#include <float.h>
#include <stdlib.h>

enum {
    COPIES_PER_JOB = 1 << 16, /* Enough to be worth a thread. */
    CHANNELS_PER_KEY = 4,     /* Of random numbers: one for each axis, and a spare. */
    DRAW_BITS = 24,           /* As many as a float holds exactly. */
};

/* PCG hash: Jarzynski and Olano, "Hash Functions for GPU Rendering", 2020. */
static uint32_t pcg_hash(uint32_t input)
{
    const uint32_t state = input * 747796405U + 2891336453U;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737U;
    return (word >> 22) ^ word;
}

float expand_draw(uint32_t seed, uint32_t index, uint32_t channel)
{
    const uint32_t of_copy = pcg_hash(pcg_hash(seed) + index);
    const uint32_t top_bits = pcg_hash(of_copy + channel) >> (32 - DRAW_BITS);
    return (float)top_bits / (float)(1 << DRAW_BITS);
}

static inline float draw_for(const Copies *copies, uint32_t index, VaryKey key, uint32_t axis)
{
    return expand_draw(copies->vary.seed, index, CHANNELS_PER_KEY * key + axis);
}

/* Copies with their ranges decoded, which is too slow to do for each one. */
typedef struct Pattern {
    const Copies *copies;
    Vec3 low[VARY_RANGE_COUNT], high[VARY_RANGE_COUNT];
} Pattern;

static Pattern make_pattern(const Scene *scene, const Copies *copies)
{
    Pattern pattern = {.copies = copies};
    if (!copies->varied) {
        return pattern;
    }
    for (int key = 0; key < VARY_RANGE_COUNT; key++) {
        pattern.low[key] = color_linear(copies->vary.ranges[key].low, scene->raw);
        pattern.high[key] = color_linear(copies->vary.ranges[key].high, scene->raw);
    }
    return pattern;
}

/* One copy's value: drawn from the key's range, or `unvaried` if it has none. Here and below,
 * `index` runs on through the copies of any parents, so that each draws its own values. */
static inline Vec3 vary(const Pattern *pattern, VaryKey key, uint32_t index, Vec3 unvaried)
{
    const Copies *copies = pattern->copies;
    if (!copies_vary(copies, key)) {
        return unvaried;
    }
    Vec3 value;
    float draw = draw_for(copies, index, key, 0);
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (axis > 0 && copies->vary.ranges[key].per_axis) {
            draw = draw_for(copies, index, key, axis);
        }
        const float low = pattern->low[key].raw[axis];
        const float high = pattern->high[key].raw[axis];
        value.raw[axis] = low + (high - low) * draw;
    }
    return value;
}

/* Where one copy stands, from the position that is written. */
typedef struct CopyPlace {
    Vec3 offset;
    float yaw_degrees;
} CopyPlace;

/* X counts fastest, and the lattice is centred. */
static inline void place_in_grid(const Grid *grid, uint32_t copy, CopyPlace *place)
{
    uint32_t rest = copy;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t side = grid->count[axis];
        const float from_middle = (float)(rest % side) - (float)(side - 1) / 2;
        place->offset.raw[axis] += from_middle * grid->spacing.raw[axis];
        rest /= side;
    }
}

/* From +Z toward +X, facing outward. */
static inline void place_in_ring(const Copies *copies, uint32_t copy, CopyPlace *place)
{
    const double turns = (double)copy / copies->count;
    const double radians = turns * 2 * GLM_PI;
    place->offset.x += (float)sin(radians) * copies->ring.radius;
    place->offset.z += (float)cos(radians) * copies->ring.radius;
    place->yaw_degrees = (float)(turns * 360);
}

static inline void place_in_scatter(const Copies *copies, uint32_t index, CopyPlace *place)
{
    for (uint32_t axis = 0; axis < 3; axis++) {
        const float from_middle = draw_for(copies, index, VARY_SCATTER, axis) - 0.5F;
        place->offset.raw[axis] += from_middle * copies->scatter.size.raw[axis];
    }
}

static inline CopyPlace place_copy(const Pattern *pattern, uint32_t index)
{
    const Copies *copies = pattern->copies;
    CopyPlace place = {.offset = vary(pattern, VARY_POSITION, index, VEC3(0, 0, 0))};
    if (copies->grid.record.node) {
        place_in_grid(&copies->grid, index % copies->count, &place);
    } else if (copies->ring.record.node) {
        place_in_ring(copies, index % copies->count, &place);
    } else if (copies->scatter.record.node) {
        place_in_scatter(copies, index, &place);
    }
    return place;
}

/* The work of filling one placement's range. Its parent's has been filled. */
typedef struct Filling {
    const Placement *placement;
    Pattern pattern;
    Entity *entities; /* The whole array. */
} Filling;

static void fill_some_copies(void *context, size_t job)
{
    const Filling *filling = context;
    const Placement *placement = filling->placement;
    const Placement *parent = placement->parent;
    const Pattern *pattern = &filling->pattern;
    const Entity local = placement->local;
    const bool is_in_group = parent && !parent->mesh;
    const uint32_t first = (uint32_t)job * COPIES_PER_JOB;
    const uint32_t end = MIN(first + COPIES_PER_JOB, placement->count);
    for (uint32_t index = first; index < end; index++) {
        const CopyPlace place = place_copy(pattern, index);
        Entity *entity = &filling->entities[placement->first + index];
        entity->position = glms_vec3_add(local.position, place.offset);
        entity->rotation = vary(pattern, VARY_ROTATION, index, local.rotation);
        entity->rotation.y += place.yaw_degrees;
        entity->scale = vary(pattern, VARY_SCALE, index, local.scale);
        entity->spin = vary(pattern, VARY_SPIN, index, local.spin);
        entity->tint = vary(pattern, VARY_COLOR, index, local.tint);
        entity->parent = parent ? parent->first + index / placement->copies->count : NO_ENTITY;
        if (is_in_group) {
            entity->tint = glms_vec3_mul(entity->tint, filling->entities[entity->parent].tint);
        }
    }
}

/* Of all that its entities are made from. Most have no copies, and are spared most of the work. */
static uint64_t hash_placement(uint64_t seed, const Placement *placement)
{
    const Copies *copies = placement->copies;
    const uint32_t is_group = placement->mesh == NULL;
    const uint32_t numbers[] = {
        placement->first, placement->count,  placement->descendants, is_group,
        copies->varied,   copies->vary.seed, copies->ring.count,     copies->scatter.count,
    };
    uint64_t hash = HASH_VALUE(seed, numbers);
    hash = HASH_VALUE(hash, placement->local);
    if (placement->spins) {
        hash = HASH_VALUE(hash, placement->exact_spin);
    }
    if (copies_are_arranged(copies) || copies->varied) {
        hash = HASH_VALUE(hash, copies->grid.count);
        hash = HASH_VALUE(hash, copies->grid.spacing);
        hash = HASH_VALUE(hash, copies->ring.radius);
        hash = HASH_VALUE(hash, copies->scatter.size);
        hash = HASH_VALUE(hash, copies->vary.ranges);
    }
    return hash;
}

static uint64_t hash_placements(const Scene *scene)
{
    uint64_t hash = scene->raw;
    for (size_t i = 0; i < scene->placements.count; i++) {
        hash = hash_placement(hash, scene->placements.items[i]);
    }
    return hash;
}

static void destroy_expansion(void *object)
{
    Expansion *expansion = object;
    free(expansion->entities);
}

/* Its entities are zeroed. */
static Expansion *create_expansion(const Scene *scene, uint64_t key)
{
    Expansion *expansion = shared_create(sizeof *expansion, key, destroy_expansion);
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        expansion->count += placement->count;
        if (placement->descendants > 0) {
            expansion->parent_count += placement->count;
        }
        if (placement->spins) {
            expansion->spins = true;
        }
    }
    expansion->entities = NEW(Entity, expansion->count);
    return expansion;
}

const Expansion *expand_entities(const Scene *scene, const Expansion *earlier)
{
    const uint64_t key = hash_placements(scene);
    if (earlier && earlier->shared.key == key) {
        return shared_retain(earlier);
    }
    Expansion *expansion = create_expansion(scene, key);
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        Filling filling = {
            .placement = placement,
            .pattern = make_pattern(scene, placement->copies),
            .entities = expansion->entities,
        };
        const size_t job_count = (placement->count + COPIES_PER_JOB - 1) / COPIES_PER_JOB;
        parallel_for(job_count, fill_some_copies, &filling);
    }
    return expansion;
}

void expand_light(const Scene *scene, Light *light)
{
    const LightDef *def = light->def;
    const Pattern pattern = make_pattern(scene, &def->copies);
    const CopyPlace place = place_copy(&pattern, light->copy);
    const Mat4 turn = transform_rotation(VEC3(0, place.yaw_degrees, 0));
    light->position = glms_vec3_add(def->position, place.offset);
    light->direction = transform_vector(turn, vec3_direction(def->direction));

    const Vec3 color =
        vary(&pattern, VARY_COLOR, light->copy, color_linear(def->color, scene->raw));
    const Vec3 intensity = vary(&pattern, VARY_INTENSITY, light->copy, VEC3(def->intensity, 0, 0));
    light->color = glms_vec3_scale(color, intensity.x);
}

/* How far the grid, the ring or the scatter reaches from its middle along each axis. */
static Vec3 arrangement_reach(const Copies *copies)
{
    if (copies->grid.record.node) {
        Vec3 reach;
        for (int axis = 0; axis < 3; axis++) {
            const float gaps = (float)(copies->grid.count[axis] - 1);
            reach.raw[axis] = fabsf(copies->grid.spacing.raw[axis]) * gaps / 2;
        }
        return reach;
    }
    if (copies->ring.record.node) {
        return VEC3(copies->ring.radius, 0, copies->ring.radius);
    }
    return glms_vec3_scale(copies->scatter.size, 0.5F); /* Zero if there is none. */
}

Box expand_spread(const Placement *placement)
{
    /* A range that is not given is zero. One that is may have its ends either way round. */
    const Range *jitter = &placement->copies->vary.ranges[VARY_POSITION];
    const Vec3 a = glms_vec3_add(placement->local.position, color_as_written(jitter->low));
    const Vec3 b = glms_vec3_add(placement->local.position, color_as_written(jitter->high));
    const Vec3 reach = arrangement_reach(placement->copies);
    return (Box){
        .low = glms_vec3_sub(glms_vec3_minv(a, b), reach),
        .high = glms_vec3_add(glms_vec3_maxv(a, b), reach),
    };
}

float expand_separation(const Placement *placement)
{
    const Copies *copies = placement->copies;
    const bool parent_is_copied = placement->count != copies->count;
    if (!copies->grid.record.node || parent_is_copied) {
        return 0;
    }
    const Range *jitter = &copies->vary.ranges[VARY_POSITION];
    float least = FLT_MAX;
    for (int axis = 0; axis < 3; axis++) {
        if (copies->grid.count[axis] > 1) {
            const float spacing = fabsf(copies->grid.spacing.raw[axis]);
            const float play = fabsf(jitter->high.value[axis] - jitter->low.value[axis]);
            least = fminf(least, spacing - play);
        }
    }
    return fmaxf(least, 0);
}

Vec3 expand_largest_scale(const Placement *placement)
{
    if (!copies_vary(placement->copies, VARY_SCALE)) {
        return glms_vec3_abs(placement->local.scale);
    }
    const Range *range = &placement->copies->vary.ranges[VARY_SCALE];
    const Vec3 low = glms_vec3_abs(color_as_written(range->low));
    const Vec3 high = glms_vec3_abs(color_as_written(range->high));
    return glms_vec3_maxv(low, high);
}
