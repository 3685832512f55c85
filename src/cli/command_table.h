/* The one table of commands. Calls are checked against it, and help, the man page and completion
 * are written from it. The options that it names are in options.c. */
#ifndef CLI_COMMAND_TABLE_H
#define CLI_COMMAND_TABLE_H

#include "cli/options.h"

#define DEFAULT_COMMAND "view"

typedef struct Command {
    const char *name;
    const char *usage; /* What follows the name. */
    const char *help;
    bool (*run)(Options *options, Error *error);
    OptionSet options;
    size_t least_words, most_words;
} Command;

extern const Command command_table[];
extern const size_t command_table_count;

const Command *command_named(const char *name); /* Null if there is none. */

#endif
