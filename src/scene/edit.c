#include "scene/edit.h"

#include "scene/address.h"
#include "scene/format.h"
#include "scene/json.h"
#include "scene/splice.h"
#include "scene/values.h"

#include <stdlib.h>
#include <string.h>

/* One change, against the merged document with its references still written as "$name". */
typedef struct Change {
    Edit *edit;
    Arena *arena;
    const Document *document;
    Address address;
    const Node *value;
    Error error;
} Change;

static bool names_file(const Node *node, const char *key)
{
    static const char *const endings[] = {"map", "shader", "file", "sky", "image", "include"};
    key = key ? key : node->parent ? node->parent->key : NULL;
    bool named = string_ends_with(node->string, ".png") || string_ends_with(node->string, ".jpg") ||
                 string_ends_with(node->string, ".hdr");
    for (size_t i = 0; key && i < COUNT_OF(endings); i++) {
        named |= string_ends_with(key, endings[i]);
    }
    return named && !values_reference(node);
}

static void add_json(Arena *arena, Text *out, const Node *node, const char *key, const char *folder)
{
    if (node->type == NODE_STRING && strcmp(folder, node->source->folder) != 0 &&
        names_file(node, key)) {
        text_add_json(out, path_relative(arena, folder,
                                         path_join(arena, node->source->folder, node->string)));
    } else if (node->type < NODE_LIST) {
        text_add_bytes(out, node->source->text + node->start, node->end - node->start);
    } else {
        const bool object = node->type == NODE_OBJECT;
        text_add(out, object ? "{ " : "[");
        for (const Node *child = node->first; child; child = child->next) {
            if (object) {
                text_add_json(out, child->key);
                text_add(out, ": ");
            }
            add_json(arena, out, child, child->key, folder);
            text_add(out, child->next ? ", " : object ? " " : "");
        }
        text_add(out, object ? "}" : "]");
    }
}

void edit_add_json(Arena *arena, Text *out, const Node *node, const char *folder)
{
    add_json(arena, out, node, node->key, folder);
}

static bool same_value(const Node *a, const Node *b)
{
    double x = 0, y = 0;
    if (node_number(a, &x) && node_number(b, &y)) {
        return x == y;
    }
    if (a->type != b->type || a->truth != b->truth || a->count != b->count) {
        return false;
    }
    if (a->type == NODE_STRING) {
        return strcmp(a->string, b->string) == 0 &&
               (strcmp(a->source->folder, b->source->folder) == 0 || !names_file(a, a->key));
    }
    for (a = node_first(a), b = node_first(b); a && b; a = a->next, b = b->next) {
        if ((a->key && strcmp(a->key, b->key) != 0) || !same_value(a, b)) {
            return false;
        }
    }
    return true;
}

/* The value as JSON for a file in `folder`, inside objects for the steps from `step` on. */
static const char *wrapped_value(const Change *change, size_t step, const char *folder)
{
    Text text = {0};
    for (size_t i = step; i < change->address.count; i++) {
        text_add(&text, "{ ");
        text_add_json(&text, change->address.steps[i].name);
        text_add(&text, ": ");
    }
    add_json(change->arena, &text, change->value,
             change->address.steps[change->address.count - 1].name, folder);
    for (size_t i = step; i < change->address.count; i++) {
        text_add(&text, " }");
    }
    return arena_take_text(change->arena, &text);
}

static void keep_draft(Edit *edit, const Source *source, Text *text)
{
    size_t index = 0;
    while (index < edit->drafts.count &&
           strcmp(edit->drafts.items[index].path, source->name) != 0) {
        index++;
    }
    const size_t size = text->size;
    const Draft draft = {arena_copy_string(&edit->arena, source->name),
                         arena_take_text(&edit->arena, text), size, false};
    if (index == edit->drafts.count) {
        ARRAY_PUSH(edit->drafts, draft);
    }
    edit->drafts.items[index] = draft;
}

/* Merging rearranges nodes, so text is edited through the file's own tree. */
static const Node *parse_again(const Change *change, const Source *source)
{
    Diagnostics ignored = {0};
    size_t count = 0;
    const Node *root = json_parse(change->arena, source, &count, &ignored);
    diagnostics_release(&ignored);
    return root;
}

