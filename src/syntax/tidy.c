#include "syntax/tidy.h"

#include "syntax/json.h"
#include "syntax/spacing.h"
#include "syntax/style.h"

enum { INDENT_STEP = 2 };

typedef struct Tidier {
    const Source *source;
    const char *line_ending;
    Text *out;
    size_t column;
    size_t indent; /* Of the line that is being written. */
    size_t line;   /* Counts those that have been begun. */
} Tidier;

/* The bytes between two values, or between a value and a bracket. */
typedef struct Gap {
    uint32_t from, to;
} Gap;

static Gap gap_before(const Node *child, const Node *previous)
{
    return (Gap){.from = previous ? previous->end : child->parent->start + 1,
                 .to = spacing_child_start(child)};
}

static Gap gap_at_end(const Node *container)
{
    return (Gap){.from = container->last ? container->last->end : container->start + 1,
                 .to = container->end - 1};
}

static uint32_t key_end(const Node *member)
{
    const char *text = member->source->text;
    return (uint32_t)(json_string_end(text + member->key_start) - text);
}

/* Around its colon. An item has none. */
static Gap gap_after_key(const Node *child)
{
    return (Gap){.from = child->key ? key_end(child) : child->start, .to = child->start};
}

/* Its end, if there is none. Between values, only a comment has a slash. */
static uint32_t first_comment(const Source *source, Gap gap)
{
    const char *slash = memchr(source->text + gap.from, '/', gap.to - gap.from);
    return slash ? (uint32_t)(slash - source->text) : gap.to;
}

static bool has_comment(const Source *source, Gap gap)
{
    return first_comment(source, gap) < gap.to;
}

static bool has_own_comments(const Node *container)
{
    const Source *source = container->source;
    const Node *previous = NULL;
    for (const Node *child = container->first; child; child = child->next) {
        if (has_comment(source, gap_before(child, previous)) ||
            has_comment(source, gap_after_key(child))) {
            return true;
        }
        previous = child;
    }
    return has_comment(source, gap_at_end(container));
}

static bool has_blank_line(const Source *source, Gap gap)
{
    for (uint32_t at = gap.from; at < gap.to; at++) {
        if (source->text[at] != '\n' && source->text[at] != '\r') {
            continue;
        }
        const uint32_t next_line = source_next_line(source, at);
        if (spacing_ends_line(source, next_line)) {
            return true;
        }
        at = next_line - 1;
    }
    return false;
}

static size_t width_of(const Source *source, uint32_t from, uint32_t to)
{
    size_t width = 0;
    for (uint32_t at = from; at < to; at++) {
        width += utf8_is_continuation(source->text[at]) ? 0 : 1;
    }
    return width;
}

static size_t key_width(const Node *child)
{
    return child->key ? width_of(child->source, child->key_start, key_end(child)) + strlen(": ")
                      : 0;
}

/* Lights, materials and the like each get a line, if there are several. */
static bool lists_several_things(const Node *container)
{
    return container->count > 1 && style_is_collection(container);
}

/* On one line. It is more than STYLE_COLUMNS for a value that cannot be on one. */
static size_t value_width(const Node *value)
{
    const size_t too_wide = STYLE_COLUMNS + 1;
    if (!node_is_container(value)) {
        return width_of(value->source, value->start, value->end);
    }
    if (value->count > STYLE_COLUMNS || lists_several_things(value) || has_own_comments(value)) {
        return too_wide;
    }
    size_t width = value->type == NODE_OBJECT && value->first ? strlen("{  }") : strlen("[]");
    for (const Node *child = value->first; child && width < too_wide; child = child->next) {
        width += key_width(child) + value_width(child) + (child->next ? strlen(", ") : 0);
    }
    return width;
}

/* Whether so much of a child fits from this column on, with its comma or its object's brace. */
static bool has_room(size_t column, const Node *child, size_t width)
{
    const size_t ending = child->next ? strlen(",") : strlen(" },");
    return column + key_width(child) + width + ending <= STYLE_COLUMNS;
}

static void put(Tidier *tidier, const char *text)
{
    text_add(tidier->out, text);
    tidier->column += strlen(text);
}

static void put_source(Tidier *tidier, uint32_t from, uint32_t to)
{
    text_add_bytes(tidier->out, tidier->source->text + from, to - from);
    tidier->column += width_of(tidier->source, from, to);
}

