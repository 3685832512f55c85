#include "viewer/preferences.h"

#include "syntax/json.h"

enum { LARGEST_POINTS = 10000, MAX_PREFERENCES_MIB = 1 };

static const Preferences defaults = {
    .shows_panels = true,
    .shows_drawer = true,
    .tab = TAB_CHANGES,
    .tree_width = 232,
    .properties_width = 312,
    .drawer_height = 140,
};

#define ROW(member, kind)                                                    \
    .key = #member, .type = (kind), .offset = offsetof(Preferences, member), \
    .size = sizeof defaults.member

static const char *const tab_words[] = {[TAB_CHANGES] = "changes",
                                        [TAB_PROBLEMS] = "problems",
                                        [TAB_PIXEL] = "pixel",
                                        [TAB_KEYS] = "keys",
                                        NULL};

static const Field fields[] = {
    {ROW(shows_panels, FIELD_BOOL)},
    {ROW(shows_drawer, FIELD_BOOL)},
    {ROW(tab, FIELD_WORD), .words = tab_words},
    {ROW(tree_width, FIELD_FLOAT), .max = LARGEST_POINTS},
    {ROW(properties_width, FIELD_FLOAT), .max = LARGEST_POINTS},
    {ROW(drawer_height, FIELD_FLOAT), .max = LARGEST_POINTS},
};

static const Table table = {.name = "preferences",
                            .fields = fields,
                            .count = COUNT_OF(fields),
                            .size = sizeof defaults,
                            .defaults = &defaults};

Preferences preferences_of_first_run(void)
{
    return defaults;
}

/* Null if the user has no folder for it. */
static const char *file_path(Arena *arena)
{
    const char *folder = system_settings_folder(arena);
    return folder ? path_join(arena, folder, "diorama/window.json") : NULL;
}

Preferences preferences_read(void)
{
    Arena arena = {0};
    Text text = {0};
    Error ignored;
    const char *path = file_path(&arena);
    const bool is_read = path && file_read(path, MAX_PREFERENCES_MIB, &text, &ignored);
    const Node *root = is_read ? json_try(&arena, path, text_string(&text)) : NULL;

    Diagnostics faults = {0};
    Preferences preferences;
    fields_read(&(Reader){.arena = &arena, .diagnostics = &faults}, &table, root, &preferences);
    preferences.record = (Record){0};
    diagnostics_release(&faults);
    text_release(&text);
    arena_release(&arena);
    return preferences;
}

static Text as_json(const Preferences *preferences)
{
    Text text = {0};
    JsonWriter json = {.out = &text};
    json_begin_object(&json, NULL, JSON_LINES);
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        json_write_field(&json, fields[i].key, &fields[i],
                         (const char *)preferences + fields[i].offset);
    }
    json_end_object(&json);
    json_finish(&json);
    return text;
}

void preferences_write(const Preferences *preferences)
{
    Arena arena = {0};
    const char *path = file_path(&arena);
    if (path) {
        Text text = as_json(preferences);
        Error ignored;
        file_make_folders(path);
        system_write_file(path, text.data, text.size, WRITE_OUTPUT, &ignored);
        text_release(&text);
    }
    arena_release(&arena);
}

bool preferences_are_equal(const Preferences *a, const Preferences *b)
{
    return fields_hash(0, &table, a) == fields_hash(0, &table, b);
}
