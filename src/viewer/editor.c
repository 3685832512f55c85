#include "viewer/editor.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

/* The arguments with which well-known editors go to a line. */
static const char *usual_arguments(Arena *arena, const char *program)
{
    static const struct {
        const char *names, *arguments;
    } editors[] = {{" code Code codium ", "--goto {file}:{line}"},
                   {" subl zed ", "{file}:{line}"},
                   {" gvim emacs emacsclient gedit geany ", "+{line} {file}"},
                   {" kate ", "--line {line} {file}"}};
    const char *name = arena_format(arena, " %s ", path_stem(arena, program));
    for (size_t i = 0; i < COUNT_OF(editors); i++) {
        if (strstr(editors[i].names, name)) {
            return editors[i].arguments;
        }
    }
    return "{file}";
}

/* Takes the next word off `*command`. The file's name is put in afterwards, so it never splits. */
static const char *take_word(Arena *arena, const char **command, const char *file, uint32_t line)
{
    Text word = {0};
    const char *c = *command;
    for (bool quoted = false; *c && (quoted || *c != ' '); c++) {
        if (*c == '"') {
            quoted = !quoted;
        } else if (strncmp(c, "{file}", 6) == 0) {
            text_add(&word, file);
            c += 5;
        } else if (strncmp(c, "{line}", 6) == 0) {
            text_format(&word, "%u", line);
            c += 5;
        } else {
            text_add_bytes(&word, c, 1);
        }
    }
    *command = c + strspn(c, " ");
    return arena_take_text(arena, &word);
}

bool editor_open(const char *path, uint32_t line, Error *error)
{
    Arena arena = {0};
    const char *command = system_environment(&arena, "DIORAMA_EDITOR");
    /* An absolute path cannot be taken for an option. */
    const char *file = path_join(&arena, system_working_folder(&arena), path);
    ARRAY(const char *) words = {0};
    if (command) {
        const bool names_file = strstr(command, "{file}");
        ARRAY_PUSH(words, take_word(&arena, &command, file, line));
        command = names_file ? command
                             : arena_format(&arena, "%s%s%s", command, *command ? " " : "",
                                            usual_arguments(&arena, words.items[0]));
        while (*command) {
            ARRAY_PUSH(words, take_word(&arena, &command, file, line));
        }
        ARRAY_PUSH(words, NULL);
    }
    const bool ok =
        command ? system_spawn(words.items, error) : system_open_in_text_editor(file, error);
    free(words.items);
    arena_release(&arena);
    return ok;
}
