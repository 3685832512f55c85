#include "lsp/reading.h"

#include "syntax/salvage.h"
#include "syntax/spacing.h"

bool salvage_scene(Scene *scene, const char *path, const Buffers *buffers)
{
    Diagnostics ignored = {0};
    const DocumentDesc desc = {.path = path, .buffers = buffers, .salvages = true};
    const bool has_tree = scene_init_unexpanded(scene, &desc, &ignored);
    diagnostics_release(&ignored);
    return has_tree;
}

void reading_release(Reading *reading)
{
    lookup_release(&reading->lookup);
    scene_release(&reading->scene);
    shared_release(reading->buffers);
    arena_release(&reading->arena);
    *reading = (Reading){0};
}

static void read_scene(Reading *reading)
{
    const Document *document = &reading->scene.document;
    reading->has_scene = salvage_scene(&reading->scene, reading->scene_path, reading->buffers);
    reading->lookup.document = document;
    for (size_t i = 0; i < document->sources.count; i++) {
        if (paths_match(document->sources.items[i]->name, reading->source->name)) {
            reading->source_in_scene = document->sources.items[i];
        }
    }
}

void reading_update(Reading *reading, const Workspace *workspace, const Buffer *buffer)
{
    const char *scene_path = workspace_scene_of(workspace, buffer->path);
    const bool is_current = reading->buffers == workspace->buffers &&
                            strcmp(reading->source->name, buffer->path) == 0 &&
                            strings_are_equal(reading->scene_path, scene_path) &&
                            !watch_changed(&reading->scene.document.watch);
    if (is_current) {
        return;
    }
    reading_release(reading);
    Arena *arena = &reading->arena;
    reading->buffers = shared_retain(workspace->buffers);
    reading->source = source_create(arena, buffer->path, buffer->text.data, buffer->text.size);
    reading->scene_path = arena_copy_optional(arena, scene_path);
    if (path_is_shader(buffer->path)) {
        return;
    }
    const Node *root = json_salvage(arena, reading->source);
    if (looks_like_scene(root)) {
        reading->root = root;
        read_scene(reading);
    }
}

Role reading_role(const Reading *reading, const Node *node)
{
    return role_of_node(&reading->scene.document.value_roles, node);
}

/* An item that has no name is known by where it is written. */
static const Node *find_unnamed(const Reading *reading, const Node *list, const Node *item)
{
    for (const Node *merged = node_first(list); merged; merged = merged->next) {
        for (const Node *written = merged; written; written = written->use) {
            if (written->source == reading->source_in_scene && written->start == item->start) {
                return merged;
            }
        }
    }
    return NULL;
}

const Node *reading_merged(Reading *reading, const Node *node)
{
    if (!node || !reading->has_scene) {
        return NULL;
    }
    if (!node->parent) {
        return reading->scene.document.root;
    }
    const Node *container = reading_merged(reading, node->parent);
    if (!container || container->type != node->parent->type) {
        return NULL;
    }
    const Step step = {.name = node_name(node), .quoted = true};
    const Role role = reading_role(reading, node->parent);
    const Node *named = step.name ? lookup_child(&reading->lookup, role, container, step) : NULL;
    return named || node->key ? named : find_unnamed(reading, container, node);
}

static bool span_holds(Span span, uint32_t offset)
{
    return span.from <= offset && offset <= span.to;
}

/* The end of one whose bracket is missing is inside it. */
static bool is_inside(const Node *node, uint32_t offset)
{
    if (!node_is_container(node) || offset <= node->start) {
        return false;
    }
    const bool is_closed =
        node->source->text[node->end - 1] == (node->type == NODE_LIST ? ']' : '}');
    return offset < node->end || (offset == node->end && !is_closed);
}

static bool is_at_value(const Node *child, uint32_t offset)
{
    const Source *source = child->source;
    if (child->end > child->start) {
        return span_holds(span_of_value(child), offset);
    }
    const bool has_colon = source->text[child->start - 1] == ':';
    const Span blank = {.from = child->start, .to = spacing_after_spaces(source, child->start)};
    return has_colon && span_holds(blank, offset);
}

/* There are only blanks, commas and comments from `from` up to the offset. */
static bool is_in_comment(const Source *source, uint32_t from, uint32_t offset)
{
    for (uint32_t at = from; at < offset; at++) {
        if (source->text[at] != '/' || !strchr("/*", source->text[at + 1])) {
            continue;
        }
        const uint32_t end = spacing_comment_end(source, at);
        if (offset < end || (offset == end && source->text[at + 1] == '/')) {
            return true;
        }
        at = end - 1;
    }
    return false;
}

Caret caret_at(const Node *container, uint32_t offset)
{
    Caret caret = {.container = container, .token = {.from = offset, .to = offset}};
    uint32_t gap = container->parent ? container->start : 0;
    for (const Node *child = container->first; child; child = child->next) {
        if (spacing_child_start(child) > offset) {
            break;
        }
        if (is_inside(child, offset)) {
            return caret_at(child, offset);
        }
        if (child->key && span_holds(span_of_key(child), offset)) {
            return (Caret){.container = container,
                           .child = child,
                           .is_on_key = true,
                           .token = span_of_key(child)};
        }
        if (is_at_value(child, offset) || offset < child->start) {
            caret.child = child;
            if (!node_is_container(child) && child->end > child->start) {
                caret.token = span_of_value(child);
            }
            return caret;
        }
        gap = child->end;
    }
    caret.is_on_key = container->type == NODE_OBJECT;
    caret.is_in_comment = is_in_comment(container->source, gap, offset);
    return caret;
}
