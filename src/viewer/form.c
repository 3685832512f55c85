#include "viewer/form.h"

#include "viewer/keying.h"

#include <assert.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { ONLY_VARIANT = 0 }; /* Of a table that has no others. */

typedef enum Folding { STARTS_FOLDED, STARTS_OPEN } Folding;

typedef struct Builder {
    Form *form;
    const Stage *stage;
    Reader reader; /* What it reads lasts as long as the form. */
    double clock;  /* For the rows that are being added. */
} Builder;

static const char *child_path(Builder *builder, const char *owner, const char *key)
{
    Text path = {0};
    text_add(&path, owner);
    path_add_name(&path, key);
    return arena_take_text(&builder->form->arena, &path);
}

/* Accepts null. */
static void add_key_times(Builder *builder, const Track *track)
{
    for (uint32_t key = 0; track && key < track->curve.key_count; key++) {
        ARRAY_PUSH(builder->form->key_times, track_key_time(track, key) - builder->clock);
    }
}

/* `track` may be null. */
static void add_row(Builder *builder, const char *owner, const Field *field, const void *value,
                    const Track *track)
{
    Row row = row_make(owner, field, value);
    row.track = track;
    row.clock = builder->clock;
    ARRAY_PUSH(builder->form->rows, row);
    add_key_times(builder, track);
}

static void add_heading(Builder *builder, const char *path, const char *label, Folding folding)
{
    const Row heading = {
        .kind = ROW_HEADING,
        .owner = path,
        .field.key = label,
        .starts_open = folding == STARTS_OPEN,
    };
    ARRAY_PUSH(builder->form->rows, heading);
}

/* The record as the text gives it, before the scene derived anything from it. */
static const void *read_record(Builder *builder, const Table *table, const Node *node)
{
    void *record = arena_alloc(builder->reader.arena, 1, table->size);
    fields_read(&builder->reader, table, node, record);
    return record;
}

/* A target takes the place of a direction or a rotation, and a file may not give both. */
static bool is_replaced(const Field *field, const Record *record)
{
    const Node *rival = field->rival ? node_member(record->node, field->rival) : NULL;
    if (!rival) {
        return false;
    }
    const Node *own = node_member(record->node, field->key);
    return !own || node_written_order(rival) > node_written_order(own);
}

/* It names an entity; or it is left out, and has no default. */
static bool lacks_point(const Field *field, const Record *record)
{
    if (!field->may_name_entity) {
        return false;
    }
    const Node *own = node_member(record->node, field->key);
    return own ? own->type == NODE_STRING : field->fallback && !field->zero_is_unset;
}

static void add_switch(Builder *builder, const char *owner, const Field *field, const Record *inner)
{
    const bool is_on = inner->node != NULL;
    const Field checkbox = {
        .key = field->key, .type = FIELD_BOOL, .size = sizeof is_on, .help = field->help};
    add_row(builder, owner, &checkbox, &is_on, NULL);
}

/* `variant` picks among the fields that belong to some kinds only. */
static void add_fields(Builder *builder, const char *owner, const Table *table, const void *record,
                       uint32_t variant)
{
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if (!field_suits_variants(field, 1U << variant) || is_replaced(field, record) ||
            lacks_point(field, record)) {
            continue;
        }
        const void *member = (const char *)record + field->offset;
        if (field_is_plain(field)) {
            add_row(builder, owner, field, member, field_track(table, record, field));
        } else if (field->type == FIELD_SWITCH) {
            add_switch(builder, owner, field, member);
        }
    }
}

/* The objects inside a record that its text has, such as fog or a grid. */
static void add_sections(Builder *builder, const char *owner, const Table *table,
                         const void *record)
{
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if (field->type != FIELD_OBJECT && field->type != FIELD_SWITCH) {
            continue;
        }
        const Record *inner = (const Record *)((const char *)record + field->offset);
        if (node_is(inner->node, NODE_OBJECT) || node_is_true(inner->node)) {
            const char *path = child_path(builder, owner, field->key);
            add_heading(builder, path, field->key, STARTS_FOLDED);
            add_fields(builder, path, field->table, inner, ONLY_VARIANT);
        }
    }
}

/* No widget suits an array, a matrix or a vector of bools. */
static bool param_has_widget(const ShaderParam *param)
{
    const bool is_bool_vector = param->type == SCALAR_BOOL && param->components > 1;
    return param->elements == 0 && param->type != SCALAR_OTHER && !is_bool_vector;
}

static FieldType param_field_type(const ShaderParam *param)
{
    const bool is_single = param->components == 1;
    if (param->type == SCALAR_BOOL) {
        return FIELD_BOOL;
    }
    if (param->type == SCALAR_FLOAT) {
        return is_single ? FIELD_FLOAT : FIELD_VECTOR;
    }
    return is_single ? FIELD_INT : FIELD_INTS;
}

