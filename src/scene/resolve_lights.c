/* Reads lights, finds the entities that they name, and expands their copies. */
#include "format/limits.h"
#include "scene/expand.h"
#include "scene/query.h"
#include "scene/resolve.h"
#include "syntax/suggest.h"

enum { MANY_UNRANGED_LIGHTS = 32 };

static EntityRange find_entities(Resolver *resolver, NameIndex *names, const Node *name)
{
    EntityRange found = {NO_ENTITY, 1};
    const size_t matches = names_find(names, resolver->scene, name->string, &found);
    if (matches > 1) {
        node_error(resolver->diagnostics, name,
                   "%zu entities are named \"%s\"; write \"parent/%s\"", matches, name->string,
                   name->string);
    } else if (!matches) {
        Suggestion near = {.wanted = name->string};
        for (size_t i = 0; i < resolver->scene->placements.count &&
                           !diagnostics_is_full(resolver->diagnostics, DIAGNOSTIC_ERROR);
             i++) {
            suggest_consider(&near, resolver->scene->placements.items[i]->name);
        }
        node_error(resolver->diagnostics, name, "no entity is named \"%s\"%s", name->string,
                   suggest_hint(&near));
    }
    return found;
}

static void aim(Resolver *resolver, NameIndex *names, const LightDef *def, Light *light)
{
    const Node *node = def->record.node;
    if (!resolve_either(resolver, node, "direction", "target")) {
        if (vec3_is_zero(def->direction) && GIVEN(light_table, def, direction)) {
            node_error(resolver->diagnostics, node_member(node, "direction"),
                       "expected a direction, found zero");
        }
    } else if (def->target->type == NODE_STRING) {
        const EntityRange target = find_entities(resolver, names, def->target);
        if (target.count > 1) {
            node_error(resolver->diagnostics, def->target, "\"%s\" has %u copies; name one of them",
                       def->target->string, target.count);
        }
        light->target = target.first;
    } else if (field_read(&resolver->reader, &(Field){.type = FIELD_VECTOR}, def->target,
                          &light->target_point)) {
        light->aims_at_point = true;
        if (!def->parent && def->copies.count == 1 &&
            glms_vec3_eqv(light->target_point, def->position)) {
            node_error(resolver->diagnostics, def->target,
                       "the light's position equals its target, so it aims nowhere");
        }
    }
}

static void check_light(Resolver *resolver, LightDef *def)
{
    const Node *node = def->record.node;
    const bool emissive = def->type != LIGHT_DIRECTIONAL && GIVEN(light_table, def, emissive);
    fields_check_variant(&resolver->reader, &light_table, def, def->type, light_words[def->type],
                         emissive ? DIAGNOSTIC_ERROR : DIAGNOSTIC_WARNING);
    if (!GIVEN(light_table, def, inner_degrees)) {
        def->inner_degrees = def->outer_degrees * 2 / 3;
    } else if (def->inner_degrees > def->outer_degrees) {
        node_error(resolver->diagnostics, node_member(node, "inner_angle"),
                   "expected no more than \"outer_angle\", which is %s",
                   number_text(def->outer_degrees).digits);
    }
    if (def->type == LIGHT_DIRECTIONAL && GIVEN(light_table, def, position) && !def->target &&
        !GIVEN(light_table, def, direction)) {
        node_warning(
            resolver->diagnostics, node_member(node, "position"),
            "a directional light's position has no effect; give \"direction\" or \"target\"");
    }
}

