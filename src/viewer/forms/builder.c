#include "viewer/forms/builder.h"

#include <assert.h>
#include <string.h>

typedef struct GroupLook {
    const char *title;
    bool starts_open; /* Any group does in which the file sets something. */
} GroupLook;

static const GroupLook group_looks[] = {
    [GROUP_NONE] = {.title = NULL},
    [GROUP_LIGHT] = {.title = "Light", .starts_open = true},
    [GROUP_TRANSFORM] = {.title = "Transform", .starts_open = true},
    [GROUP_MESH] = {.title = "Mesh"},
    [GROUP_LOOK] = {.title = "Appearance", .starts_open = true},
    [GROUP_LENS] = {.title = "Lens", .starts_open = true},
    [GROUP_SHADOWS] = {.title = "Shadows", .starts_open = true},
    [GROUP_PICTURE] = {.title = "Picture", .starts_open = true},
    [GROUP_FINISH] = {.title = "Finish", .starts_open = true},
    [GROUP_BACKGROUND] = {.title = "Background", .starts_open = true},
    [GROUP_SKY] = {.title = "Sky", .starts_open = true},
    [GROUP_SURFACE] = {.title = "Surface", .starts_open = true},
    [GROUP_TEXTURES] = {.title = "Textures", .starts_open = true},
    [GROUP_MAPPING] = {.title = "Texture settings"},
    [GROUP_EMISSION] = {.title = "Emission"},
    [GROUP_TRANSPARENCY] = {.title = "Transparency"},
    [GROUP_GLASS] = {.title = "Glass"},
    [GROUP_COAT] = {.title = "Clear coat"},
    [GROUP_SHEEN] = {.title = "Sheen"},
    [GROUP_REFLECTION] = {.title = "Reflection"},
    [GROUP_FILM] = {.title = "Thin film"},
    [GROUP_TERMS] = {.title = "Phong terms"},
    [GROUP_NAVIGATION] = {.title = "Navigation"},
    [GROUP_TRACING] = {.title = "Tracing", .starts_open = true},
    [GROUP_DRAWING] = {.title = "Drawing"},
    [GROUP_SHADERS] = {.title = "Shaders"},
    [GROUP_MOTION] = {.title = "Motion"},
    [GROUP_COPIES] = {.title = "Copies"},
};
static_assert(COUNT_OF(group_looks) == GROUP_COUNT, "each group has a title");

const char *builder_path(Builder *builder, const char *owner, const char *key)
{
    Text path = {0};
    text_add(&path, owner);
    path_add_name(&path, key);
    return arena_take_text(&builder->form->arena, &path);
}

void builder_add_key_times(Builder *builder, const Track *track)
{
    for (uint32_t key = 0; track && key < track->curve.key_count; key++) {
        ARRAY_PUSH(builder->form->key_times, track_key_time(track, key) - builder->clock);
    }
}

/* Whether an object that has lost its last key may go too. One that turns something on by being
 * there may not, and nor may an item or an entry of a section such as "materials". */
static bool means_nothing_when_empty(const Builder *builder, const Node *object)
{
    if (!object->key || object->use) {
        return false;
    }
    const Role role = role_of_node(&builder->stage->scene.document.value_roles, object);
    const bool is_entry_of_section = role.is_element && !object->parent->parent->parent;
    return role.field && !is_entry_of_section && role.field->type != FIELD_SWITCH &&
           !role.field->starter && role.field->holds != HOLDS_PATHS;
}

static const char *find_reset_path(Builder *builder, const Node *written)
{
    const Node *removed = written;
    while (removed->parent->count == 1 && means_nothing_when_empty(builder, removed->parent)) {
        removed = removed->parent;
    }
    Text path = {0};
    node_add_path(&path, removed);
    return arena_take_text(&builder->form->arena, &path);
}

/* It is good until the next row is added. */
static Row *add_row(Builder *builder, Row row)
{
    Text label = {0};
    field_add_label(&label, &row.field);
    row.label = arena_take_text(&builder->form->arena, &label);
    row.path = builder_path(builder, row.owner, row.field.key);
    row.clock = builder->clock;
    row.written = lookup_path(&builder->lookup, row.path);
    if (row.written && !row.field.required && !row.field.chooses_kind) {
        row.reset_path = find_reset_path(builder, row.written);
    }
    const size_t index = ARRAY_PUSH(builder->form->rows, row);
    return &builder->form->rows.items[index];
}

Row *builder_add_value(Builder *builder, const char *owner, const Field *field, const void *value,
                       const Track *track)
{
    Row row = row_make(owner, field, value);
    row.track = track;
    builder_add_key_times(builder, track);
    return add_row(builder, row);
}

