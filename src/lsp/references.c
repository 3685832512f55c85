/* Find references: every place that names a thing, in all the scenes that share it. */
#include "edit/renaming.h"
#include "lsp/answers.h"
#include "lsp/circle.h"
#include "lsp/symbols.h"
#include "syntax/salvage.h"

typedef struct Finder {
    JsonWriter *json;
    const char *path; /* Of the thing. */
    bool wants_definitions;
    Circle circle;
    Map reported; /* By file and offset. */
    /* Of the scene and the file at hand. */
    Renaming renaming;
    Locator locator;
    uint64_t file_key;
} Finder;

static void report(Finder *finder, Span span)
{
    const uint64_t key = HASH_VALUE(finder->file_key, span.from);
    if (!map_get(&finder->reported, key)) {
        map_put(&finder->reported, key, finder);
        write_location(finder->json, NULL, &finder->locator, span);
    }
}

/* "arm" leads into "robot", but only "robot/arm" says so. */
static bool spells_out_entity(Renaming *renaming, const char *name)
{
    NameSteps steps;
    const bool is_found = names_trace(&renaming->names, renaming->scene, name, &steps);
    for (size_t i = 0; is_found && i < steps.count; i++) {
        if (steps.steps[i].placement == renaming->placement) {
            return true;
        }
    }
    return false;
}

static void visit_reference(void *context, const Reference *reference)
{
    Finder *finder = context;
    if (!renaming_is_named_by(&finder->renaming, reference) ||
        (reference->kind == REFERS_TO_ENTITY &&
         !spells_out_entity(&finder->renaming, reference->name))) {
        return;
    }
    const Node *node = reference->node;
    report(finder, reference->kind == REFERS_TO_PATH ? span_of_key(node) : span_of_value(node));
    circle_add_users(&finder->circle, node->source->name);
}

static void search_file(Finder *finder, const Document *document, const Source *source)
{
    Arena arena = {0};
    const Document alone = {.root = json_salvage(&arena, source),
                            .value_roles = document->value_roles};
    finder->locator = (Locator){.source = source};
    finder->file_key = system_file_info(source->name).identity;

    Lookup lookup = {.document = &alone};
    const Node *definition = lookup_path(&lookup, finder->path);
    if (definition) {
        circle_add_users(&finder->circle, source->name);
    }
    if (definition && finder->wants_definitions) {
        report(finder, symbol_definition(definition).span);
    }
    references_visit(alone.root, &document->value_roles, visit_reference, finder);
    lookup_release(&lookup);
    arena_release(&arena);
}

static void search_scene(Finder *finder, const Scene *scene)
{
    Lookup lookup = {.document = &scene->document};
    const Node *target = lookup_path(&lookup, finder->path);
    lookup_release(&lookup);
    if (!target) {
        return;
    }
    finder->renaming = renaming_of(scene, target);
    for (size_t i = 0; i < scene->document.sources.count; i++) {
        search_file(finder, &scene->document, scene->document.sources.items[i]);
    }
    renaming_release(&finder->renaming);
}

static void search_circle(Finder *finder, const Query *query)
{
    circle_init(&finder->circle, query->workspace, query->reading->scene_path);
    if (query->reading->has_scene) {
        search_scene(finder, &query->reading->scene);
    }
    circle_add_users(&finder->circle, query->reading->source->name);
    for (size_t i = 1; i < finder->circle.scenes.count; i++) {
        Scene scene;
        if (salvage_scene(&scene, finder->circle.scenes.items[i], query->workspace->buffers)) {
            search_scene(finder, &scene);
        }
        scene_release(&scene);
    }
    circle_release(&finder->circle);
    map_release(&finder->reported);
}

bool answer_references(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    const Caret caret = caret_at(query->reading->root, query->offset);
    const Node *target = symbol_at(query->reading, &caret);
    json_begin_list(json, "result", JSON_INLINE);
    if (target) {
        Text path = {0};
        node_add_path(&path, target);
        const Node *context = node_named(query->params, "context");
        Finder finder = {
            .json = json,
            .path = arena_take_text(query->arena, &path),
            .wants_definitions = node_is_true(node_named(context, "includeDeclaration")),
        };
        search_circle(&finder, query);
    }
    json_end_list(json);
    return true;
}
