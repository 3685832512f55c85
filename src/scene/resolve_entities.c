/* Reads the entity tree into placements, and gives each its range of the entity array. */
#include "scene/resolve.h"

#include "format/limits.h"

static void read_material_changes(Resolver *resolver, const Node *changes, Placement *placement)
{
    Material *materials = ARENA_NEW(resolver->arena, Material, changes->count);
    uint32_t count = 0;
    for (const Node *node = changes->first; node; node = node->next) {
        resolve_material(resolver, node, &materials[count]);
        materials[count].name = node->key;
        count++;
    }
    placement->material_changes = materials;
    placement->material_change_count = count;
}

static void read_part_changes(Resolver *resolver, const Node *changes, Placement *placement)
{
    PartDef *parts = ARENA_NEW(resolver->arena, PartDef, changes->count);
    uint32_t count = 0;
    for (const Node *node = changes->first; node; node = node->next) {
        PartDef *part = &parts[count];
        fields_read(&resolver->reader, &part_table, node, part);
        part->material = resolve_material_choice(resolver, part->material_node);
        count++;
    }
    placement->parts = parts;
    placement->part_count = count;
}

static void read_model_options(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    if (def->model_light_limit > 0 && !def->model_lights) {
        node_warning(resolver->diagnostics, node_member(placement->node, "model_light_limit"),
                     CODE_NO_EFFECT, "this has no effect without \"model_lights\": true");
    }
    const Animation *animation = resolve_animation(resolver, def->animation);
    const Animation *idle = resolve_animation(resolver, def->player.idle);
    const Animation *walk = resolve_animation(resolver, def->player.walk);
    if (animation && idle) {
        node_warning(resolver->diagnostics, def->animation, CODE_NO_EFFECT,
                     "this has no effect, since the player has \"idle\"");
    }
    if (def->variant || def->model_lights || animation || idle || walk) {
        ModelOptions *options = ARENA_NEW(resolver->arena, ModelOptions, 1);
        *options =
            (ModelOptions){.variant = def->variant,
                           .has_lights = def->model_lights,
                           .light_limit = def->model_light_limit,
                           .light_limit_track = TRACK_OF(entity_table, def, model_light_limit),
                           .animation = idle ? idle : animation,
                           .walk = walk};
        placement->model_options = options;
    }
}

/* The first of the entity's keys that only a model can take, or null. */
static const Node *find_key_for_model(const EntityDef *def)
{
    const Node *const nodes[] = {def->materials, def->parts, def->animation, def->player.idle,
                                 def->player.walk};
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        if (nodes[i]) {
            return nodes[i];
        }
    }
    if (def->variant || def->model_lights) {
        return node_member(def->record.node, def->variant ? "variant" : "model_lights");
    }
    return NULL;
}

static void resolve_model_changes(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    /* A mesh that could not be found may have been meant for a model. */
    const bool may_be_model = def->mesh && (!placement->mesh || placement->mesh->form == MESH_FILE);
    const Node *changes = find_key_for_model(def);
    if (changes && !may_be_model) {
        node_key_error(resolver->diagnostics, changes, CODE_UNKNOWN_KEY,
                       "\"%s\" applies only to a model%s", changes->key,
                       def->materials ? "; did you mean \"material\"?" : "");
    }
    if (def->materials) {
        read_material_changes(resolver, def->materials, placement);
    }
    if (def->parts) {
        read_part_changes(resolver, def->parts, placement);
    }
    read_model_options(resolver, def, placement);
}

static void resolve_player(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    Scene *scene = resolver->scene;
    const Node *node = def->player.record.node;
    if (!node) {
        return;
    }
    if (scene->player) {
        node_error(resolver->diagnostics, node, CODE_CONFLICTING_KEYS,
                   "a scene has one player at most");
        node_note(resolver->diagnostics, scene->player->node, "this is the first");
    } else if (placement->parent || placement->count > 1) {
        node_error(resolver->diagnostics, node, CODE_BAD_VALUE,
                   "the player must be a single top-level entity");
    }
    scene->player = placement;
    scene->player_settings = def->player;
    const bool is_model = placement->mesh && placement->mesh->form == MESH_FILE;
    if (is_model && !GIVEN(player_table, &def->player, front)) {
        scene->player_settings.front = FRONT_MINUS_Z;
    }
    placement->follows_player = true;
}

static const Copies *keep_copies(Resolver *resolver, const EntityDef *def, const Node *node)
{
    static const Copies single = {.count = 1}; /* Nearly every entity shares this. */
    Copies copies = def->copies;
    resolve_copies(resolver, node, &copies);
    if (!copies_are_arranged(&copies) && !copies.varied) {
        return &single;
    }
    Copies *kept = ARENA_NEW(resolver->arena, Copies, 1);
    *kept = copies;
    return kept;
}