static const Node *find_by_offset(const Node *node, uint32_t start)
{
    while (node && node->start != start) {
        node = node->end <= start ? node->next : node_first(node);
    }
    return node;
}

/* The child of the file's own `container` that merged into `merged`, or null. */
static const Node *own_child(const Node *container, const Node *merged, Step step)
{
    if (container->type == NODE_OBJECT) {
        return address_step(container, step);
    }
    if (merged->source == container->source) {
        return find_by_offset(container, merged->start);
    }
    return node_item_name(merged) ? address_step(container, (Step){node_item_name(merged), true})
                                  : NULL;
}

/* Adds what `container` lacks to hold `json` at the end of the merged nodes trail[step..last]. */
static bool insert_override(Change *change, const Node *container, const Node *const *trail,
                            size_t step, size_t last, const char *json)
{
    for (size_t i = last; i > step; i--) {
        Text outer = {0};
        const Node *owner = trail[i - 1];
        if (node_is(owner, NODE_LIST)) {
            text_format(&outer, "[%s]", json);
        } else {
            text_add(&outer, "{ ");
            if (owner && !owner->key) {
                if (!node_item_name(owner)) {
                    return FAIL(&change->error, FAULT_INPUT,
                                "the item at %s:%u has no name to override it by; name it, or "
                                "change it there with --at-source",
                                owner->source->name, source_line(owner->source, owner->start));
                }
                text_add(&outer, "\"name\": ");
                text_add_json(&outer, node_item_name(owner));
                text_add(&outer, ", ");
            }
            text_add_json(&outer, change->address.steps[i].name);
            text_format(&outer, ": %s }", json);
        }
        json = arena_take_text(change->arena, &outer);
    }
    Text text = {0};
    splice_insert(container,
                  container->type == NODE_OBJECT ? change->address.steps[step].name : NULL, json,
                  &text);
    keep_draft(change->edit, container->source, &text);
    return true;
}

/* Puts `json` at step `last` of the address in one file. A null `json` takes the key out. */
static bool write_in(Change *change, const Source *source, const Node *const *trail, size_t last,
                     const char *json)
{
    const Node *node = parse_again(change, source);
    for (size_t step = 0; step <= last; step++) {
        const Node *child = own_child(node, trail[step], change->address.steps[step]);
        if (!child && step == last && node->type == NODE_LIST) {
            return FAIL(
                &change->error, FAULT_INPUT,
                "this item comes from an include; set its keys one by one, or use --at-source");
        }
        if (!child) {
            return insert_override(change, node, trail, step, last, json ? json : "null");
        }
        node = child;
        if (step < last && node->type < NODE_LIST) { /* A null that removes what an include gave. */
            json = wrapped_value(change, step + 1, source->folder);
            break;
        }
    }
    Text text = {0};
    if (json) {
        splice_replace(node, json, &text);
    } else {
        splice_remove(node, &text);
    }
    keep_draft(change->edit, source, &text);
    return true;
}

/* Rewrites the address to start at the named value that `reference` stands for. */
static void redirect_to_value(Address *address, size_t step, const Node *reference)
{
    const size_t rest = MIN(address->count - step - 1, (size_t)MAX_NESTING - 2);
    memmove(address->steps + 2, address->steps + step + 1, rest * sizeof(Step));
    address->steps[0] = (Step){"values", false};
    address->steps[1] = (Step){values_reference(reference), true};
    address->count = rest + 2;
}

/* A "$name" or a plain list cannot be overridden in part, so all of it is restated. */
static const char *restate(Change *change, const Node *whole, size_t step, const char *folder)
{
    Node *copy = ARENA_NEW(change->arena, Node, 1), *node = copy;
    values_copy_over(change->arena, copy, whole);
    for (size_t i = step + 1; i < change->address.count; i++) {
        if (values_reference(node)) {
            values_copy_over(change->arena, node, values_follow(change->document->root, node));
        }
        Node *child = address_step(node, change->address.steps[i]);
        if (!child) {
            child = ARENA_NEW(change->arena, Node, 1);
            *child = (Node){.type = NODE_OBJECT, .key = change->address.steps[i].name};
            node_append(node, child);
        }
        node = child;
    }
    values_copy_over(change->arena, node, change->value);
    Text text = {0};
    add_json(change->arena, &text, copy, whole->key, folder);
    return arena_take_text(change->arena, &text);
}

