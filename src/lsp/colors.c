/* Colour swatches, and the text that an editor's picker writes. */
#include "format/track.h"
#include "lsp/answers.h"

enum { CHANNELS = 4, ALPHA = 3, DECIMALS = 4 };

static const char *const channel_names[CHANNELS] = {"red", "green", "blue", "alpha"};

typedef struct Swatches {
    JsonWriter *json;
    Locator locator;
    Reader reader; /* Its diagnostics are thrown away. */
    bool raw;
} Swatches;

static void write_swatch(Swatches *swatches, const Node *node)
{
    static const Field any_color = {.type = FIELD_COLOR, .max = 1e15F};
    Color color;
    if (!field_read(&swatches->reader, &any_color, node, &color)) {
        return;
    }
    JsonWriter *json = swatches->json;
    json_begin_object(json, NULL, JSON_INLINE);
    write_range(json, "range", &swatches->locator, span_of_value(node));
    json_begin_object(json, "color", JSON_INLINE);
    for (size_t i = 0; i < CHANNELS; i++) {
        const float value = glm_clamp_zo(color.value[i]);
        const bool is_linear = !color.hex && !swatches->raw && i != ALPHA;
        json_write_fixed(json, channel_names[i], is_linear ? srgb_encode(value) : value, DECIMALS);
    }
    json_end_object(json);
    json_end_object(json);
}

static void find_swatches(Swatches *swatches, const Node *node, Role role)
{
    const Field *field = role.field;
    const bool is_color = field && field->type == FIELD_COLOR;
    const bool is_end_of_range = field && role.is_element && field->element == FIELD_COLOR;
    const bool is_hex = node->type == NODE_STRING && node->string[0] == '#' &&
                        !role_takes_text(role) && !(field && field_refers(field));
    if (is_color && node_is_track(node)) {
        for (const Node *key = node_first(track_node_keys(node)); key; key = key->next) {
            if (node_item(key, 1)) {
                write_swatch(swatches, node_item(key, 1));
            }
        }
    } else if (is_color || is_end_of_range || is_hex) {
        write_swatch(swatches, node);
    } else {
        for (const Node *child = node_first(node); child; child = child->next) {
            find_swatches(swatches, child, role_of_child(role, child->key));
        }
    }
}

bool answer_colors(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    const Reading *reading = query->reading;
    Diagnostics ignored = {0};
    Swatches swatches = {.json = json,
                         .locator.source = reading->source,
                         .reader = {.arena = query->arena, .diagnostics = &ignored},
                         .raw = reading->scene.raw};
    json_begin_list(json, "result", JSON_INLINE);
    find_swatches(&swatches, reading->root, reading_role(reading, reading->root));
    json_end_list(json);
    diagnostics_release(&ignored);
    return true;
}

static void write_spelling(JsonWriter *json, const Color *color)
{
    Text text = {0};
    field_add_value(&text, &(Field){.type = FIELD_COLOR}, color);
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "label", text.data);
    json_end_object(json);
    text_release(&text);
}

/* The form that the text has now comes first, and so is kept. */
bool answer_color_spellings(const Query *query, JsonWriter *json, Error *error)
{
    const float scale = powf(10, DECIMALS);
    Color hex = {.hex = true};
    Color numbers = {0};
    for (size_t i = 0; i < CHANNELS; i++) {
        const Node *channel = node_named(node_named(query->params, "color"), channel_names[i]);
        double value = 0;
        if (!channel || !node_number(channel, &value)) {
            return FAIL(error, FAULT_USAGE, "the colour has no %s", channel_names[i]);
        }
        hex.value[i] = (float)CLAMP(value, 0, 1);
        const bool is_encoded = !query->reading->scene.raw && i != ALPHA;
        const float linear = is_encoded ? srgb_decode(hex.value[i]) : hex.value[i];
        numbers.value[i] = roundf(linear * scale) / scale;
    }
    const bool is_hex_now = query->reading->source->text[query->offset] == '"';
    json_begin_list(json, "result", JSON_INLINE);
    write_spelling(json, is_hex_now ? &hex : &numbers);
    write_spelling(json, is_hex_now ? &numbers : &hex);
    json_end_list(json);
    return true;
}