Row *builder_add_heading(Builder *builder, const char *path, const char *label, bool starts_open)
{
    const Row heading = {.kind = ROW_HEADING,
                         .owner = path,
                         .field.key = label,
                         .label = label,
                         .depth = builder->depth,
                         .starts_open = starts_open};
    const size_t index = ARRAY_PUSH(builder->form->rows, heading);
    return &builder->form->rows.items[index];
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

static bool has_nothing_to_choose(const Builder *builder, const Field *field)
{
    const Model *model = builder->model;
    if (field->refers == REFERS_TO_CLIP) {
        return !model || model->clips.count == 0;
    }
    if (field->refers == REFERS_TO_VARIANT) {
        return !model || model->variants.count == 0;
    }
    return false;
}

static void add_choice(Builder *builder, const Owner *owner, const Field *field)
{
    if (has_nothing_to_choose(builder, field)) {
        return;
    }
    Row *row = add_row(builder, (Row){.kind = ROW_CHOICE,
                                      .owner = owner->path,
                                      .owner_name = owner->name,
                                      .is_of_model = builder->model != NULL,
                                      .field = *field});
    const Node *named = row->written;
    if (node_is(named, NODE_OBJECT)) {
        /* Written out, it is known by its shape or its clip, if it has one. */
        const Node *kind = field->refers == REFERS_TO_MESH ? node_member(named, "shape") : NULL;
        named = field->refers == REFERS_TO_CLIP ? node_member(named, "clip") : kind;
        row->text = "Its own";
    }
    if (node_is(named, NODE_STRING)) {
        row->text = named->string;
    } else if (node_is(named, NODE_NUMBER)) {
        row->text =
            arena_format(&builder->form->arena, "Clip %.*s", (int)(named->end - named->start),
                         named->source->text + named->start);
    }
}

static void add_file(Builder *builder, const Owner *owner, const Field *field, const FileRef *file)
{
    Row *row = add_row(builder, (Row){.kind = ROW_FILE, .owner = owner->path, .field = *field});
    row->file = file->path;
    if (file->path) {
        row->text = path_name(file->path);
    } else if (owner->drawn && field->files == FILES_IMAGES) {
        const Material *material = owner->record;
        row->text = owner->drawn->maps[file - material->maps] ? "The model's own" : NULL;
    }
}

/* A box to tick, and then the object's own fields while it is there. */
static void add_object(Builder *builder, const Owner *owner, const Field *field,
                       const Record *inner)
{
    const bool is_on = inner->node != NULL;
    if (field->type == FIELD_SWITCH || field->starter) {
        Field box = *field;
        box.type = FIELD_BOOL;
        box.size = sizeof is_on;
        builder_add_value(builder, owner->path, &box, &is_on, NULL);
    }
    if (is_on) {
        const Owner inside = {.path = builder_path(builder, owner->path, field->key),
                              .table = field->table,
                              .record = inner};
        const size_t first = builder->form->rows.count;
        builder_add_fields(builder, &inside, GROUP_NONE);
        for (size_t i = first; i < builder->form->rows.count; i++) {
            builder->form->rows.items[i].is_inside = true;
        }
    }
}

static void add_field(Builder *builder, const Owner *owner, const Field *field)
{
    const void *member = (const char *)owner->record + field->offset;
    if (lacks_point(field, owner->record) || field->refers != REFERS_TO_NOTHING) {
        add_choice(builder, owner, field);
    } else if (is_replaced(field, owner->record)) {
        return;
    } else if (field_is_plain(field)) {
        builder_add_value(builder, owner->path, field, member,
                          field_track(owner->table, owner->record, field));
    } else if (field->type == FIELD_FILE) {
        add_file(builder, owner, field, member);
    } else if (field->type == FIELD_SWITCH || field->type == FIELD_OBJECT) {
        add_object(builder, owner, field, member);
    }
}

void builder_add_fields(Builder *builder, const Owner *owner, FieldGroup group)
{
    for (size_t i = 0; i < owner->table->count; i++) {
        const Field *field = &owner->table->fields[i];
        if (field->group == group && field_suits_variants(field, 1U << owner->variant)) {
            add_field(builder, owner, field);
        }
    }
}

/* A mesh is always set, so that alone does not open its group. */
static bool has_set_row(const Form *form, size_t first)
{
    for (size_t i = first; i < form->rows.count; i++) {
        const Row *row = &form->rows.items[i];
        if (row->reset_path && row->field.refers != REFERS_TO_MESH) {
            return true;
        }
    }
    return false;
}

void builder_add_groups(Builder *builder, const Owner *owner, AddExtras extras)
{
    Form *form = builder->form;
    builder_add_fields(builder, owner, GROUP_NONE);
    for (FieldGroup group = GROUP_NONE + 1; group < GROUP_COUNT; group++) {
        const size_t heading = form->rows.count;
        builder_add_heading(builder, owner->path, group_looks[group].title, false);
        builder_add_fields(builder, owner, group);
        if (extras) {
            extras(builder, owner, group);
        }
        form->rows.items[heading].starts_open =
            group_looks[group].starts_open || has_set_row(form, heading);
        if (form->rows.count == heading + 1) {
            form->rows.count = heading;
        }
    }
}
