#include "viewer/form.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct Builder {
    Form *form;
    const Stage *stage;
    Reader reader;
} Builder;

static const char *child_path(Builder *builder, const char *owner, const char *key)
{
    Text path = {0};
    text_add(&path, owner);
    path_add_name(&path, key);
    return arena_take_text(&builder->form->arena, &path);
}

/* A slider always has room above its value, unless the field's own limit is there. */
static float slider_reach(const Field *field, float value)
{
    const float limit = field->max != 0 ? field->max : FLT_MAX;
    float reach = field->reach > 0 ? field->reach : limit;
    while (reach < limit / 2 && fabsf(value) >= reach) {
        reach *= 2;
    }
    return field->type == FIELD_FLOAT && reach < FLT_MAX ? reach : 0;
}

static void add_row(Builder *builder, const char *owner, const Field *field, const void *value)
{
    Row row = {.owner = owner, .field = *field};
    memcpy(&row.value, value, field->size);
    row.reach = slider_reach(field, row.value.numbers[0]);
    ARRAY_PUSH(builder->form->rows, row);
}

static void add_heading(Builder *builder, const char *path, const char *label, bool open)
{
    ARRAY_PUSH(
        builder->form->rows,
        (Row){.owner = path, .field = {.key = label, .type = FIELD_OBJECT}, .starts_open = open});
}

static const void *read_record(Builder *builder, const Table *table, const Node *node)
{
    void *record = arena_alloc(builder->reader.arena, 1, table->size);
    fields_read(&builder->reader, table, node, record);
    return record;
}

/* A target takes the place of a direction or a rotation, and a file may not give both. */
static bool is_replaced(const Field *field, const Record *record)
{
    const Node *own = node_member(record->node, field->key);
    const Node *rival = field->rival ? node_member(record->node, field->rival) : NULL;
    return rival && (!own || node_written_order(rival) > node_written_order(own));
}

/* `variant` picks among the fields that belong to some kinds only. */
static void add_fields(Builder *builder, const char *owner, const Table *table, const void *record,
                       uint32_t variant)
{
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        const void *value = (const char *)record + field->offset;
        if ((field->only && !(field->only >> variant & 1)) || is_replaced(field, record)) {
            continue;
        }
        if (field_is_plain(field)) {
            add_row(builder, owner, field, value);
        } else if (field->type == FIELD_SWITCH) {
            add_row(builder, owner,
                    &(Field){.key = field->key,
                             .type = FIELD_BOOL,
                             .size = sizeof(bool),
                             .help = field->help},
                    &(bool){((const Record *)value)->node != NULL});
        }
    }
}

/* The objects inside a record that its text has, such as fog or a grid. */
static void add_sections(Builder *builder, const char *owner, const Table *table,
                         const void *record)
{
    for (const Field *field = table->fields; field < table->fields + table->count; field++) {
        const Record *inner = (const Record *)((const char *)record + field->offset);
        if ((field->type == FIELD_OBJECT || field->type == FIELD_SWITCH) &&
            node_is(inner->node, NODE_OBJECT)) {
            const char *path = child_path(builder, owner, field->key);
            add_heading(builder, path, field->key, false);
            add_fields(builder, path, field->table, inner, 0);
        }
    }
}

static void add_params(Builder *builder, const char *owner, const Node *written,
                       const UserShader *user)
{
    const char *path = child_path(builder, owner, "params");
    for (size_t i = 0; user->shader && i < user->shader->params.count; i++) {
        const ShaderParam *param = &user->shader->params.items[i];
        const bool single = param->components == 1, real = param->type == SCALAR_FLOAT;
        if (param->elements || param->type == SCALAR_OTHER ||
            (param->type == SCALAR_BOOL && !single)) {
            continue;
        }
        Field field = {.key = arena_copy_string(&builder->form->arena, param->name),
                       .type = param->type == SCALAR_BOOL ? FIELD_BOOL
                               : real                     ? (single ? FIELD_FLOAT : FIELD_VECTOR)
                               : single                   ? FIELD_INT
                                                          : FIELD_INTS,
                       .count = param->components,
                       .size = 4 * param->components,
                       .max = param->type == SCALAR_UINT ? FLT_MAX : 0,
                       .help = "A member of the shader's Params."};
        Color value = {0};
        memcpy(&value, (const char *)user->params + param->offset, field.size);
        const Node *node = node_named(written, param->name);
        if (real && node_is(node, NODE_STRING) && node->string[0] == '#') {
            field.type = FIELD_COLOR;
            field.size = sizeof value;
            field_read(&builder->reader, &field, node, &value);
        }
        add_row(builder, path, &field, &value);
    }
}

