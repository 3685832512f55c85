/* The outline of a file: its sections, and the things in them. */
#include "lsp/answers.h"
#include "lsp/symbols.h"
#include "syntax/spacing.h"

/* The protocol's kinds, which choose an editor's icons. */
enum { SYMBOL_MODULE = 2, SYMBOL_CLASS = 5, SYMBOL_CONSTANT = 14, SYMBOL_OBJECT = 19 };

typedef struct Outliner {
    Arena *arena;
    Text *out;
    Locator locator;
} Outliner;

/* Such as a light's type, or an entity's mesh. */
static const char *find_detail(const Node *thing, Role role)
{
    const Table *table = role_table(role);
    for (size_t i = 0; table && i < table->count; i++) {
        const Field *field = &table->fields[i];
        const bool says_what_it_is = field->chooses_kind || field->refers == REFERS_TO_MESH ||
                                     field->words == light_words || field->words == shading_words;
        const Node *member = says_what_it_is ? node_member(thing, field->key) : NULL;
        if (node_is(member, NODE_STRING)) {
            return member->string;
        }
    }
    return NULL;
}

static int kind_of(const Node *node, Role container_role)
{
    if (!node->parent->parent) {
        return SYMBOL_MODULE;
    }
    if (role_holds_values(container_role)) {
        return SYMBOL_CONSTANT;
    }
    return node->key ? SYMBOL_CLASS : SYMBOL_OBJECT;
}

/* An editor refuses a name that is blank. */
static const char *name_of(Outliner *outliner, const Node *node, size_t index)
{
    const char *name = node_name(node);
    const bool is_blank = !name || name[strspn(name, " \t\r\n")] == '\0';
    return is_blank ? arena_format(outliner->arena, "%zu", index) : name;
}

static void write_children(Outliner *outliner, const Node *container, Role role);

static void write_symbol(Outliner *outliner, JsonWriter *json, const Node *node, Role role)
{
    const Span whole = {.from = spacing_child_start(node), .to = node->end};
    write_range(json, "selectionRange", &outliner->locator, symbol_definition(node).span);
    write_range(json, "range", &outliner->locator, whole);
    const char *detail = find_detail(node, role);
    if (detail) {
        json_write_string(json, "detail", detail);
    }
    if (role_table(role) == &entity_table) {
        node = node_member(node, "children");
        role = role_of_child(role, "children");
    }
    const bool has_things = role_holds_items(role) || (role_holds_names(role) && !role.stands_in);
    if (has_things && node_first(node)) {
        json_write_raw(json, "children", "");
        write_children(outliner, node, role);
    }
}

/* Each level has a writer of its own, since a file may nest deeper than one can. */
static void write_children(Outliner *outliner, const Node *container, Role role)
{
    JsonWriter json = {.out = outliner->out};
    json_begin_list(&json, NULL, JSON_INLINE);
    size_t index = 0;
    for (const Node *child = container->first; child; child = child->next, index++) {
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_string(&json, "name", name_of(outliner, child, index));
        json_write_integer(&json, "kind", kind_of(child, role));
        write_symbol(outliner, &json, child, role_of_child(role, child->key));
        json_end_object(&json);
    }
    json_end_list(&json);
}

bool answer_outline(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    const Reading *reading = query->reading;
    Outliner outliner = {
        .arena = query->arena, .out = json->out, .locator.source = reading->source};
    json_write_raw(json, "result", "");
    write_children(&outliner, reading->root, reading_role(reading, reading->root));
    return true;
}
