#include "viewer/editor.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static const char file_mark[] = "{file}";
static const char line_mark[] = "{line}";

typedef struct KnownEditors {
    const char *names; /* Each between spaces. */
    const char *arguments;
} KnownEditors;

static const KnownEditors known_editors[] = {
    {.names = " code Code codium ", .arguments = "--goto {file}:{line}"},
    {.names = " subl zed ", .arguments = "{file}:{line}"},
    {.names = " gvim emacs emacsclient gedit geany ", .arguments = "+{line} {file}"},
    {.names = " kate ", .arguments = "--line {line} {file}"},
};

/* Turns a command into words. */
typedef struct Splitter {
    Arena *arena;
    const char *file;
    uint32_t line;
    ARRAY(const char *) words;
} Splitter;

/* Those that take a well-known editor to a line. Any other gets only the file. */
static const char *usual_arguments(Arena *arena, const char *program)
{
    const char *name = arena_format(arena, " %s ", path_stem(arena, program));
    for (size_t i = 0; i < COUNT_OF(known_editors); i++) {
        if (strstr(known_editors[i].names, name)) {
            return known_editors[i].arguments;
        }
    }
    return file_mark;
}

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* Returns what follows the word and its spaces. The file's name goes in whole, so it never splits.
 */
static const char *add_word(Splitter *splitter, const char *rest)
{
    Text word = {0};
    bool is_quoted = false;
    while (*rest != '\0' && (is_quoted || *rest != ' ')) {
        size_t taken = 1;
        if (*rest == '"') {
            is_quoted = !is_quoted;
        } else if (starts_with(rest, file_mark)) {
            text_add(&word, splitter->file);
            taken = strlen(file_mark);
        } else if (starts_with(rest, line_mark)) {
            text_format(&word, "%u", splitter->line);
            taken = strlen(line_mark);
        } else {
            text_add_bytes(&word, rest, 1);
        }
        rest += taken;
    }
    ARRAY_PUSH(splitter->words, arena_take_text(splitter->arena, &word));
    return rest + strspn(rest, " ");
}

/* There is always at least one, though it may be empty. */
static void add_words(Splitter *splitter, const char *text)
{
    do {
        text = add_word(splitter, text);
    } while (*text != '\0');
}

const char *const *editor_arguments(Arena *arena, const char *command, const char *file,
                                    uint32_t line)
{
    Splitter splitter = {.arena = arena, .file = file, .line = line};
    add_words(&splitter, command);
    if (!strstr(command, file_mark)) {
        add_words(&splitter, usual_arguments(arena, splitter.words.items[0]));
    }
    const char **arguments = ARENA_NEW(arena, const char *, splitter.words.count + 1);
    for (size_t i = 0; i < splitter.words.count; i++) {
        arguments[i] = splitter.words.items[i];
    }
    free(splitter.words.items);
    return arguments;
}

bool editor_open(const char *path, uint32_t line, Error *error)
{
    Arena arena = {0};
    const char *command = system_environment(&arena, "DIORAMA_EDITOR");
    /* An absolute path cannot be taken for an option. */
    const char *file = path_join(&arena, system_working_folder(&arena), path);
    bool ok = false;
    if (command) {
        ok = system_spawn(editor_arguments(&arena, command, file, line), error);
    } else {
        ok = system_open_in_text_editor(file, error);
    }
    arena_release(&arena);
    return ok;
}
