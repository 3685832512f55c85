#include "studio/values/stored.h"

#include "syntax/json.h"
#include "syntax/limits.h"

enum { ITEMS_IN_ROW = 3 };

static const char object_mark[] = "{";
static const char list_mark[] = "[";

static void write_rows(JsonWriter *json, const Resolved *group, int depth)
{
    for (const Resolved *value = group->first; value; value = value->next) {
        if (resolved_is_usual(value)) {
            continue;
        }
        const char *mark = value->is_list ? list_mark : object_mark;
        json_begin_list(json, NULL, JSON_INLINE);
        json_write_integer(json, NULL, depth);
        json_write_string(json, NULL, value->key);
        json_write_string(json, NULL, value->json ? value->json : mark);
        json_end_list(json);
        write_rows(json, value, depth + 1);
    }
}

void stored_values_write(const ResolvedTree *tree, Text *out)
{
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_begin_list(&json, "values", JSON_INLINE);
    write_rows(&json, &tree->values, 0);
    json_end_list(&json);
    json_begin_list(&json, "files", JSON_INLINE);
    write_rows(&json, &tree->files, 0);
    json_end_list(&json);
    json_end_object(&json);
}

/* Whether the row is sound, and belongs in one of the `open_count` groups that it follows. */
static bool read_row(Arena *arena, const Node *row, size_t open_count, size_t *depth, Resolved *out)
{
    double number = -1;
    if (row->type != NODE_LIST || row->count != ITEMS_IN_ROW || row->last->type != NODE_STRING ||
        !node_number(row->first, &number) || number < 0 || number >= (double)open_count) {
        return false;
    }
    const Node *key = row->first->next;
    const char *text = row->last->string;
    *depth = (size_t)number;
    *out = (Resolved){.key = key->type == NODE_STRING ? key->string : NULL,
                      .is_list = strcmp(text, list_mark) == 0};
    if (out->is_list || strcmp(text, object_mark) == 0) {
        return *depth < MAX_NESTING;
    }
    out->json = text;
    return json_try(arena, "", text) != NULL; /* It is printed as it is. */
}

static bool read_rows(Arena *arena, const Node *rows, Resolved *root)
{
    Resolved *open[MAX_NESTING + 1] = {root};
    size_t open_count = 1;
    for (const Node *row = node_first(rows); row; row = row->next) {
        size_t depth = 0;
        Resolved value;
        if (!read_row(arena, row, open_count, &depth, &value) ||
            (!value.key && !open[depth]->is_list)) {
            return false;
        }
        Resolved *added = resolved_append(arena, open[depth], value);
        open_count = depth + 1;
        if (!value.json) {
            open[open_count++] = added;
        }
    }
    return node_is(rows, NODE_LIST);
}

bool stored_values_read(const Text *text, ResolvedTree *tree)
{
    Arena *arena = &tree->arena;
    const Node *root = json_try(arena, "", text_string(text));
    return read_rows(arena, node_member(root, "values"), &tree->values) &&
           read_rows(arena, node_member(root, "files"), &tree->files);
}
