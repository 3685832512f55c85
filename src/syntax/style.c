#include "syntax/style.h"

#include "syntax/json.h"
#include "syntax/spacing.h"

#include <string.h>

enum { MOST_SAMPLED_NODES = 2000 }; /* A habit that does not show among these is not looked for. */

bool style_is_collection(const Node *node)
{
    for (const Node *child = node_first(node); child; child = child->next) {
        if (child->type != NODE_OBJECT) {
            return false;
        }
    }
    return node_first(node) != NULL;
}

static bool is_spread(const Node *container)
{
    return spacing_starts_line(container->source, spacing_child_start(container->first));
}

/* One that holds values of its own, such as a light. */
static bool is_record(const Node *node)
{
    return node->type == NODE_OBJECT && node->first && !style_is_collection(node);
}

static bool is_vector(const Node *node)
{
    return node->type == NODE_LIST && node_is(node->first, NODE_NUMBER);
}

/* The first below `container` that fits, or null. */
static const Node *find_sample(const Node *container, bool (*fits)(const Node *node), int *budget)
{
    for (const Node *child = node_first(container); child && *budget > 0; child = child->next) {
        *budget -= 1;
        const Node *found = fits(child) ? child : find_sample(child, fits, budget);
        if (found) {
            return found;
        }
    }
    return NULL;
}

/* The object has at least one key. */
static void imitate_object(Style *style, const Node *object)
{
    const char *text = object->source->text;
    const bool is_tight = text[object->first->start - 1] == ':';
    style->colon = is_tight ? ":" : ": ";
    style->comma = is_tight ? "," : ", ";
    if (!is_spread(object)) {
        style->padding = text[object->start + 1] == ' ' ? " " : "";
    }
}

static void imitate_record(Style *style, const Node *record)
{
    imitate_object(style, record);
    style->spreads_objects = is_spread(record);
}

const char *style_line_ending(Arena *arena, const Source *source)
{
    const uint32_t end = source_line_end(source, 0);
    const uint32_t next = source_next_line(source, 0);
    return next > end ? arena_copy(arena, source->text + end, next - end) : "\n";
}

static const char *find_step(Arena *arena, const Node *root)
{
    const char *step = "";
    if (root->last && spacing_starts_line(root->source, root->last->key_start)) {
        step = spacing_indent(arena, root->source, root->last->key_start);
    }
    return step[0] != '\0' ? step : "  ";
}

Style style_of_file(Arena *arena, const Node *root)
{
    const Source *source = root->source;
    Style style = {
        .line_ending = style_line_ending(arena, source),
        .step = find_step(arena, root),
        .colon = ": ",
        .comma = ", ",
        .padding = " ",
        .has_lines = !root->first || spacing_spans_lines(source, root->start, root->end),
        .has_trailing_commas = root->last && spacing_comma_after(root->last) != NO_COMMA,
    };
    if (root->type == NODE_OBJECT && root->first) {
        imitate_object(&style, root);
    }
    int budget = MOST_SAMPLED_NODES;
    const Node *record = find_sample(root, is_record, &budget);
    if (record) {
        imitate_record(&style, record);
    }
    budget = MOST_SAMPLED_NODES;
    const Node *vector = find_sample(root, is_vector, &budget);
    style.spreads_vectors = vector && is_spread(vector);
    return style;
}

Style style_inside(Style file, const Node *container)
{
    const Node *nearest = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        if (is_record(child)) {
            nearest = child;
        }
    }
    Style style = file;
    if (nearest) {
        imitate_record(&style, nearest);
    } else if (container->parent && container->first && !is_spread(container)) {
        style.spreads_objects = false;
    }
    return style;
}

size_t style_end_column(const char *text, size_t first_column)
{
    size_t column = first_column;
    for (const char *c = text; *c; c++) {
        if (*c == '\n' || *c == '\r') {
            column = 0;
        } else if (!utf8_is_continuation(*c)) {
            column++;
        }
    }
    return column;
}

typedef struct Writer {
    Arena *arena;
    const Style *style;
    Text *out;
    size_t column;
    bool is_override;
} Writer;