/* Each copy of the parent has all of them. Only the first to pass the limit is reported. */
static void count_copies(Resolver *resolver, Placement *placement)
{
    const uint64_t parent_copies = placement->parent ? placement->parent->count : 1;
    const uint64_t count = parent_copies * placement->copies->count;
    placement->count = (uint32_t)MIN(count, MAX_ENTITIES);
    if (resolver->entity_count > MAX_ENTITIES) {
        return;
    }
    resolver->entity_count += count;
    if (resolver->entity_count > MAX_ENTITIES) {
        node_error(resolver->diagnostics, placement->node, CODE_LIMIT,
                   "this brings the scene past the limit of 20,000,000 entities");
    }
}

/* It has been read once as floats, so it is one number for yaw, or three. */
static void read_exact_spin(const Node *spin, double out[3])
{
    if (spin->type != NODE_LIST) {
        node_number(spin, &out[YAW_AXIS]);
        return;
    }
    for (uint32_t axis = 0; axis < 3; axis++) {
        node_number(node_item(spin, axis), &out[axis]);
    }
}

static void inherit_from_parent(Placement *placement)
{
    const Placement *parent = placement->parent;
    placement->visible = placement->visible && parent->visible;
    placement->cast_shadows = placement->cast_shadows && parent->cast_shadows;
    placement->framed = placement->framed && parent->framed;
    placement->spins = placement->spins || parent->spins;
    placement->follows_player = parent->follows_player;
}

static void warn_of_idle_keys(Resolver *resolver, const EntityDef *def)
{
    const bool is_flat = def->scale.x == 0 || def->scale.y == 0 || def->scale.z == 0;
    if (is_flat && !TRACK_OF(entity_table, def, scale)) {
        node_warning(resolver->diagnostics, node_member(def->record.node, "scale"), CODE_ZERO_SCALE,
                     "a scale of zero flattens the entity");
    }
    if (def->material && !def->mesh) {
        node_warning(resolver->diagnostics, def->material, CODE_NO_EFFECT,
                     "an entity with no \"mesh\" is a group, so its material has no effect");
    }
}

/* Fills in a placement that has its node and its parent. */
static void resolve_placement(Resolver *resolver, const EntityDef *def, Placement *placement)
{
    resolve_unique_name(resolver, placement->node, def->name);
    placement->name = def->name;
    placement->mesh = resolve_mesh_choice(resolver, def->mesh);
    placement->material = resolve_material_choice(resolver, def->material);
    placement->local = (Entity){
        .position = def->position,
        .rotation = def->rotation,
        .scale = def->scale,
        .spin = def->spin,
        .tint = color_linear(def->tint, resolver->scene->raw),
        .parent = NO_ENTITY,
    };
    placement->copies = keep_copies(resolver, def, placement->node);
    count_copies(resolver, placement);
    if (GIVEN(entity_table, def, spin)) {
        read_exact_spin(node_member(placement->node, "spin"), placement->exact_spin);
    }

    placement->visible = def->visible;
    placement->cast_shadows = def->cast_shadows;
    placement->framed = def->framed;
    placement->spins = !vec3_is_zero(def->spin) || copies_vary(placement->copies, VARY_SPIN);
    if (placement->parent) {
        inherit_from_parent(placement);
    }
    resolve_entity_motion(resolver, def, placement);
    resolve_model_changes(resolver, def, placement);
    resolve_player(resolver, def, placement);
    warn_of_idle_keys(resolver, def);
}

static void resolve_list(Resolver *resolver, const Node *list, const Placement *parent)
{
    Scene *scene = resolver->scene;
    uint32_t sibling = 0;
    for (const Node *node = node_first(list); node; node = node->next) {
        EntityDef def;
        fields_read(&resolver->reader, &entity_table, node, &def);
        Placement *placement = ARENA_NEW(resolver->arena, Placement, 1);
        placement->node = node;
        placement->parent = parent;
        placement->sibling = sibling;
        resolve_placement(resolver, &def, placement);

        ARRAY_PUSH(scene->placements, placement);
        const size_t first_descendant = scene->placements.count;
        resolve_list(resolver, def.children, placement);
        placement->descendants = (uint32_t)(scene->placements.count - first_descendant);
        sibling++;
    }
}

/* Gives it the next free range of the entity array. */
static void append_range(Scene *scene, Placement *placement)
{
    if (scene->ranges.count > 0) {
        const Placement *previous = scene->ranges.items[scene->ranges.count - 1];
        placement->first = previous->first + previous->count;
        placement->first_extra =
            previous->first_extra + (placement_has_extras(previous) ? previous->count : 0);
    }
    ARRAY_PUSH(scene->ranges, placement);
}

void resolve_entities(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    resolve_list(resolver, scene->file.entities, NULL);

    /* Those with children come first, so that their transforms can be worked out as one range. */
    for (size_t i = 0; i < scene->placements.count; i++) {
        if (scene->placements.items[i]->descendants > 0) {
            append_range(scene, scene->placements.items[i]);
        }
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        if (scene->placements.items[i]->descendants == 0) {
            append_range(scene, scene->placements.items[i]);
        }
    }
}
