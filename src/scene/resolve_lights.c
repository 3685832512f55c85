/* Reads lights, finds the entities that they name, and expands their copies. */
#include "scene/resolve.h"

#include "format/limits.h"
#include "scene/expand.h"
#include "scene/query.h"

enum { MANY_UNRANGED_LIGHTS = 32 }; /* From here on, the cost is worth a warning. */

/* So that a light with no parent is made once. */
static const EntityRange no_entities = {.first = NO_ENTITY, .count = 1};

static void report_unknown_entity(Resolver *resolver, const Node *name)
{
    const Scene *scene = resolver->scene;
    Suggestion suggestion = {.wanted = name->string};
    if (resolve_has_room_for_hint(resolver)) {
        for (size_t i = 0; i < scene->placements.count; i++) {
            suggest_consider(&suggestion, scene->placements.items[i]->name);
        }
    }
    node_error(resolver->diagnostics, name, "no entity is named \"%s\"%s", name->string,
               suggest_hint(&suggestion));
}

static EntityRange find_entities(Resolver *resolver, NameIndex *names, const Node *name)
{
    EntityRange found = no_entities;
    const size_t matches = names_find(names, resolver->scene, name->string, &found);
    if (matches == 0) {
        report_unknown_entity(resolver, name);
    } else if (matches > 1) {
        node_error(resolver->diagnostics, name,
                   "%zu entities are named \"%s\"; write \"parent/%s\"", matches, name->string,
                   name->string);
    }
    return found;
}

static void aim_at_entity(Resolver *resolver, NameIndex *names, Light *light)
{
    const Node *name = light->def->target;
    const EntityRange target = find_entities(resolver, names, name);
    if (target.count > 1) {
        node_error(resolver->diagnostics, name, "\"%s\" has %u copies; name one of them",
                   name->string, target.count);
    }
    light->target = target.first;
}

static void aim_at_point(Resolver *resolver, Light *light)
{
    static const Field point = {.type = FIELD_VECTOR};
    const LightDef *def = light->def;
    if (!field_read(&resolver->reader, &point, def->target, &light->target_point)) {
        return;
    }
    light->aims_at_point = true;
    const bool stays_at_position = !def->parent && def->copies.count == 1;
    if (stays_at_position && glms_vec3_eqv(light->target_point, def->position)) {
        node_error(resolver->diagnostics, def->target,
                   "the light's position equals its target, so it aims nowhere");
    }
}

static void aim(Resolver *resolver, NameIndex *names, Light *light)
{
    const LightDef *def = light->def;
    const Node *node = def->record.node;
    const bool has_target = resolve_either(resolver, node, "direction", "target");
    if (has_target && def->target->type == NODE_STRING) {
        aim_at_entity(resolver, names, light);
    } else if (has_target) {
        aim_at_point(resolver, light);
    } else if (GIVEN(light_table, def, direction) && vec3_is_zero(def->direction)) {
        node_error(resolver->diagnostics, node_member(node, "direction"),
                   "expected a direction, found zero");
    }
}

static void settle_cone(Resolver *resolver, LightDef *def)
{
    if (!GIVEN(light_table, def, inner_degrees)) {
        def->inner_degrees = def->outer_degrees * 2 / 3;
    } else if (def->inner_degrees > def->outer_degrees) {
        node_error(resolver->diagnostics, node_member(def->record.node, "inner_angle"),
                   "expected no more than \"outer_angle\", which is %s",
                   number_text(def->outer_degrees).digits);
    }
}

/* A key of another type of light is only a warning, so that "type" can be changed by itself. */
static void check_keys_suit_type(Resolver *resolver, const LightDef *def)
{
    const bool misplaces_emissive =
        def->type != LIGHT_DIRECTIONAL && GIVEN(light_table, def, emissive);
    fields_check_variant(&resolver->reader, &light_table, def, def->type, light_words[def->type],
                         misplaces_emissive ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING);
}

static void warn_of_idle_position(Resolver *resolver, const LightDef *def)
{
    const bool is_aimed = def->target || GIVEN(light_table, def, direction);
    if (def->type == LIGHT_DIRECTIONAL && GIVEN(light_table, def, position) && !is_aimed) {
        node_warning(
            resolver->diagnostics, node_member(def->record.node, "position"),
            "a directional light's position has no effect; give \"direction\" or \"target\"");
    }
}

/* One that has no name is called by its PATH. */
static LightDef *read_light(Resolver *resolver, const Node *node)
{
    LightDef *def = ARENA_NEW(resolver->arena, LightDef, 1);
    if (fields_read(&resolver->reader, &light_table, node, def)) {
        check_keys_suit_type(resolver, def);
        settle_cone(resolver, def);
        warn_of_idle_position(resolver, def);
    }
    resolve_unique_name(resolver, node, def->name);
    resolve_copies(resolver, node, &def->copies);
    if (!def->name) {
        Text path = {0};
        node_add_path(&path, node);
        def->name = arena_take_text(resolver->arena, &path);
    }
    return def;
}

