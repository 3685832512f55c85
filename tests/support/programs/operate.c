/* Makes the edits that only the window offers, saving after each as a user may.
 *
 *     operate FILE here|at-source [VERB PATH VALUE]...
 *
 * A verb is a kind of edit, "undo" or "redo"; or "elsewhere", which puts VALUE in the place of the
 * text PATH, as another program would. An empty VALUE is none. */
#include "base/console.h"
#include "edit/history.h"
#include "scene/scene.h"

#include <stdlib.h>

enum { WORDS_PER_STEP = 3 };

typedef struct Operator {
    const char *path;
    OverrideMode mode;
    History history;
    uint32_t gesture;
} Operator;

static bool drafts_load(const Drafts *drafts, const char *path, Diagnostics *diagnostics)
{
    const DocumentDesc desc = drafts_describe(drafts, path);
    Scene scene;
    const bool is_whole = scene_init(&scene, &desc, NULL, diagnostics);
    scene_release(&scene);
    return is_whole;
}

static bool save(Operator *op)
{
    const Route route = route_between(op->history.saved, op->history.current);
    Drafts drafts = {0};
    Diagnostics diagnostics = {0};
    Text conflicts = {0};
    Error error;
    const bool ok = route_follow(&route, op->path, op->mode, &drafts, &diagnostics) &&
                    !route_take_conflicts(&route, &conflicts) &&
                    drafts_load(&drafts, op->path, &diagnostics) &&
                    drafts_write(&drafts, &error) == DRAFTS_WRITTEN;
    if (ok) {
        route_note_saved(&route);
        history_note_saved(&op->history, op->history.current);
    }
    console_diagnostics(&diagnostics);
    fputs(text_string(&conflicts), stderr);
    text_release(&conflicts);
    diagnostics_release(&diagnostics);
    drafts_release(&drafts);
    free(route.items);
    return ok;
}

static bool edit_elsewhere(const char *path, const char *old_text, const char *new_text)
{
    Text file = {0};
    Text edited = {0};
    Error error;
    const char *found = file_read(path, 1, &file, &error) ? strstr(file.data, old_text) : NULL;
    if (found) {
        text_format(&edited, "%.*s%s%s", (int)(found - file.data), file.data, new_text,
                    found + strlen(old_text));
    }
    const bool ok =
        found && system_write_file(path, edited.data, edited.size, WRITE_OUTPUT, &error);
    text_release(&file);
    text_release(&edited);
    return ok;
}

static bool take_step(Operator *op, const char *verb, const char *path, const char *value)
{
    static const char *const kinds[] = {
        [EDIT_SET] = "set",   [EDIT_RENAME] = "rename", [EDIT_DUPLICATE] = "duplicate",
        [EDIT_MOVE] = "move", [EDIT_DELETE] = "delete", NULL};
    uint32_t kind = 0;
    if (words_find(kinds, verb, &kind)) {
        const EditOp edit = {.kind = kind, .path = path, .value = value[0] ? value : NULL};
        history_record(&op->history, ++op->gesture, edit);
        return save(op);
    }
    if (words_match(verb, "elsewhere")) {
        return edit_elsewhere(op->path, path, value);
    }
    const bool has_moved =
        words_match(verb, "undo") ? history_undo(&op->history) : history_redo(&op->history);
    return has_moved && save(op);
}

int main(int count, char **words)
{
    Operator op = {.path = words[1],
                   .mode = words_match(words[2], "here") ? OVERRIDE_HERE : OVERRIDE_AT_SOURCE};
    history_init(&op.history);
    bool ok = true;
    for (int i = WORDS_PER_STEP; ok && i + WORDS_PER_STEP <= count; i += WORDS_PER_STEP) {
        ok = take_step(&op, words[i], words[i + 1], words[i + 2]);
    }
    history_release(&op.history);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
