/* A widget for each field of the selected item, from its table. */
#include "viewer/state.h"

#include <float.h>
#include <string.h>

void widgets_trace(const Viewer *viewer, const char *name)
{
    float r[4];
    ui_last_rect(r);
    viewer_trace(viewer, "widget %.0f %.0f %.0f %.0f %s", r[0], r[1], r[2], r[3], name);
}

/* The picker works in sRGB. A colour written as numbers goes back as numbers, and hex as hex. */
static bool edit_color(const char *label, Color *color, bool raw)
{
    const bool linear = !color->hex && !raw;
    float shown[3];
    for (int i = 0; i < 3; i++) {
        shown[i] = linear ? srgb_encode(color->value[i]) : color->value[i];
    }
    if (!ui_color(label, shown)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        color->value[i] =
            color->hex
                ? shown[i]
                : roundf(glm_clamp_zo(linear ? srgb_decode(shown[i]) : shown[i]) * 1000) / 1000;
    }
    return true;
}

static bool edit_numbers(const Field *field, float *values)
{
    const uint32_t count = field->type == FIELD_FLOAT ? 1 : field_count(field);
    const float high = field->reach > 0
                           ? fmaxf(field->reach, fabsf(*values) <= field->reach ? 0 : FLT_MAX)
                           : field->max;
    const float low = field->max == 0 ? -high : fmaxf(field->min, -high);
    const bool slides = count == 1 && high > 0 && high < FLT_MAX;
    if (!(slides ? ui_slider(field->key, values, low, high, high > 1000)
                 : ui_drag(field->key, values, (int)count, fmaxf(fabsf(*values) / 200, 0.02F)))) {
        return false;
    }
    for (uint32_t i = 0; i < count && field->max != 0; i++) {
        values[i] = glm_clamp(values[i], field->min == FLT_MIN ? 0.01F : field->min, field->max);
    }
    return true;
}

static void draw_field(Viewer *viewer, const char *path, const Field *field, void *value)
{
    bool changed = false;
    if (field->type == FIELD_BOOL) {
        changed = ui_checkbox(field->key, value);
    } else if (field->type >= FIELD_FLOAT && field->type <= FIELD_SPIN) {
        changed = edit_numbers(field, value);
    } else if (field->type == FIELD_COLOR) {
        changed = edit_color(field->key, value, viewer->stage->scene.raw);
    } else if (field->type == FIELD_WORD) {
        int count = 0;
        while (field->words[count]) {
            count++;
        }
        changed = ui_choice(field->key, value, field->words, count);
    } else {
        return;
    }
    widgets_trace(viewer, field->key);
    ui_help(field->help);
    Text json = {0};
    if (changed && field_add_value(&json, field, value)) {
        changes_set(viewer, path, field->key, json.data);
    }
    text_release(&json);
}

static void draw_params(Viewer *viewer, const Item *item)
{
    Text path = {0};
    text_format(&path, "%s.params", item->path);
    for (const Node *node = node_first(node_member(item->node, "params")); node;
         node = node->next) {
        Diagnostics ignored = {0};
        Color value = {0};
        const FieldType type = node->type == NODE_BOOL     ? FIELD_BOOL
                               : node->type == NODE_NUMBER ? FIELD_FLOAT
                               : node->type == NODE_STRING ? FIELD_COLOR
                                                           : FIELD_VECTOR;
        const Field field = {
            .key = node->key, .type = type, .count = node->count, .help = "A shader parameter."};
        if (node->count <= 4 && field_read(&(Reader){NULL, &ignored}, &field, node, &value)) {
            draw_field(viewer, path.data, &field, &value);
        }
        diagnostics_release(&ignored);
    }
    text_release(&path);
}

void widgets_draw(Viewer *viewer, const Item *item)
{
    /* Each field is read again from the document, whose files were checked when it loaded. */
    Document scratch = {0};
    Diagnostics ignored = {0};
    void *record = arena_alloc(&scratch.arena, 1, item->table->size);
    fields_read(&(Reader){&scratch, &ignored}, item->table, item->node, record);
    uint32_t variant = item->light ? item->light->def->type : 0;
    if (item->light) {
        memcpy(record, item->light->def, sizeof(LightDef));
    } else if (item->table == &material_table) {
        Material *material = record;
        if (item->material) {
            *material = *item->material;
        }
        *material = material_settle(*material, 0, false);
        variant = material->shading;
    }
    for (size_t i = 0; i < item->table->count; i++) {
        const Field *field = &item->table->fields[i];
        if (!field->only || (field->only >> variant & 1)) {
            draw_field(viewer, item->path, field, (char *)record + field->offset);
        }
    }
    draw_params(viewer, item);
    diagnostics_release(&ignored);
    document_release(&scratch);
}