static void put(Writer *writer, const char *text)
{
    text_add(writer->out, text);
    writer->column = style_end_column(text, writer->column);
}

static void start_line(Writer *writer, const char *indent)
{
    put(writer, writer->style->line_ending);
    put(writer, indent);
}

static const char *spelling(Arena *arena, const Node *node)
{
    return arena_copy(arena, node->source->text + node->start, node->end - node->start);
}

static void put_value(Writer *writer, const Node *value, const char *indent, bool is_in_root);

/* An override of one item seldom grows, so it stays on its key's line, as `fmt` would leave it. */
static bool is_short_override(const Writer *writer, const Node *list)
{
    if (!writer->is_override || list->type != NODE_LIST || list->count != 1) {
        return false;
    }
    Text line = {0};
    Writer trial = *writer;
    trial.out = &line;
    const bool is_in_root = false;
    put_value(&trial, list->first, "", is_in_root);
    const bool fits = !strpbrk(line.data, "\r\n") && trial.column + strlen("],") <= STYLE_COLUMNS;
    text_release(&line);
    return fits;
}

static bool takes_a_line_each(const Writer *writer, const Node *container, bool is_in_root)
{
    const Style *style = writer->style;
    if (!style->has_lines || !node_first(container)) {
        return false;
    }
    if (style_is_collection(container) && (container->type == NODE_LIST || is_in_root)) {
        return !(is_in_root && is_short_override(writer, container));
    }
    return style->spreads_objects && (container->type == NODE_OBJECT || style->spreads_vectors);
}

static void put_child(Writer *writer, const Node *child, const char *indent)
{
    if (child->key) {
        Text key = {0};
        text_add_json(&key, child->key);
        put(writer, arena_take_text(writer->arena, &key));
        put(writer, writer->style->colon);
    }
    const bool is_in_root = false;
    put_value(writer, child, indent, is_in_root);
}

static void put_on_lines(Writer *writer, const Node *container, const char *indent)
{
    const char *inner = arena_format(writer->arena, "%s%s", indent, writer->style->step);
    for (const Node *child = container->first; child; child = child->next) {
        start_line(writer, inner);
        put_child(writer, child, inner);
        put(writer, child->next || writer->style->has_trailing_commas ? "," : "");
    }
    start_line(writer, indent);
}

static bool member_overflows(const Writer *writer, const Node *member)
{
    const bool is_in_root = false;
    if (!writer->style->has_lines || !member->key ||
        takes_a_line_each(writer, member, is_in_root)) {
        return false;
    }
    return writer->column + strlen(", ") + (member->end - member->key_start) > STYLE_COLUMNS;
}

static void put_in_line(Writer *writer, const Node *container, const char *indent)
{
    const char *padding = container->type == NODE_OBJECT ? writer->style->padding : "";
    put(writer, padding);
    for (const Node *child = container->first; child; child = child->next) {
        if (child != container->first && member_overflows(writer, child)) {
            put(writer, ",");
            start_line(writer, arena_format(writer->arena, "%s%s", indent, writer->style->step));
        } else if (child != container->first) {
            put(writer, writer->style->comma);
        }
        put_child(writer, child, indent);
    }
    put(writer, padding);
}

static void put_value(Writer *writer, const Node *value, const char *indent, bool is_in_root)
{
    if (!node_first(value)) {
        put(writer, spelling(writer->arena, value));
        return;
    }
    put(writer, value->type == NODE_OBJECT ? "{" : "[");
    if (takes_a_line_each(writer, value, is_in_root)) {
        put_on_lines(writer, value, indent);
    } else {
        put_in_line(writer, value, indent);
    }
    put(writer, value->type == NODE_OBJECT ? "}" : "]");
}

void style_add_json(Text *out, const Style *style, Spot spot, const char *json)
{
    Arena arena = {0};
    const Node *value = json_try(&arena, "", json);
    if (value) {
        Writer writer = {.arena = &arena,
                         .style = style,
                         .out = out,
                         .column = spot.column,
                         .is_override = spot.is_override};
        put_value(&writer, value, spot.indent, spot.is_in_root);
    } else {
        text_add(out, json); /* It is nested too deeply, which a load of the result reports. */
    }
    arena_release(&arena);
}
