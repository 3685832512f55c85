#include "scene/query.h"

#include <stdlib.h>
#include <string.h>

const Placement *entity_placement(const Scene *scene, uint32_t entity)
{
    size_t low = 0, high = scene->ranges.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(scene->ranges.items[middle]->first <= entity ? &low : &high) = middle;
    }
    return scene->ranges.items[low];
}

Vec3 entity_rotation(const Scene *scene, uint32_t entity, double time)
{
    const Entity *e = &scene->expansion->entities[entity];
    Vec3 rotation = e->rotation;
    if (time == 0 || vec3_is_zero(e->spin)) {
        return rotation;
    }
    const Placement *placement = entity_placement(scene, entity);
    const bool is_drawn = placement->copies->varied >> VARY_SPIN & 1;
    for (int axis = 0; axis < 3; axis++) {
        const double spin = is_drawn ? e->spin.raw[axis] : placement->exact_spin[axis];
        rotation.raw[axis] += (float)fmod(spin * time, 360);
    }
    return rotation;
}

Mat4 entity_transform(const Scene *scene, uint32_t entity, const Moment *moment)
{
    const Entity *e = &scene->expansion->entities[entity];
    Vec3 position = e->position;
    Vec3 rotation = entity_rotation(scene, entity, moment->time);
    if (scene->player && scene->player->first == entity) {
        position = glms_vec3_add(position, moment->player_offset);
        rotation.y += moment->player_yaw_degrees;
    }
    const Mat4 local = transform_make(position, rotation, e->scale);
    return e->parent == NO_ENTITY
               ? local
               : glms_mat4_mul(entity_transform(scene, e->parent, moment), local);
}

static bool is_copied(const Copies *copies)
{
    return copies->grid.record.node || copies->ring.record.node || copies->scatter.record.node;
}

static void add_copy_suffix(Text *out, const Copies *copies, uint32_t own)
{
    const uint32_t *sides = copies->grid.count;
    if (copies->grid.record.node) {
        text_format(out, "[%u,%u,%u]", own % sides[0], own / sides[0] % sides[1],
                    own / sides[0] / sides[1]);
    } else if (is_copied(copies)) {
        text_format(out, "[%u]", own);
    }
}

static void add_unnamed(Text *out, const Placement *placement)
{
    if (placement->parent) {
        add_unnamed(out, placement->parent);
    }
    text_format(out, "%s.%u", placement->parent ? ".children" : "entities", placement->sibling);
}

/* The same as its node's path, without the search that finds an unnamed node's index. */
void placement_add_path(Text *out, const Placement *placement)
{
    if (placement->parent) {
        placement_add_path(out, placement->parent);
    }
    text_add(out, placement->parent ? ".children" : "entities");
    if (placement->name) {
        path_add_name(out, placement->name);
    } else {
        text_format(out, ".%u", placement->sibling);
    }
}

void entity_add_name(Text *out, const Placement *placement, uint32_t copy)
{
    const Placement *copied = placement->parent;
    while (copied && !is_copied(copied->copies)) {
        copied = copied->parent;
    }
    if (copied) {
        entity_add_name(out, placement->parent, copy / placement->copies->count);
        text_add(out, "/");
    }
    if (placement->name) {
        text_add(out, placement->name);
    } else if (copied) {
        text_format(out, "%u", placement->sibling);
    } else {
        add_unnamed(out, placement);
    }
    add_copy_suffix(out, placement->copies, copy % placement->copies->count);
}

typedef struct Visit {
    const Scene *scene;
    void (*visit)(void *context, const Placement *placement, uint32_t copy);
    void *context;
} Visit;

static void visit_siblings(const Visit *visit, size_t from, size_t to, uint32_t parent_copy)
{
    while (from < to) {
        const Placement *placement = visit->scene->placements.items[from++];
        for (uint32_t i = 0; i < placement->copies->count; i++) {
            const uint32_t copy = parent_copy * placement->copies->count + i;
            visit->visit(visit->context, placement, copy);
            visit_siblings(visit, from, from + placement->descendants, copy);
        }
        from += placement->descendants;
    }
}

void entities_visit(const Scene *scene,
                    void (*visit)(void *context, const Placement *placement, uint32_t copy),
                    void *context)
{
    visit_siblings(&(Visit){scene, visit, context}, 0, scene->placements.count, 0);
}

