#include "lsp/users.h"

#include "format/format.h"
#include "lsp/places.h"
#include "syntax/salvage.h"
#include "syntax/suggest.h"

#include <stdlib.h>

typedef struct User {
    const char *path;
    const struct User *next;
} User;

typedef struct Scan {
    Usage *usage;
    const Buffers *buffers;
    Paths folders; /* Those that have been met. */
    Map visited;   /* Their identities, since links can lead in a circle. */
    const char *folder;
    size_t name_count;
} Scan;

bool path_is_shader(const char *path)
{
    return string_ends_with(path, ".hlsl") || string_ends_with(path, ".hlsli");
}

bool path_is_piece(const char *path)
{
    return path_is_shader(path) || path_name(path)[0] == '_';
}

/* A key that is still being typed, or is misspelled, counts too. */
static const Field *find_likely_field(const char *key)
{
    Suggestion suggestion = {.wanted = key};
    for (size_t i = 0; i < scene_table.count; i++) {
        if (string_starts_with(scene_table.fields[i].key, key)) {
            return &scene_table.fields[i];
        }
        suggest_consider(&suggestion, scene_table.fields[i].key);
    }
    return table_find(&scene_table, suggestion.best ? suggestion.best : key);
}

bool looks_like_scene(const Node *root)
{
    const Node *schema = node_named(root, "$schema");
    if (node_is(schema, NODE_STRING)) {
        return string_contains(schema->string, "diorama");
    }
    size_t ours = 0;
    size_t foreign = 0;
    for (const Node *member = root->first; member; member = member->next) {
        const Field *field = find_likely_field(member->key);
        if (field && (field->table == &entity_table || field->table == &light_table)) {
            return true;
        }
        ours += field ? 1 : 0;
        foreign += field || key_is_extension(member->key) ? 0 : 1;
    }
    const char first = root->source->text[root->start];
    return (first == '{' || first == '\0') && (foreign == 0 || ours > foreign);
}

static void note_use(Scan *scan, const char *user_path, const char *name)
{
    Usage *usage = scan->usage;
    const uint64_t identity =
        system_file_info(path_beside(&usage->arena, user_path, name)).identity;
    if (identity != 0) {
        User *user = ARENA_NEW(&usage->arena, User, 1);
        *user = (User){.path = user_path, .next = map_get(&usage->users, identity)};
        map_put(&usage->users, identity, user);
    }
}

static void note_named_shaders(Scan *scan, const char *path, const Node *node)
{
    if (node->type == NODE_STRING && path_is_shader(node->string)) {
        note_use(scan, path, node->string);
    }
    for (const Node *child = node_first(node); child; child = child->next) {
        note_named_shaders(scan, path, child);
    }
}

static void scan_json(Scan *scan, Arena *arena, const Source *source, const char *path)
{
    if (!string_contains(source->text, "include") && !string_contains(source->text, ".hlsl")) {
        return;
    }
    const Node *root = json_salvage(arena, source);
    if (!looks_like_scene(root)) {
        return;
    }
    for (const Node *item = node_first(node_member(root, "include")); item; item = item->next) {
        if (item->type == NODE_STRING) {
            note_use(scan, path, item->string);
        }
    }
    note_named_shaders(scan, path, root);
}

static void scan_shader(Scan *scan, Arena *arena, const Source *source, const char *path)
{
    for (const char *at = strstr(source->text, "include"); at; at = strstr(at + 1, "include")) {
        const char *quote = at + strlen("include");
        quote += strspn(quote, " \t");
        if (*quote == '"') {
            note_use(scan, path, arena_copy(arena, quote + 1, strcspn(quote + 1, "\"\r\n")));
        }
    }
}

static void visit_entry(void *context, const char *name)
{
    Scan *scan = context;
    scan->name_count++;
    if (name[0] == '.' || strcmp(name, "node_modules") == 0 ||
        scan->name_count > MAX_SEARCHED_NAMES) {
        return;
    }
    const char *path = path_join(&scan->usage->arena, scan->folder, name);
    const FileInfo info = system_file_info(path);
    if (info.kind == FILE_FOLDER && !map_get(&scan->visited, info.identity)) {
        map_put(&scan->visited, info.identity, path);
        ARRAY_PUSH(scan->folders, path);
    }
    const bool is_shader = path_is_shader(name);
    if (info.kind == FILE_REGULAR && (is_shader || string_ends_with(name, ".json"))) {
        Arena arena = {0};
        const Source *source = source_of_file(&arena, scan->buffers, path);
        if (is_shader) {
            scan_shader(scan, &arena, source, path);
        } else {
            scan_json(scan, &arena, source, path);
        }
        arena_release(&arena);
    }
}

void usage_init(Usage *usage, const char *folder, const Buffers *buffers)
{
    *usage = (Usage){0};
    Scan scan = {.usage = usage, .buffers = buffers};
    ARRAY_PUSH(scan.folders, folder);
    map_put(&scan.visited, system_file_info(folder).identity, folder);
    for (size_t i = 0; i < scan.folders.count && scan.name_count <= MAX_SEARCHED_NAMES; i++) {
        scan.folder = scan.folders.items[i];
        system_list_folder(scan.folder, visit_entry, &scan);
    }
    usage->is_partial = scan.name_count > MAX_SEARCHED_NAMES;
    free(scan.folders.items);
    map_release(&scan.visited);
}

void usage_release(Usage *usage)
{
    map_release(&usage->users);
    arena_release(&usage->arena);
}

Paths usage_scenes_of(const Usage *usage, const char *path)
{
    Paths scenes = {0};
    Paths reached = {0};
    Map known = {0}; /* By identity. */
    ARRAY_PUSH(reached, path);
    map_put(&known, system_file_info(path).identity, path);
    for (size_t i = 0; i < reached.count; i++) {
        const User *user = map_get(&usage->users, system_file_info(reached.items[i]).identity);
        for (; user; user = user->next) {
            const uint64_t identity = system_file_info(user->path).identity;
            if (map_get(&known, identity)) {
                continue;
            }
            map_put(&known, identity, user);
            ARRAY_PUSH(reached, user->path);
            if (!path_is_piece(user->path)) {
                ARRAY_PUSH(scenes, user->path);
            }
        }
    }
    paths_sort(scenes.items, scenes.count);
    free(reached.items);
    map_release(&known);
    return scenes;
}