/* Returns false past the limit. */
static bool add_light(Resolver *resolver, NameIndex *names, const Node *node)
{
    Scene *scene = resolver->scene;
    LightDef *def = ARENA_NEW(resolver->arena, LightDef, 1);
    if (fields_read(&resolver->reader, &light_table, node, def)) {
        check_light(resolver, def);
    }
    resolve_unique_name(resolver, node, def->name);
    resolve_copies(resolver, node, &def->copies);
    if (!def->name) {
        Text path = {0};
        node_add_path(&path, node);
        def->name = arena_take_text(resolver->arena, &path);
    }
    const EntityRange parents = def->parent
                                    ? find_entities(resolver, names, node_member(node, "parent"))
                                    : (EntityRange){NO_ENTITY, 1};
    def->copies_of_parent = parents.count;
    Light light = {.def = def, .target = NO_ENTITY};
    aim(resolver, names, def, &light);
    const uint64_t count = (uint64_t)def->copies.count * parents.count;
    if (scene->lights.count + count > MAX_LIGHTS) {
        node_error(resolver->diagnostics, node,
                   "this brings the scene past the limit of 4,096 lights");
        return false;
    }
    /* A grid whose count was refused has zeros in it. */
    for (; light.copy < count && !resolver->diagnostics->errors; light.copy++) {
        light.parent = parents.first + light.copy / def->copies.count;
        expand_light(&light, scene->raw);
        ARRAY_PUSH(scene->lights, light);
    }
    return true;
}

static void add_stand_in(Resolver *resolver, const char *name, float intensity, Vec3 direction)
{
    LightDef *def = ARENA_NEW(resolver->arena, LightDef, 1);
    fields_read(&resolver->reader, &light_table, NULL, def);
    def->name = name;
    def->intensity = intensity;
    def->direction = direction;
    def->copies.count = 1;
    Light light = {.def = def, .parent = NO_ENTITY, .target = NO_ENTITY};
    expand_light(&light, false);
    ARRAY_PUSH(resolver->scene->lights, light);
}

static void assign_shadows(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    Text left_out = {0};
    const Node *first_left_out = NULL;
    size_t casting = 0, unranged = 0;
    for (size_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        const LightDef *def = light->def;
        if (!def->enabled) {
            continue;
        }
        light->casts_shadows = def->shadows && ++casting <= MAX_SHADOW_LIGHTS;
        if (def->shadows && !light->casts_shadows) {
            first_left_out = first_left_out ? first_left_out : def->record.node;
            text_add(&left_out, left_out.size ? ", " : "");
            light_add_name(&left_out, light);
        }
        if (def->type != LIGHT_DIRECTIONAL && def->range == 0 &&
            ++unranged == MANY_UNRANGED_LIGHTS) {
            node_warning(resolver->diagnostics, def->record.node,
                         "%d or more lights have no \"range\", so every pixel pays for them all",
                         MANY_UNRANGED_LIGHTS);
        }
    }
    if (first_left_out) {
        node_warning(resolver->diagnostics, first_left_out,
                     "at most %d lights cast shadows; these do not: %s", MAX_SHADOW_LIGHTS,
                     left_out.data);
    }
    text_release(&left_out);
}

static void warn_of_darkness(Resolver *resolver)
{
    const Scene *scene = resolver->scene;
    const Environment *environment = &scene->file.environment;
    bool lit = (environment->sky && environment->sky_light) ||
               !vec3_is_zero(color_linear(environment->ambient, true));
    for (size_t i = 0; i < scene->lights.count; i++) {
        lit |= scene->lights.items[i].def->enabled && !vec3_is_zero(scene->lights.items[i].color);
    }
    for (size_t i = 0; i < scene->placements.count && !lit; i++) {
        const Placement *placement = scene->placements.items[i];
        const Material *material = placement->material;
        const bool shines =
            material && (material->shading == SHADING_UNLIT || material->shader.path ||
                         material->maps[MAP_EMISSIVE].path ||
                         !vec3_is_zero(color_linear(material->emissive, true)));
        if (placement->visible && placement->mesh && placement->mesh->topology != TOPOLOGY_LINES &&
            !shines) {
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
        add_stand_in(resolver, "default key", 0.9F, VEC3(-0.3F, -1, 0.8F));
        add_stand_in(resolver, "default fill", 0.3F, VEC3(1, -0.2F, -0.5F));
        return;
    }
    NameIndex names = {0};
    const Node *node = list->first;
    while (node && add_light(resolver, &names, node)) {
        node = node->next;
    }
    names_release(&names);
    if (!resolver->diagnostics->errors) {
        assign_shadows(resolver);
        warn_of_darkness(resolver);
    }
}