static const Track *find_param_track(const UserShader *user, const ShaderParam *param)
{
    const KeyedParam *keyed = user->keyed_params;
    while (keyed && keyed->offset != param->offset) {
        keyed = keyed->next;
    }
    return keyed ? keyed->track : NULL;
}

/* `written` is its value in the text, or null. One that is written in hex gets a picker. */
static void add_param(Builder *builder, const char *owner, const UserShader *user,
                      const ShaderParam *param, const Node *written)
{
    Field field = {
        .key = arena_copy_string(&builder->form->arena, param->name),
        .type = param_field_type(param),
        .count = param->components,
        .size = param->components * (uint32_t)sizeof(uint32_t), /* As every HLSL scalar is. */
        .max = param->type == SCALAR_UINT ? FLT_MAX : 0,
        .keyable = param->type != SCALAR_BOOL,
        .help = "A member of the shader's Params.",
    };
    const void *value = (const char *)user->params + param->offset;
    const Track *track = find_param_track(user, param);
    if (track) {
        written = track_node_keys(track->node)->first->last; /* Its first key's. */
    }
    const bool is_hex = node_is(written, NODE_STRING) && written->string[0] == '#';
    if (param->type != SCALAR_FLOAT || !is_hex) {
        add_row(builder, owner, &field, value, track);
        return;
    }
    Color color = {0};
    field.type = FIELD_COLOR;
    field.size = sizeof color;
    field_read(&builder->reader, &field, written, &color);
    add_row(builder, owner, &field, &color, track);
}

/* `written` is the owner's "params", or null. */
static void add_params(Builder *builder, const char *owner, const Node *written,
                       const UserShader *user)
{
    if (!user->shader) {
        return;
    }
    const char *path = child_path(builder, owner, "params");
    for (size_t i = 0; i < user->shader->params.count; i++) {
        const ShaderParam *param = &user->shader->params.items[i];
        if (param_has_widget(param)) {
            add_param(builder, path, user, param, node_named(written, param->name));
        }
    }
}

static void add_drawn_material(Builder *builder, const char *path, const GpuMaterial *material)
{
    const Material *values = &material->values;
    const char *surface_file = material->surface.file;
    const char *deform_file = material->deform.file;
    const bool is_one_file = surface_file && deform_file && strcmp(surface_file, deform_file) == 0;
    add_params(builder, path, values->params, &material->surface);
    if (!is_one_file) {
        add_params(builder, path, values->params, &material->deform);
    }
    add_fields(builder, path, &material_table, values, values->shading);
}

/* Null if nothing is drawn with it. */
static const GpuMaterial *find_drawn(const Stage *stage, const Material *material)
{
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Batch *batch = &stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            if (range->material == material) {
                return batch->material;
            }
        }
    }
    return NULL;
}

static void build_material(Builder *builder, const char *path, const Material *material)
{
    const GpuMaterial *drawn = find_drawn(builder->stage, material);
    if (drawn) {
        add_drawn_material(builder, path, drawn);
        return;
    }
    const uint32_t maps_from_model = 0;
    const bool has_vertex_colors = false;
    const Material settled = material_settle(*material, maps_from_model, has_vertex_colors);
    add_fields(builder, path, &material_table, &settled, settled.shading);
}

void material_add_path(Text *out, const Placement *placement, const Material *material)
{
    if (material && material->record.node) {
        node_add_path(out, material->record.node);
        return;
    }
    placement_add_path(out, placement);
    if (material) {
        text_add(out, ".materials");
        path_add_name(out, material->name);
    } else {
        text_add(out, ".material");
    }
}

static void add_material_heading(Builder *builder, const char *path, const Material *material,
                                 Folding folding)
{
    const char *name = material && material->name ? material->name : "";
    add_heading(builder, path, arena_format(&builder->form->arena, "material %s", name), folding);
}

static bool range_holds(const InstanceRange *range, uint32_t entity)
{
    return entity >= range->first_entity && entity < range->first_entity + range->entity_count;
}