/* `look` is null for a material that nothing is drawn with. */
static void add_material(Builder *builder, const char *path, const Material *material,
                         const GpuMaterial *look)
{
    const Material settled = look ? look->values : material_settle(*material, 0, false);
    if (look) {
        add_params(builder, path, settled.params, &look->surface);
        if (!look->surface.file || !look->deform.file ||
            strcmp(look->surface.file, look->deform.file) != 0) {
            add_params(builder, path, settled.params, &look->deform);
        }
    }
    add_fields(builder, path, &material_table, &settled, settled.shading);
}

static const GpuMaterial *look_of(const Stage *stage, const Material *material)
{
    for (size_t i = 0; i < stage->batches.count; i++) {
        for (const InstanceRange *run = stage->batches.items[i].first_range; run; run = run->next) {
            if (run->material == material) {
                return stage->batches.items[i].material;
            }
        }
    }
    return NULL;
}

void material_add_path(Text *out, const Placement *placement, const Material *material)
{
    if (material && material->record.node) {
        node_add_path(out, material->record.node);
        return;
    }
    placement_add_path(out, placement);
    text_add(out, material ? ".materials" : ".material");
    if (material) {
        path_add_name(out, material->name);
    }
}

static void add_entity_materials(Builder *builder, const Placement *placement, const char *picked)
{
    Map seen = {0};
    for (size_t i = 0; i < builder->stage->batches.count; i++) {
        const Batch *batch = &builder->stage->batches.items[i];
        for (const InstanceRange *run = batch->first_range; run; run = run->next) {
            if (placement->first - run->first_entity >= run->entity_count ||
                map_get(&seen, HASH_VALUE(0, run->material))) {
                continue;
            }
            map_put(&seen, HASH_VALUE(0, run->material), run);
            Text text = {0};
            material_add_path(&text, placement, run->material);
            const char *path = arena_take_text(&builder->form->arena, &text);
            const char *name = run->material ? run->material->name : NULL;
            add_heading(builder, path,
                        arena_format(&builder->form->arena, "material %s", name ? name : ""),
                        strcmp(path, picked) == 0 || placement->mesh->form != MESH_FILE);
            add_material(builder, path, run->material, batch->material);
        }
    }
    map_release(&seen);
}

void form_build(Form *form, const Stage *stage, const Item *item, const char *picked)
{
    Document scratch = {0};
    Diagnostics ignored = {0}; /* The stage loaded, so reading it again finds no fault. */
    Builder builder = {form, stage, document_reader(&scratch, &ignored)};
    const char *path = arena_copy_string(&form->arena, item->path);
    const void *record =
        item->placement ? read_record(&builder, &entity_table, item->node) : item->record;
    LightDef light;
    if (item->light) { /* Soloing another light must not show as a change to this one. */
        light = *item->light->def;
        light.enabled =
            ((const LightDef *)read_record(&builder, &light_table, item->node))->enabled;
        record = &light;
    }
    if (item->table == &material_table) {
        add_material(&builder, path, record, look_of(stage, record));
    } else if (item->table) {
        add_fields(&builder, path, item->table, record, item->light ? light.type : 0);
    }

    const Environment *environment = &stage->scene.file.environment;
    if (record == &stage->scene.file.render) {
        add_params(&builder, path, stage->scene.file.render.params, &stage->post);
    } else if (record == environment && node_is(environment->sky, NODE_OBJECT)) {
        add_heading(&builder, "environment.sky", "sky", true);
        add_fields(&builder, "environment.sky", &gradient_table, &environment->gradient, 0);
    } else if (item->light && item->light->aims_at_point) {
        add_row(&builder, path,
                &(Field){.key = "target",
                         .type = FIELD_VECTOR,
                         .size = sizeof(Vec3),
                         .help = "The point that it aims at."},
                &item->light->target_point);
    }
    if (item->table) {
        add_sections(&builder, path, item->table, record);
    }
    if (item->placement) {
        add_entity_materials(&builder, item->placement, picked);
    }
    diagnostics_release(&ignored);
    document_release(&scratch);
}

void form_release(Form *form)
{
    arena_release(&form->arena);
    free(form->rows.items);
    *form = (Form){0};
}
