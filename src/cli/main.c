/* Picks the command, and prints help. */
#include "cli/options.h"
#include "syntax/suggest.h"

#include <string.h>

#define HAS(option) (1U << OPTION_##option)
enum {
    LOADS = HAS(SET) | HAS(SHADERS) | HAS(FORMAT),
    DEVICE = HAS(ADAPTER) | HAS(DEBUG_LAYER),
    DRAWS = LOADS | DEVICE | HAS(SIZE) | HAS(TIME) | HAS(CAMERA),
};

typedef struct Command {
    const char *name, *words, *help;
    Fault (*run)(Options *options);
    uint32_t options;
    size_t least, most;
} Command;

static const Command commands[] = {
    {"view", "FILE...", "open scenes or models in a window (the default)", command_view,
     DRAWS & ~HAS(FORMAT), 0, SIZE_MAX},
    {"render", "FILE -o OUT", "draw to .png or .hdr, with no display", command_render,
     DRAWS | HAS(OUTPUT) | HAS(FRAMES) | HAS(FPS) | HAS(START), 1, 1},
    {"check", "FILE|DIR...", "load scenes with their assets and shaders, with no GPU",
     command_check, LOADS | HAS(STRICT), 1, SIZE_MAX},
    {"dump", "FILE", "print the resolved scene as JSON", command_dump, LOADS | HAS(TIME), 1, 1},
    {"set", "FILE PATH=VALUE...", "change those values in the file, and no other byte", command_set,
     HAS(AT_SOURCE) | HAS(SHADERS), 2, SIZE_MAX},
    {"probe", "FILE X Y", "explain one pixel", command_probe, DRAWS, 3, 3},
    {"sweep", "FILE --vary ... -o OUT", "draw a labelled contact sheet", command_sweep,
     DRAWS | HAS(OUTPUT) | HAS(VARY), 1, 1},
    {"test", "FILE|DIR...", "run the files' tests", command_test,
     LOADS | DEVICE | HAS(UPDATE) | HAS(JUNIT) | HAS(REPORT), 1, SIZE_MAX},
    {"bench", "FILE", "time frames, with no window", command_bench, DRAWS | HAS(FRAMES), 1, 1},
    {"new", "FILE", "write a starter scene", command_new, 0, 1, 1},
    {"schema", "", "print the JSON Schema; as text, the reference page", command_schema,
     HAS(FORMAT), 0, 0},
    {"info", "", "list adapters and versions", command_info, HAS(FORMAT), 0, 0},
};

static Fault print_help(const Command *command)
{
    Text text = {0};
    if (command) {
        text_format(&text, "usage: diorama %s %s\n%s\n\n", command->name, command->words,
                    command->help);
        options_describe(command->options, &text);
    } else {
        text_add(&text, "usage: diorama [COMMAND] ARGUMENTS\nDraws JSON scenes with Direct3D 12. "
                        "The text file is the editor.\n\n");
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            text_format(&text, "  %-6s %-22s  %s\n", commands[i].name, commands[i].words,
                        commands[i].help);
        }
        text_add(&text,
                 "\n\"diorama COMMAND --help\" lists a command's options.\nExit status: 0 success, "
                 "1 bad input or a failed test, 2 a wrong call, 3 the machine's fault.\n");
    }
    return console_result(&text) ? FAULT_NONE : FAULT_MACHINE;
}

static Fault run(char **arguments)
{
    const Command *command = NULL;
    Suggestion near = {.wanted = *arguments ? *arguments : ""};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        command = strcmp(commands[i].name, near.wanted) == 0 ? &commands[i] : command;
        suggest_consider(&near, commands[i].name);
    }
    for (char **word = arguments; *word && strcmp(*word, "--") != 0; word++) {
        if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0 ||
            strcmp(near.wanted, "help") == 0) {
            return print_help(command);
        }
    }
    if (strcmp(near.wanted, "--version") == 0) {
        Text text = {0};
        text_add(&text, "diorama " DIORAMA_VERSION "\n");
        return console_result(&text) ? FAULT_NONE : FAULT_MACHINE;
    }
    Error error;
    Options options;
    const bool unknown =
        !command && *arguments && near.wanted[0] != '-' && !strpbrk(near.wanted, "./\\");
    arguments += command != NULL;
    command = command ? command : &commands[0];
    bool ok = options_parse(&options, arguments, command->options, &error);
    if (unknown) {
        ok = FAIL(&error, FAULT_USAGE, "there is no command \"%s\"%s", near.wanted,
                  near.best ? suggest_hint(&near) : "; see diorama --help");
    } else if (ok &&
               (options.words.count < command->least || options.words.count > command->most)) {
        ok = FAIL(&error, FAULT_USAGE, "usage: diorama %s %s", command->name, command->words);
    }
    const Fault status = ok ? command->run(&options) : console_error(&error);
    options_release(&options);
    return status;
}

int main(int count, char **arguments)
{
    Arena arena = {0};
    arguments = system_start(&arena, &count, arguments);
    shader_prepare();
    const Fault status = run(arguments + 1);
    arena_release(&arena);
    return (int)status;
}
