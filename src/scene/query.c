#include "scene/query.h"

#include <assert.h>

/* A binary search for the last range that starts at or before the entity. */
const Placement *entity_placement(const Scene *scene, uint32_t entity)
{
    assert(scene->ranges.count > 0);
    size_t low = 0;
    size_t high = scene->ranges.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        if (scene->ranges.items[middle]->first <= entity) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return scene->ranges.items[low];
}

Vec3 entity_rotation(const Scene *scene, uint32_t entity, double time)
{
    const Entity *local = &scene->expansion->entities[entity];
    Vec3 rotation = local->rotation;
    if (time == 0 || vec3_is_zero(local->spin)) {
        return rotation;
    }
    const Placement *placement = entity_placement(scene, entity);
    const bool spin_is_random = copies_vary(placement->copies, VARY_SPIN);
    for (int axis = 0; axis < 3; axis++) {
        const double spin = spin_is_random ? local->spin.raw[axis] : placement->exact_spin[axis];
        rotation.raw[axis] += (float)fmod(spin * time, 360);
    }
    return rotation;
}

Mat4 entity_transform(const Scene *scene, uint32_t entity, const Moment *moment)
{
    const Entity *local = &scene->expansion->entities[entity];
    Vec3 position = local->position;
    Vec3 rotation = entity_rotation(scene, entity, moment->time);
    if (scene->player && scene->player->first == entity) {
        position = glms_vec3_add(position, moment->player_offset);
        rotation.y += moment->player_yaw_degrees;
    }
    const Mat4 parent_from_entity = transform_make(position, rotation, local->scale);
    if (local->parent == NO_ENTITY) {
        return parent_from_entity;
    }
    const Mat4 world_from_parent = entity_transform(scene, local->parent, moment);
    return glms_mat4_mul(world_from_parent, parent_from_entity);
}

typedef struct Visitor {
    const Scene *scene;
    VisitEntity visit;
    void *context;
} Visitor;

/* The placements from `first` up to `end` are siblings, each followed by its descendants. */
static void visit_siblings(const Visitor *visitor, size_t first, size_t end, uint32_t parent_copy)
{
    size_t index = first;
    while (index < end) {
        const Placement *placement = visitor->scene->placements.items[index];
        const size_t first_child = index + 1;
        const size_t next_sibling = first_child + placement->descendants;
        for (uint32_t i = 0; i < placement->copies->count; i++) {
            const uint32_t copy = parent_copy * placement->copies->count + i;
            visitor->visit(visitor->context, placement, copy);
            visit_siblings(visitor, first_child, next_sibling, copy);
        }
        index = next_sibling;
    }
}

void entities_visit(const Scene *scene, VisitEntity visit, void *context)
{
    const Visitor visitor = {.scene = scene, .visit = visit, .context = context};
    visit_siblings(&visitor, 0, scene->placements.count, 0);
}

LightPose light_pose(const Scene *scene, const Light *light, const Moment *moment)
{
    Vec3 position = light->position;
    Vec3 direction = light->direction;
    Vec3 target = light->target_point;
    if (light->parent != NO_ENTITY) {
        const Mat4 world_from_parent = entity_transform(scene, light->parent, moment);
        position = transform_point(world_from_parent, position);
        direction = transform_vector(world_from_parent, direction);
        target = transform_point(world_from_parent, target);
    }
    if (light->target != NO_ENTITY) {
        const Mat4 world_from_target = entity_transform(scene, light->target, moment);
        target = glms_vec3(world_from_target.col[3]); /* Its translation. */
    }
    if (light->target != NO_ENTITY || light->aims_at_point) {
        direction = glms_vec3_sub(target, position);
    }
    if (vec3_is_zero(direction)) {
        /* It has met its target, or its parent is flattened. Down is every light's default. */
        return (LightPose){.position = position, .direction = VEC3(0, -1, 0)};
    }
    return (LightPose){.position = position, .direction = vec3_direction(direction)};
}