LightPose light_pose(const Scene *scene, const Light *light, const Moment *moment)
{
    LightPose pose = {light->position, light->direction};
    Vec3 target = light->target_point;
    if (light->parent != NO_ENTITY) {
        const Mat4 carrier = entity_transform(scene, light->parent, moment);
        pose = (LightPose){transform_point(carrier, pose.position),
                           transform_vector(carrier, pose.direction)};
        target = transform_point(carrier, target);
    }
    if (light->target != NO_ENTITY) {
        target = glms_vec3(entity_transform(scene, light->target, moment).col[3]);
    }
    if (light->target != NO_ENTITY || light->aims_at_point) {
        pose.direction = glms_vec3_sub(target, pose.position);
    }
    pose.direction = vec3_is_zero(pose.direction) ? VEC3(0, -1, 0) : vec3_direction(pose.direction);
    return pose;
}

void light_add_name(Text *out, const Light *light)
{
    const Copies *copies = &light->def->copies;
    text_add(out, light->def->name);
    if (light->def->copies_of_parent > 1) {
        text_format(out, "[%u]", light->copy / copies->count);
    }
    add_copy_suffix(out, copies, light->copy % copies->count);
}

typedef struct NameEntry {
    const Placement *placement;
    size_t matches;
} NameEntry;

/* Each placement is listed under its name alone, and under its parent and its name. */
static void index_names(NameIndex *names, const Scene *scene)
{
    for (size_t i = 0; i < scene->placements.count; i++) {
        const Placement *placement = scene->placements.items[i];
        for (int scoped = 0; placement->name && scoped <= !!placement->parent; scoped++) {
            const uint64_t key =
                hash_string(scoped ? (uintptr_t)placement->parent : 0, placement->name);
            NameEntry *entry = map_get(&names->placements, key);
            if (!entry) {
                entry = ARENA_NEW(&names->arena, NameEntry, 1);
                entry->placement = placement;
                map_put(&names->placements, key, entry);
            }
            entry->matches++;
        }
    }
}

static bool parse_copy_suffix(const Copies *copies, const char *suffix, uint32_t *own)
{
    const bool grid = copies->grid.record.node;
    uint32_t stride = 1;
    *own = 0;
    for (int axis = 0; axis < (grid ? 3 : 1); axis++) {
        char *end = NULL;
        const uint64_t index = strtoull(suffix + 1, &end, 10);
        if (end == suffix + 1 || *end != (grid && axis < 2 ? ',' : ']') ||
            index >= (grid ? copies->grid.count[axis] : copies->count)) {
            return false;
        }
        *own += (uint32_t)index * stride;
        stride *= copies->grid.count[axis];
        suffix = end;
    }
    return !suffix[1];
}

size_t names_find(NameIndex *names, const Scene *scene, const char *name, EntityRange *out)
{
    if (!names->placements.count) {
        index_names(names, scene);
    }
    const NameEntry *entry = NULL;
    EntityRange copies = {0, 1}; /* Within the placement found so far. */
    size_t matches = 1;
    while (*name) {
        const uint64_t scope = entry ? (uintptr_t)entry->placement : 0;
        const size_t size = map_get(&names->placements, hash_string(scope, name))
                                ? strlen(name)
                                : strcspn(name, "/");
        const char *step = arena_copy(&names->arena, name, size), *suffix = NULL;
        entry = map_get(&names->placements, hash_string(scope, step));
        if (!entry && (suffix = strrchr(step, '['))) {
            entry = map_get(
                &names->placements,
                hash_string(scope, arena_copy(&names->arena, step, (size_t)(suffix - step))));
        }
        if (!entry) {
            return 0;
        }
        const uint32_t each = entry->placement->copies->count;
        copies = scope ? (EntityRange){copies.first * each, copies.count * each}
                       : (EntityRange){0, entry->placement->count};
        uint32_t own = 0;
        if (suffix &&
            (copies.count != each || !parse_copy_suffix(entry->placement->copies, suffix, &own))) {
            return 0;
        }
        copies = suffix ? (EntityRange){copies.first + own, 1} : copies;
        matches = MAX(matches, entry->matches);
        name += size + (name[size] != '\0');
    }
    if (entry) {
        *out = (EntityRange){entry->placement->first + copies.first, copies.count};
    }
    return entry ? matches : 0;
}

void names_release(NameIndex *names)
{
    map_release(&names->placements);
    arena_release(&names->arena);
}