static bool apply(Change *change, bool at_source)
{
    const Node *root = change->document->root, *trail[MAX_NESTING] = {0}, *node = root;
    const Source *opened = root->source;
    size_t whole = SIZE_MAX; /* The first step that has to be restated whole. */
    for (size_t step = 0; step < change->address.count; step++) {
        const Node *child = node ? address_step(node, change->address.steps[step]) : NULL;
        if (node && !child && !address_can_add(node, &change->address, step, &change->error)) {
            return false;
        }
        const Node *followed = values_follow(root, child);
        if (child && !followed) {
            return FAIL(&change->error, FAULT_INPUT, "%s stands for no value", child->string);
        }
        if (followed != child && at_source) {
            redirect_to_value(&change->address, step, child);
            return apply(change, true);
        }
        const bool foreign_list = !at_source && node_is(child, NODE_LIST) &&
                                  !node_holds_items(child) && child->source != opened;
        if (whole == SIZE_MAX && step + 1 < change->address.count &&
            (followed != child || foreign_list)) {
            whole = step;
        }
        trail[step] = child;
        node = followed;
    }
    const size_t last = change->address.count - 1;
    const bool removing = change->value->type == NODE_NULL;
    if (node ? same_value(node, change->value) || same_value(trail[last], change->value)
             : removing) {
        return true;
    }
    if (whole != SIZE_MAX) {
        return write_in(change, opened, trail, whole,
                        restate(change, trail[whole], whole, opened->folder));
    }
    size_t known = last;
    while (known && !trail[known]) {
        known--;
    }
    const Source *source = at_source && trail[known] ? trail[known]->source : opened;
    const bool erase =
        removing && (change->document->sources.count == 1 || at_source || !trail[last]->key);
    return write_in(change, source, trail, last,
                    erase ? NULL : wrapped_value(change, last + 1, source->folder));
}

bool edit_plan(Edit *edit, const char *path, const Override *changes, size_t count, bool at_source,
               Diagnostics *diagnostics)
{
    *edit = (Edit){0};
    edit->path = arena_copy_string(&edit->arena, path);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        Document document;
        const DocumentDesc desc = {.path = path,
                                   .drafts = edit->drafts.items,
                                   .draft_count = edit->drafts.count,
                                   .keep_references = true};
        ok = document_init(&document, &desc, diagnostics) && !diagnostics->errors;
        watch_merge(&edit->watch, &document.watch);
        Change change = {.edit = edit,
                         .arena = &document.arena,
                         .document = &document,
                         .error.message = "the value is not UTF-8 text"};
        change.value =
            json_try(change.arena, "", address_value_json(change.arena, changes[i].value));
        if (change.value && changes[i].folder) {
            ((Source *)change.value->source)->folder = changes[i].folder;
        }
        if (ok && !(change.value &&
                    address_parse(change.arena, changes[i].path, &change.address, &change.error) &&
                    apply(&change, at_source))) {
            diagnostics_add(diagnostics, SEVERITY_ERROR,
                            (Place){.file = path, .path = changes[i].path}, "%s",
                            change.error.message);
            ok = false;
        }
        document_release(&document);
    }
    return ok;
}

bool edit_write(const Edit *edit, Error *error)
{
    if (edit->drafts.count && watch_changed(&edit->watch)) {
        return FAIL(error, FAULT_INPUT,
                    "%s was changed by another program meanwhile; nothing was written", edit->path);
    }
    for (size_t i = 0; i < edit->drafts.count; i++) {
        const Draft *draft = &edit->drafts.items[i];
        if (!system_write_file(draft->path, draft->text, draft->size, WRITE_DURABLE, error)) {
            return false;
        }
    }
    return true;
}

void edit_release(Edit *edit)
{
    arena_release(&edit->arena);
    watch_release(&edit->watch);
    free(edit->drafts.items);
    *edit = (Edit){0};
}
