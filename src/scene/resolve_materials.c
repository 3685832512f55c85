/* Reads materials, and follows "extends". */
#include "scene/resolve.h"
#include "syntax/suggest.h"

#include <stdlib.h>

typedef enum Progress { UNVISITED, ON_CHAIN, SETTLED } Progress;

typedef struct NamedMaterial {
    Material material;
    Progress progress;
} NamedMaterial;

static NamedMaterial *find(Resolver *resolver, const Node *name)
{
    NamedMaterial *found = map_get(&resolver->materials, hash_string(0, name->string));
    if (!found) {
        Suggestion near = {.wanted = name->string};
        suggest_consider_keys(&near, diagnostics_is_full(resolver->diagnostics, DIAGNOSTIC_ERROR)
                                         ? NULL
                                         : resolver->scene->file.materials);
        node_error(resolver->diagnostics, name, "\"materials\" has no \"%s\"%s", name->string,
                   suggest_hint(&near));
    }
    return found;
}

static NamedMaterial *find_base(Resolver *resolver, const Material *material)
{
    return material->extends ? find(resolver, node_member(material->record.node, "extends")) : NULL;
}

static void inherit(Material *material, const NamedMaterial *base)
{
    if (base) {
        fields_inherit(&material_table, material, &base->material);
        material->base = &base->material;
    }
}

/* A loop, not recursion: a chain may be as long as the file. */
static void settle_chain(Resolver *resolver, NamedMaterial *start)
{
    ARRAY(NamedMaterial *) chain = {0};
    NamedMaterial *base = start;
    for (; base && base->progress == UNVISITED; base = find_base(resolver, &base->material)) {
        base->progress = ON_CHAIN;
        ARRAY_PUSH(chain, base);
    }
    if (base && base->progress == ON_CHAIN) {
        Text cycle = {0};
        for (size_t i = 0; i < chain.count; i++) {
            if (cycle.size || chain.items[i] == base) {
                text_format(&cycle, "%s -> ", chain.items[i]->material.name);
            }
        }
        node_error(resolver->diagnostics, node_member(base->material.record.node, "extends"),
                   "materials extend each other in a cycle: %s%s", cycle.data, base->material.name);
        text_release(&cycle);
        base = NULL;
    }
    while (chain.count) {
        NamedMaterial *next = chain.items[--chain.count];
        inherit(&next->material, base);
        next->progress = SETTLED;
        base = next;
    }
    free(chain.items);
}

/* "roughness" under the default shading is the usual way for an edit to do nothing. */
static void check_shading(Resolver *resolver, const Material *material)
{
    static const char *const keys[] = {"metallic", "roughness", "metallic_map", "roughness_map"};
    for (size_t i = 0; i < COUNT_OF(keys) && !GIVEN(material_table, material, shading); i++) {
        const Node *node = node_member(material->record.node, keys[i]);
        if (node) {
            node_warning(resolver->diagnostics, node,
                         "this has no effect without \"shading\": \"pbr\"");
        }
    }
}

void resolve_materials(Resolver *resolver)
{
    Scene *scene = resolver->scene;
    for (const Node *node = node_first(scene->file.materials); node; node = node->next) {
        NamedMaterial *named = ARENA_NEW(resolver->arena, NamedMaterial, 1);
        fields_read(&resolver->reader, &material_table, node, &named->material);
        named->material.name = node->key;
        map_put(&resolver->materials, hash_string(0, node->key), named);
        ARRAY_PUSH(scene->materials, &named->material);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        settle_chain(resolver, (NamedMaterial *)scene->materials.items[i]);
        check_shading(resolver, scene->materials.items[i]);
    }
}

void resolve_material(Resolver *resolver, const Node *node, Material *out)
{
    fields_read(&resolver->reader, &material_table, node, out);
    inherit(out, find_base(resolver, out));
}

const Material *resolve_material_choice(Resolver *resolver, const Node *node)
{
    if (!node) {
        return NULL;
    }
    if (node->type == NODE_STRING) {
        return (const Material *)find(resolver, node);
    }
    Material *material = ARENA_NEW(resolver->arena, Material, 1);
    resolve_material(resolver, node, material);
    check_shading(resolver, material);
    return material;
}

float material_opacity(const Material *material)
{
    return material->opacity * material->diffuse.value[3];
}

Material material_settle(Material material, uint32_t map_bits, bool vertex_colors)
{
    const Color white = {{1, 1, 1, 1}, 0};
    Material *m = &material;
    for (int i = 0; i < MAP_COUNT; i++) {
        map_bits |= m->maps[i].path ? 1U << i : 0;
    }
    if (!GIVEN(material_table, m, diffuse) &&
        ((map_bits >> MAP_DIFFUSE & 1) || vertex_colors || m->shading == SHADING_UNLIT)) {
        m->diffuse = white;
    }
    if (!GIVEN(material_table, m, specular) && (map_bits >> MAP_SPECULAR & 1)) {
        m->specular = white;
    }
    if (!GIVEN(material_table, m, emissive) && (map_bits >> MAP_EMISSIVE & 1)) {
        m->emissive = white;
    }
    if (!GIVEN(material_table, m, metallic) && (map_bits >> MAP_METALLIC & 1)) {
        m->metallic = 1;
    }
    if (!GIVEN(material_table, m, roughness) && (map_bits >> MAP_ROUGHNESS & 1)) {
        m->roughness = 1;
    }
    if (!GIVEN(material_table, m, ambient)) {
        m->ambient = m->diffuse;
    }
    if (!GIVEN(material_table, m, alpha_mode) && material_opacity(m) < 1) {
        m->alpha_mode = ALPHA_BLEND;
    }
    return material;
}