/* Each once, in drawing order. */
static void add_entity_materials(Builder *builder, const Placement *placement,
                                 const char *open_material)
{
    Map seen = {0};
    for (size_t i = 0; i < builder->stage->batches.count; i++) {
        const Batch *batch = &builder->stage->batches.items[i];
        for (const InstanceRange *range = batch->first_range; range; range = range->next) {
            const uint64_t key = HASH_VALUE(0, range->material);
            if (!range_holds(range, placement->first) || map_get(&seen, key)) {
                continue;
            }
            map_put(&seen, key, range);
            Text text = {0};
            material_add_path(&text, placement, range->material);
            const char *path = arena_take_text(&builder->form->arena, &text);
            const bool is_model = placement->mesh->form == MESH_FILE;
            const bool folds = is_model && strcmp(path, open_material) != 0;
            add_material_heading(builder, path, range->material,
                                 folds ? STARTS_FOLDED : STARTS_OPEN);
            add_drawn_material(builder, path, batch->material);
        }
    }
    map_release(&seen);
}

static void build_entity(Builder *builder, const char *path, const Item *item,
                         const char *open_material)
{
    const EntityDef *entity = read_record(builder, &entity_table, item->node);
    const bool is_model = stage_model(builder->stage, item->placement->mesh) != NULL;
    add_fields(builder, path, &entity_table, entity, is_model ? ENTITY_OF_MODEL : ENTITY_PLAIN);
    add_sections(builder, path, &entity_table, entity);
    for (uint32_t i = 0; i < item->placement->part_count; i++) {
        const Track *const *tracks = item->placement->parts[i].record.tracks;
        for (size_t field = 0; tracks && field < part_table.count; field++) {
            add_key_times(builder, tracks[field]);
        }
    }
    builder->clock = 0; /* Copies share their materials. */
    add_entity_materials(builder, item->placement, open_material);
}

static void build_light(Builder *builder, const char *path, const Item *item)
{
    /* Soloing another light must not show as a change to this one. */
    const LightDef *written = read_record(builder, &light_table, item->node);
    LightDef light = *item->light->def;
    light.enabled = written->enabled;

    add_fields(builder, path, &light_table, &light, light.type);
    add_sections(builder, path, &light_table, &light);
}

/* What a camera does not go by holds zeros, and a key of those would lose the view. */
static void offer_only_keys_in_use(Form *form, const Camera *camera)
{
    for (size_t i = 0; i < form->rows.count; i++) {
        Field *field = &form->rows.items[i].field;
        const bool is_place = field->offset == offsetof(Camera, position) ||
                              field->offset == offsetof(Camera, target);
        const bool is_rotation = field->offset == offsetof(Camera, rotation);
        const bool is_unused =
            (is_place && !camera->placed) || (is_rotation && !camera->aims_by_rotation);
        field->keyable = field->keyable && (!is_unused || form->rows.items[i].track);
    }
}

static void build_settings(Builder *builder, const char *path, const Item *item)
{
    const SceneFile *file = &builder->stage->scene.file;
    add_fields(builder, path, item->table, item->record, ONLY_VARIANT);
    if (item->table == &camera_table) {
        offer_only_keys_in_use(builder->form, item->record);
    }
    if (item->table == &render_table) {
        add_params(builder, path, file->render.params, &builder->stage->post);
    }
    if (item->table == &environment_table && node_is(file->environment.sky, NODE_OBJECT)) {
        const char *sky = child_path(builder, path, "sky");
        add_heading(builder, sky, "sky", STARTS_OPEN);
        add_fields(builder, sky, &gradient_table, &file->environment.gradient, ONLY_VARIANT);
    }
    add_sections(builder, path, item->table, item->record);
}

void form_init(Form *form, const Stage *stage, const Item *item, double clock,
               const char *open_material)
{
    assert(item);
    *form = (Form){.stage = shared_retain(stage)};
    Document scratch = {0};
    Diagnostics ignored = {0}; /* The stage loaded, so reading it again finds no fault. */
    Builder builder = {.form = form,
                       .stage = stage,
                       .reader = document_reader(&scratch, &ignored),
                       .clock = clock};
    builder.reader.arena = &form->arena;
    const char *path = arena_copy_string(&form->arena, item->path);
    switch (item->kind) {
    case ITEM_SETTINGS:
        build_settings(&builder, path, item);
        break;
    case ITEM_LIGHT:
        build_light(&builder, path, item);
        break;
    case ITEM_MATERIAL:
        build_material(&builder, path, item->record);
        add_sections(&builder, path, &material_table, item->record);
        break;
    case ITEM_ENTITY:
        build_entity(&builder, path, item, open_material);
        break;
    case ITEM_FILE:
        break;
    }
    diagnostics_release(&ignored);
    document_release(&scratch);
}

void form_set_time(Form *form, double time)
{
    for (size_t i = 0; i < form->rows.count; i++) {
        row_set_time(&form->rows.items[i], time, form->stage->scene.raw);
    }
}

void form_release(Form *form)
{
    shared_release(form->stage);
    free(form->key_times.items);
    arena_release(&form->arena);
    free(form->rows.items);
    *form = (Form){0};
}