/* The first line needs no ending before it. */
static void start_line(Tidier *tidier, size_t indent)
{
    text_format(tidier->out, "%s%*s", tidier->line > 0 ? tidier->line_ending : "", (int)indent, "");
    tidier->column = indent;
    tidier->indent = indent;
    tidier->line++;
}

/* One blank line is kept where the gap has any. */
static void start_line_after(Tidier *tidier, Gap gap, size_t indent)
{
    if (has_blank_line(tidier->source, gap)) {
        start_line(tidier, 0);
    }
    start_line(tidier, indent);
}

/* Returns where it ends. */
static uint32_t put_comment(Tidier *tidier, uint32_t start)
{
    const uint32_t end = spacing_comment_end(tidier->source, start);
    put_source(tidier, start, spacing_before_spaces(tidier->source, end));
    return end;
}

/* A comment that follows something on its line stays there, and any other gets a line. Returns the
 * part of the gap that is after them. */
static Gap put_comments(Tidier *tidier, Gap gap, size_t indent)
{
    const Source *source = tidier->source;
    for (uint32_t at = first_comment(source, gap); at < gap.to; at = first_comment(source, gap)) {
        const Gap before = {.from = gap.from, .to = at};
        if (tidier->line == 0) {
            start_line(tidier, indent);
        } else if (spacing_spans_lines(source, before.from, before.to)) {
            start_line_after(tidier, before, indent);
        } else {
            put(tidier, " ");
        }
        gap.from = put_comment(tidier, at);
    }
    return gap;
}

/* Those between a key and its value go above the key. */
static void put_comments_after_key(Tidier *tidier, const Node *child)
{
    Gap gap = gap_after_key(child);
    while (has_comment(tidier->source, gap)) {
        gap.from = put_comment(tidier, first_comment(tidier->source, gap));
        start_line(tidier, tidier->indent);
    }
}

static void put_value(Tidier *tidier, const Node *value);

static void put_key(Tidier *tidier, const Node *child)
{
    if (child->key) {
        put_source(tidier, child->key_start, key_end(child));
        put(tidier, ": ");
    }
}

static void put_on_one_line(Tidier *tidier, const Node *value)
{
    if (!node_is_container(value)) {
        put_source(tidier, value->start, value->end);
        return;
    }
    const bool is_object = value->type == NODE_OBJECT;
    const char *padding = is_object && value->first ? " " : "";
    put(tidier, is_object ? "{" : "[");
    put(tidier, padding);
    for (const Node *child = value->first; child; child = child->next) {
        put_key(tidier, child);
        put_on_one_line(tidier, child);
        put(tidier, child->next ? ", " : "");
    }
    put(tidier, padding);
    put(tidier, is_object ? "}" : "]");
}

/* Writes a child and its comma. Returns whether that took several lines. */
static bool put_child(Tidier *tidier, const Node *child)
{
    const size_t first_line = tidier->line;
    put_key(tidier, child);
    put_value(tidier, child);
    put(tidier, child->next ? "," : "");
    return tidier->line != first_line;
}

static bool fits_after_sibling(const Tidier *tidier, const Node *child)
{
    const bool opens_block = child->type == NODE_LIST && style_is_collection(child) && child->key &&
                             !has_room(tidier->indent, child, value_width(child));
    const size_t width = opens_block ? strlen("[") : value_width(child);
    return has_room(tidier->column + strlen(" "), child, width);
}

/* An object whose braces share their lines with its members, which fill those lines. */
static void put_hanging(Tidier *tidier, const Node *object)
{
    const size_t inner = tidier->indent + INDENT_STEP;
    bool follows_lines = false;
    put(tidier, "{");
    for (const Node *member = object->first; member; member = member->next) {
        if (member == object->first || (!follows_lines && fits_after_sibling(tidier, member))) {
            put(tidier, " ");
        } else {
            start_line(tidier, inner);
        }
        follows_lines = put_child(tidier, member);
    }
    put(tidier, " }");
}

/* How the children of a block share its lines. */
typedef enum Filling {
    ONE_TO_A_LINE,
    AS_MANY_AS_FIT,
    IN_THE_SAME_ROWS, /* Comments among numbers are about rows, so those stay as they are. */
} Filling;

