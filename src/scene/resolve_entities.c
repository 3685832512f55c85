/* Reads the entity tree into placements, and gives each its range of the entity array. */
#include "format/limits.h"
#include "scene/resolve.h"

void resolve_copies(Resolver *resolver, const Node *owner, Copies *copies)
{
    static const char *const keys[][2] = {{"position"}, {"rotation"},      {"scale"},
                                          {"spin"},     {"tint", "color"}, {"intensity"}};
    const bool grid = copies->grid.record.node, ring = copies->ring.record.node,
               scatter = copies->scatter.record.node;
    if (grid + ring + scatter > 1) {
        node_error(resolver->diagnostics, owner,
                   "give only one of \"grid\", \"ring\" and \"scatter\"");
    }
    const uint32_t *sides = copies->grid.count;
    const double count = grid   ? (double)sides[0] * sides[1] * sides[2]
                         : ring ? copies->ring.count
                                : copies->scatter.count;
    copies->count = (uint32_t)CLAMP(count, 1, MAX_ENTITIES + 1);
    const Node *vary = copies->vary.record.node;
    for (uint32_t key = 0; vary && key < COUNT_OF(keys); key++) {
        copies->varied |=
            node_member(vary, keys[key][0]) || (keys[key][1] && node_member(vary, keys[key][1]))
                ? 1U << key
                : 0;
    }
}

static void resolve_model_changes(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    const Node *changes = def->materials ? def->materials : def->parts;
    if (!changes) {
        return;
    }
    if (!def->mesh || (placement->mesh && placement->mesh->form != MESH_FILE)) {
        node_key_error(resolver->diagnostics, changes, "\"%s\" applies only to a model%s",
                       changes->key, def->materials ? "; did you mean \"material\"?" : "");
    }
    Material *materials =
        ARENA_NEW(resolver->arena, Material, def->materials ? def->materials->count : 0);
    for (const Node *node = node_first(def->materials); node; node = node->next) {
        Material *material = &materials[placement->material_change_count++];
        resolve_material(resolver, node, material);
        material->name = node->key;
    }
    PartDef *parts = ARENA_NEW(resolver->arena, PartDef, def->parts ? def->parts->count : 0);
    for (const Node *node = node_first(def->parts); node; node = node->next) {
        PartDef *part = &parts[placement->part_count++];
        fields_read(&resolver->reader, &part_table, node, part);
        part->material = resolve_material_choice(resolver, part->material_node);
    }
    placement->material_changes = materials;
    placement->parts = parts;
}

static void resolve_player(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    Scene *scene = resolver->scene;
    const Node *node = def->player.record.node;
    if (!node) {
        return;
    }
    if (scene->player) {
        node_error(resolver->diagnostics, node, "a scene has one player at most");
        node_note(resolver->diagnostics, scene->player->node, "this is the first");
    } else if (placement->parent || placement->count > 1) {
        node_error(resolver->diagnostics, node, "the player must be a single top-level entity");
    }
    scene->player = placement;
    scene->player_settings = def->player;
    placement->follows_player = true;
}

static void count_copies(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    static const Copies single = {.count = 1};
    Copies copies = def->copies;
    resolve_copies(resolver, placement->node, &copies);
    placement->copies = &single;
    if (copies.grid.record.node || copies.ring.record.node || copies.scatter.record.node ||
        copies.varied) {
        Copies *kept = ARENA_NEW(resolver->arena, Copies, 1);
        *kept = copies;
        placement->copies = kept;
    }
    const uint64_t count =
        (uint64_t)copies.count * (placement->parent ? placement->parent->count : 1);
    if (resolver->entity_count <= MAX_ENTITIES &&
        (resolver->entity_count += count) > MAX_ENTITIES) {
        node_error(resolver->diagnostics, placement->node,
                   "this brings the scene past the limit of 20,000,000 entities");
    }
    placement->count = (uint32_t)MIN(count, MAX_ENTITIES);
}

static void read_exact_spin(const EntityDef *def, Placement *placement)
{
    if (!GIVEN(entity_table, def, spin)) {
        return;
    }
    const Node *spin = node_member(placement->node, "spin");
    if (spin->type != NODE_LIST) {
        node_number(spin, &placement->exact_spin[1]);
    }
    double *axis = placement->exact_spin;
    for (const Node *number = node_first(spin); number; number = number->next) {
        node_number(number, axis++);
    }
}

static void resolve_list(Resolver *resolver, const Node *list, const Placement *parent)
{
    Scene *scene = resolver->scene;
    uint32_t sibling = 0;
    for (const Node *node = node_first(list); node; node = node->next) {
        EntityDef def;
        fields_read(&resolver->reader, &entity_table, node, &def);
        resolve_unique_name(resolver, node, def.name);
        Placement *placement = ARENA_NEW(resolver->arena, Placement, 1);
        *placement = (Placement){
            .node = node,
            .name = def.name,
            .parent = parent,
            .sibling = sibling++,
            .mesh = resolve_mesh_choice(resolver, def.mesh),
            .material = resolve_material_choice(resolver, def.material),
            .local = {def.position, def.rotation, def.scale, def.spin,
                      color_linear(def.tint, scene->raw), NO_ENTITY},
            .visible = def.visible && (!parent || parent->visible),
            .cast_shadows = def.cast_shadows && (!parent || parent->cast_shadows),
            .follows_player = parent && parent->follows_player,
        };
        count_copies(resolver, &def, placement);
        read_exact_spin(&def, placement);
        placement->spins = !vec3_is_zero(def.spin) ||
                           (placement->copies->varied >> VARY_SPIN & 1) ||
                           (parent && parent->spins);
        resolve_model_changes(resolver, &def, placement);
        resolve_player(resolver, &def, placement);
        if (def.scale.x == 0 || def.scale.y == 0 || def.scale.z == 0) {
            node_warning(resolver->diagnostics, node_member(node, "scale"),
                         "a scale of zero flattens the entity");
        }
        if (def.material && !def.mesh) {
            node_warning(resolver->diagnostics, def.material,
                         "an entity with no \"mesh\" is a group, so its material has no effect");
        }
        const size_t index = ARRAY_PUSH(scene->placements, placement);
        resolve_list(resolver, def.children, placement);
        placement->descendants = (uint32_t)(scene->placements.count - index - 1);
    }
}

void resolve_entities(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    resolve_list(resolver, scene->file.entities, NULL);
    uint32_t next = 0;
    for (int leaves = 0; leaves < 2; leaves++) {
        for (size_t i = 0; i < scene->placements.count; i++) {
            Placement *placement = scene->placements.items[i];
            if ((placement->descendants == 0) == leaves) {
                placement->first = next;
                next += placement->count;
                ARRAY_PUSH(scene->ranges, placement);
            }
        }
    }
}