/* Returns false past the limit. */
static bool add_light(Resolver *resolver, NameIndex *names, const Node *node)
{
    Scene *scene = resolver->scene;
    LightDef *def = read_light(resolver, node);
    EntityRange parents = no_entities;
    if (def->parent) {
        parents = find_entities(resolver, names, node_member(node, "parent"));
    }
    def->copies_of_parent = parents.count;
    Light light = {.def = def, .target = NO_ENTITY};
    aim(resolver, names, &light);

    const uint64_t count = (uint64_t)def->copies.count * parents.count;
    if (scene->lights.count + count > MAX_LIGHTS) {
        node_error(resolver->diagnostics, node,
                   "this brings the scene past the limit of 4,096 lights");
        return false;
    }
    if (resolver->diagnostics->errors > 0) {
        return true; /* A grid whose count was refused has zeros in it, and cannot be expanded. */
    }
    for (uint32_t copy = 0; copy < count; copy++) {
        light.copy = copy;
        light.parent = parents.first + copy / def->copies.count;
        expand_light(scene, &light);
        ARRAY_PUSH(scene->lights, light);
    }
    return true;
}

/* For a scene that says nothing of lights. */
static void add_default_lights(Resolver *resolver)
{
    static const struct {
        const char *name;
        float intensity;
        Vec3 direction;
    } rows[] = {
        {.name = "default key", .intensity = 0.9F, .direction = {{-0.3F, -1, 0.8F}}},
        {.name = "default fill", .intensity = 0.3F, .direction = {{1, -0.2F, -0.5F}}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        LightDef *def = ARENA_NEW(resolver->arena, LightDef, 1);
        fields_set_defaults(&light_table, def);
        def->name = rows[i].name;
        def->intensity = rows[i].intensity;
        def->direction = rows[i].direction;
        def->copies.count = 1;
        Light light = {.def = def, .parent = NO_ENTITY, .target = NO_ENTITY};
        expand_light(resolver->scene, &light);
        ARRAY_PUSH(resolver->scene->lights, light);
    }
}

static void warn_of_unranged_lights(Resolver *resolver)
{
    const Scene *scene = resolver->scene;
    size_t count = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        const LightDef *def = scene->lights.items[i].def;
        if (def->enabled && def->type != LIGHT_DIRECTIONAL && def->range == 0) {
            count++;
        }
        if (count == MANY_UNRANGED_LIGHTS) {
            node_warning(resolver->diagnostics, def->record.node,
                         "%d or more lights have no \"range\", so every pixel pays for them all",
                         MANY_UNRANGED_LIGHTS);
            return;
        }
    }
}

/* They go to the first lights that ask for them. */
static void assign_shadows(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    size_t casting = 0;
    Text left_out = {0};
    const Node *first_left_out = NULL;
    for (size_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        if (!light->def->enabled || !light->def->shadows) {
            continue;
        }
        if (casting < MAX_SHADOW_LIGHTS) {
            light->casts_shadows = true;
            casting++;
            continue;
        }
        if (first_left_out) {
            text_add(&left_out, ", ");
        } else {
            first_left_out = light->def->record.node;
        }
        light_add_name(&left_out, light);
    }
    if (first_left_out) {
        node_warning(resolver->diagnostics, first_left_out,
                     "at most %d lights cast shadows; these do not: %s", MAX_SHADOW_LIGHTS,
                     left_out.data);
    }
    text_release(&left_out);
}

static bool is_black(Color color)
{
    return vec3_is_zero(color_as_written(color));
}

static bool has_any_light(const Scene *scene)
{
    const Environment *environment = &scene->file.environment;
    if ((environment->sky && environment->sky_light) || !is_black(environment->ambient)) {
        return true;
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->def->enabled && !vec3_is_zero(light->color)) {
            return true;
        }
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        const ModelOptions *options = scene->placements.items[i]->model_options;
        if (options && options->has_lights) {
            return true;
        }
    }
    return false;
}

static bool may_show_in_the_dark(const Material *material)
{
    return material->shading == SHADING_UNLIT || material->shader.path ||
           material->maps[MAP_EMISSIVE].path || !is_black(material->emissive);
}

static bool needs_light(const Placement *placement)
{
    if (!placement->visible || !placement->mesh ||
        placement->mesh->topology != TOPOLOGY_TRIANGLES) {
        return false;
    }
    return !placement->material || !may_show_in_the_dark(placement->material);
}

static void warn_of_darkness(Resolver *resolver)
{
    const Scene *scene = resolver->scene;
    if (has_any_light(scene)) {
        return;
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        if (needs_light(scene->placements.items[i])) {
            node_warning(resolver->diagnostics, scene->file.lights,
                         "there is no light and no ambient, so lit materials are black");
            return;
        }
    }
}

void resolve_lights(Resolver *resolver)
{
    const Node *list = resolver->scene->file.lights;
    if (!list) {
        add_default_lights(resolver);
        return;
    }
    NameIndex names = {0};
    for (const Node *node = list->first; node; node = node->next) {
        if (!add_light(resolver, &names, node)) {
            break;
        }
    }
    names_release(&names);
    if (resolver->diagnostics->errors == 0) {
        warn_of_unranged_lights(resolver);
        assign_shadows(resolver);
        warn_of_darkness(resolver);
    }
}