static Filling filling_of(const Node *container)
{
    if (!container->parent || style_is_collection(container)) {
        return ONE_TO_A_LINE;
    }
    if (has_own_comments(container)) {
        return container->type == NODE_LIST ? IN_THE_SAME_ROWS : ONE_TO_A_LINE;
    }
    return AS_MANY_AS_FIT;
}

static bool may_share_line(const Tidier *tidier, Filling filling, const Node *child, Gap gap)
{
    if (filling == ONE_TO_A_LINE || has_comment(tidier->source, gap)) {
        return false;
    }
    const bool started_row = spacing_spans_lines(tidier->source, gap.from, gap.to);
    return !(filling == IN_THE_SAME_ROWS && started_row) && fits_after_sibling(tidier, child);
}

/* A container whose brackets have lines of their own. */
static void put_block(Tidier *tidier, const Node *container)
{
    const size_t outer = tidier->indent;
    const size_t inner = outer + INDENT_STEP;
    const Filling filling = filling_of(container);
    put(tidier, container->type == NODE_OBJECT ? "{" : "[");

    const Node *previous = NULL;
    bool follows_lines = false;
    for (const Node *child = container->first; child; child = child->next) {
        const Gap gap = gap_before(child, previous);
        const Gap after_comments = put_comments(tidier, gap, inner);
        const bool is_at_top = !previous && after_comments.from == gap.from;
        if (previous && !follows_lines && may_share_line(tidier, filling, child, gap)) {
            put(tidier, " ");
        } else if (filling == AS_MANY_AS_FIT || is_at_top) {
            start_line(tidier, inner);
        } else {
            start_line_after(tidier, after_comments, inner);
        }
        put_comments_after_key(tidier, child);
        follows_lines = put_child(tidier, child);
        previous = child;
    }
    put_comments(tidier, gap_at_end(container), inner);
    start_line(tidier, outer);
    put(tidier, container->type == NODE_OBJECT ? "}" : "]");
}

/* As one light does, and not as "render" or "materials" does. */
static bool hangs(const Tidier *tidier, const Node *container)
{
    const bool is_section = !container->parent || !container->parent->parent;
    return container->type == NODE_OBJECT && !is_section && !style_is_collection(container) &&
           !has_own_comments(container) &&
           has_room(tidier->column + strlen("{ "), container->first, value_width(container->first));
}

static bool stays_on_one_line(const Tidier *tidier, const Node *value)
{
    if (!node_is_container(value) || (!value->first && !has_own_comments(value))) {
        return true;
    }
    if (!value->parent) {
        return false;
    }
    /* What starts a line has it to itself, but for its comma. */
    return tidier->column + value_width(value) + strlen(",") <= STYLE_COLUMNS;
}

static void put_value(Tidier *tidier, const Node *value)
{
    if (stays_on_one_line(tidier, value)) {
        put_on_one_line(tidier, value);
    } else if (hangs(tidier, value)) {
        put_hanging(tidier, value);
    } else {
        put_block(tidier, value);
    }
}

static void put_file(Tidier *tidier, const Node *root)
{
    const Source *source = tidier->source;
    const uint32_t mark_size = (uint32_t)utf8_mark_size(source->text, source->size);
    text_add_bytes(tidier->out, source->text, mark_size);

    const Gap above = put_comments(tidier, (Gap){.from = mark_size, .to = root->start}, 0);
    if (tidier->line > 0) {
        start_line_after(tidier, above, 0);
    } else {
        start_line(tidier, 0);
    }
    put_value(tidier, root);
    put_comments(tidier, (Gap){.from = root->end, .to = source->size}, 0);
    start_line(tidier, 0);
}

bool tidy_text(const Source *source, Text *out, Diagnostics *diagnostics)
{
    Arena arena = {0};
    size_t value_count = 0;
    const size_t errors_before = diagnostics->errors;
    const Node *root = json_parse(&arena, source, &value_count, diagnostics);
    const bool is_json = diagnostics->errors == errors_before; /* A repeated key would be lost. */
    if (is_json) {
        Tidier tidier = {
            .source = source, .line_ending = style_line_ending(&arena, source), .out = out};
        put_file(&tidier, root);
    }
    arena_release(&arena);
    return is_json;
}
