/* Picks the command, prints help, and reports the error that a command ends with. */
#include "base/console.h"
#include "cli/command_table.h"
#include "cli/commands.h"
#include "shader/shader.h"
#include "syntax/suggest.h"

#include <string.h>

static void describe_program(Text *out)
{
    text_add(out, "usage: diorama [COMMAND] ARGUMENTS\n"
                  "Draws JSON scenes with Direct3D 12. The text file is the editor.\n\n");
    for (size_t i = 0; i < command_table_count; i++) {
        const Command *command = &command_table[i];
        text_format(out, "  %-6s %-25s  %s\n", command->name, command->usage, command->help);
    }
    text_add(out, "\n\"diorama COMMAND --help\" lists a command's options, and --version gives "
                  "the version.\n"
                  "Exit status: 0 success, 1 bad input or a failed test, 2 a wrong call, "
                  "3 the machine's fault.\n");
}

static void describe_command(const Command *command, Text *out)
{
    text_format(out, "usage: diorama %s %s\n%s\n\n", command->name, command->usage, command->help);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = option_info(id);
        if (command->options & OPTION_BIT(id)) {
            text_format(out, "  %-15s %-11s %s\n", info->name, info->value ? info->value : "",
                        info->help);
        }
    }
}

/* For one command, or with null for the program. */
static bool print_help(const Command *command, Error *error)
{
    Text text = {0};
    if (command) {
        describe_command(command, &text);
    } else {
        describe_program(&text);
    }
    return command_print(&text, error);
}

static bool print_version(Error *error)
{
    Text text = {0};
    text_add(&text, "diorama " DIORAMA_VERSION "\n");
    return command_print(&text, error);
}

static bool asks_for_help(char **arguments)
{
    for (char **word = arguments; *word && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0) {
            return true;
        }
    }
    return false;
}

/* A first word that could be neither an option nor a file is a mistyped command. */
static bool looks_like_command(const char *word)
{
    return word[0] != '-' && !strpbrk(word, "./\\");
}

static bool refuse_command(const char *word, Error *error)
{
    Suggestion suggestion = {.wanted = word};
    for (size_t i = 0; i < command_table_count; i++) {
        suggest_consider(&suggestion, command_table[i].name);
    }
    const char *hint = suggestion.best ? suggest_hint(&suggestion) : "; see diorama --help";
    return FAIL(error, FAULT_USAGE, "there is no command \"%s\"%s", word, hint);
}

static bool check_word_count(const Command *command, const Options *options, Error *error)
{
    const size_t count = options->words.count;
    if (count < command->least_words || count > command->most_words) {
        return FAIL(error, FAULT_USAGE, "usage: diorama %s %s", command->name, command->usage);
    }
    return true;
}

static bool run_command(const Command *command, char **arguments, Error *error)
{
    Options options;
    const bool ok = options_parse(&options, arguments, command->options, error) &&
                    check_word_count(command, &options, error) && command->run(&options, error);
    options_release(&options);
    return ok;
}

/* `arguments` are those after the program's name. */
static bool run(char **arguments, Error *error)
{
    const Command *default_command = command_named(DEFAULT_COMMAND);
    const char *first = arguments[0];
    if (!first) {
        return run_command(default_command, arguments, error);
    }
    const Command *command = command_named(first);
    if (strcmp(first, "help") == 0) {
        return print_help(arguments[1] ? command_named(arguments[1]) : NULL, error);
    }
    if (asks_for_help(arguments)) {
        return print_help(command, error);
    }
    if (strcmp(first, "--version") == 0) {
        return print_version(error);
    }
    if (command) {
        return run_command(command, arguments + 1, error);
    }
    if (looks_like_command(first)) {
        return refuse_command(first, error);
    }
    return run_command(default_command, arguments, error);
}

int main(int count, char **arguments)
{
    Arena arena = {0};
    char **utf8_arguments = system_start(&arena, &count, arguments);
    shader_prepare();
    Error error;
    Fault status = FAULT_NONE;
    if (!run(utf8_arguments + 1, &error)) {
        status = console_error(&error);
    }
    arena_release(&arena);
    return (int)status;
}
