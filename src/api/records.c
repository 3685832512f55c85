#include "api/records.h"

#include "scene/expand.h"
#include "scene/query.h"

#include <string.h>

static void keep(DioramaScene *scene, const Node *node, const void *record)
{
    if (node && record) {
        map_put(&scene->records, hash_pointer(node), record);
    }
}

static void keep_choices(DioramaScene *scene, const Placement *placement)
{
    keep(scene, node_member(placement->node, "mesh"), placement->mesh);
    keep(scene, node_member(placement->node, "material"), placement->material);
    for (uint32_t i = 0; i < placement->part_count; i++) {
        keep(scene, placement->parts[i].material_node, placement->parts[i].material);
    }
    for (uint32_t i = 0; i < placement->material_change_count; i++) {
        const Material *change = &placement->material_changes[i];
        keep(scene, change->record.node, change);
    }
}

/* Loading did more to these than to read them. */
static void keep_resolved_records(DioramaScene *library)
{
    const Scene *scene = &library->scene;
    for (size_t i = 0; i < scene->cameras.count; i++) {
        keep(library, scene->cameras.items[i].record.node, &scene->cameras.items[i]);
    }
    for (size_t i = 0; i < scene->meshes.count; i++) {
        keep(library, scene->meshes.items[i]->record.node, scene->meshes.items[i]);
    }
    for (size_t i = 0; i < scene->materials.count; i++) {
        keep(library, scene->materials.items[i]->record.node, scene->materials.items[i]);
    }
    for (size_t i = 0; i < scene->placements.count; i++) {
        keep_choices(library, scene->placements.items[i]);
    }
    keep(library, scene->document.root, &scene->file); /* Last, since it marks the work as done. */
}

/* The scene has been checked, so what the reader collects is thrown away. */
static const void *read_record(DioramaScene *scene, const Table *table, const Node *node)
{
    Watch watch = {0};
    Diagnostics diagnostics = {0};
    Schedule schedule = {0};
    const Reader reader = {.arena = &scene->arena,
                           .watch = &watch,
                           .diagnostics = &diagnostics,
                           .schedule = &schedule};
    void *record = arena_alloc(&scene->arena, 1, table->size);
    fields_read(&reader, table, node, record);
    diagnostics_release(&diagnostics);
    watch_release(&watch);
    return record;
}

const void *record_of_node(DioramaScene *scene, const Table *table, const Node *node)
{
    if (!map_get(&scene->records, hash_pointer(scene->scene.document.root))) {
        keep_resolved_records(scene);
    }
    if (!map_get(&scene->records, hash_pointer(node)) && node_is(node, NODE_OBJECT)) {
        keep(scene, node, read_record(scene, table, node));
    }
    return map_get(&scene->records, hash_pointer(node));
}

static void settle_light(const Scene *scene, LightDef *light)
{
    light->inner_degrees = light_inner_degrees(light);
    if (!GIVEN(light_table, light, shadows)) {
        light->shadows = render_traces(&scene->file.render);
    }
}

void *record_at_time(Arena *scratch, const Scene *scene, const Table *table, const void *record,
                     double time)
{
    void *copy = arena_alloc(scratch, 1, table->size);
    memcpy(copy, record, table->size);
    fields_at_time(table, copy, time, scene->raw);
    if (table == &light_table) {
        settle_light(scene, copy);
    } else if (table == &fog_table) {
        *(Fog *)copy = environment_at_time(scene, time).fog;
    }
    return copy;
}

static Color opaque(Vec3 linear)
{
    return (Color){.value = {linear.r, linear.g, linear.b, 1}};
}

EntityDef *record_of_entity(Arena *scratch, DioramaScene *library, uint32_t entity, double time)
{
    const Scene *scene = &library->scene;
    const Placement *placement = entity_placement(scene, entity);
    const EntityDef *written = record_of_node(library, &entity_table, placement->node);
    const double own_time = time + entity_clock(scene, placement, entity);
    EntityDef *def = record_at_time(scratch, scene, &entity_table, written, own_time);
    const Entity local = entity_at(scene, entity, &(Moment){.time = time});
    def->position = local.position;
    def->rotation = local.rotation;
    def->scale = local.scale;
    def->spin = local.spin;
    def->tint = opaque(entity_tint(scene, entity, time));
    def->visible = placement->visible;
    def->cast_shadows = placement->cast_shadows;
    def->framed = placement->framed;
    return def;
}

LightDef *record_of_light(Arena *scratch, const Scene *scene, const Light *light, double time)
{
    LightDef storage;
    const Light now = light_at_time(scene, light, time, &storage);
    const LightShade shade = expand_light_shade(scene, &now);
    LightDef *def = ARENA_NEW(scratch, LightDef, 1);
    *def = *now.def;
    settle_light(scene, def);
    def->position = now.position;
    def->direction = glms_vec3_scale(now.direction, glms_vec3_norm(def->direction));
    def->color = opaque(shade.color);
    def->intensity = shade.intensity;
    return def;
}

/* The reference gives the defaults of these in words, and the record has them worked out. */
static bool default_is_settled(const Table *table, const void *record, size_t offset)
{
    if (table == &mesh_table) {
        return mesh_def_is_shape(record);
    }
    if (table == &material_table) {
        const bool culls = !((const Material *)record)->double_sided;
        return offset == offsetof(Material, ambient) || offset == offsetof(Material, alpha_mode) ||
               (offset == offsetof(Material, cull) && culls);
    }
    if (table == &light_table) {
        return offset == offsetof(LightDef, inner_degrees) || offset == offsetof(LightDef, shadows);
    }
    return table == &fog_table;
}

/* Its rival is given, and in a later file if both are. */
static bool is_displaced(const Table *table, const void *record, const Field *field)
{
    if (!field->rival || !record_is_given(table, record, table_find(table, field->rival))) {
        return false;
    }
    if (!record_is_given(table, record, field)) {
        return true;
    }
    if (table == &camera_table) {
        const bool is_target = field->offset == offsetof(Camera, target);
        return is_target == ((const Camera *)record)->aims_by_rotation;
    }
    const Node *object = ((const Record *)record)->node;
    return node_written_order(node_member(object, field->rival)) >
           node_written_order(node_member(object, field->key));
}

bool record_has_value(const Table *table, const void *record, const Field *field)
{
    if (is_displaced(table, record, field)) {
        return false;
    }
    if (field->required || record_is_given(table, record, field)) {
        return true;
    }
    if (table == &mesh_table &&
        !field_suits_variants(field, 1U << ((const MeshDef *)record)->form)) {
        return false;
    }
    return !field->fallback || default_is_settled(table, record, field->offset);
}
