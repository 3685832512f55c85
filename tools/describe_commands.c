/* Writes the man page or the Bash completion, from the program's own table of commands. The build
 * runs it on a template of tools/package, in which one line marks where the table goes. */
#include "base/console.h"
#include "base/file.h"
#include "cli/command_table.h"
#include "cli/commands.h"

#include <string.h>

#define MARK "@COMMANDS@\n"
enum { MAX_TEMPLATE_MIB = 1 };

/* roff would print a plain "-" as a hyphen, which nobody can search for or paste. */
static void add_roff_line(Text *out, const char *bold, const char *rest)
{
    Text line = {0};
    text_format(&line, "\\fB%s\\fR%s%s\n", bold, bold[0] && rest[0] ? " " : "", rest);
    for (const char *c = text_string(&line); *c; c++) {
        if (*c == '-') {
            text_add(out, "\\");
        }
        text_add_bytes(out, c, 1);
    }
    text_release(&line);
}

static void add_manual_section(Text *out, const Command *command)
{
    text_format(out, ".SS %s\n", command->name);
    text_add(out, ".B diorama\n");
    add_roff_line(out, command->name, command->usage);
    text_add(out, ".br\n");
    add_roff_line(out, "", command->help);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = option_info(id);
        if (command->options & OPTION_BIT(id)) {
            text_add(out, ".TP 24\n");
            add_roff_line(out, info->name, info->value ? info->value : "");
            add_roff_line(out, "", info->help);
        }
    }
}

static void add_manual(Text *out)
{
    for (size_t i = 0; i < command_table_count; i++) {
        add_manual_section(out, &command_table[i]);
    }
}

static void add_command_names(Text *out)
{
    text_add(out, "_diorama_commands() {\n    echo");
    for (size_t i = 0; i < command_table_count; i++) {
        text_format(out, " %s", command_table[i].name);
    }
    text_add(out, "\n}\n");
}

static void add_options_case(Text *out, const char *pattern, const Command *command)
{
    text_format(out, "    %s) echo --help", pattern);
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        if (command->options & OPTION_BIT(id)) {
            text_format(out, " %s", option_info(id)->name);
        }
    }
    text_add(out, " ;;\n");
}

static void add_options_of_commands(Text *out)
{
    text_add(out, "_diorama_options_of() {\n    case $1 in\n");
    for (size_t i = 0; i < command_table_count; i++) {
        add_options_case(out, command_table[i].name, &command_table[i]);
    }
    add_options_case(out, "*", command_named(DEFAULT_COMMAND));
    text_add(out, "    esac\n}\n");
}

static void add_choices_of_options(Text *out)
{
    text_add(out, "_diorama_choices_of() {\n    case $1 in\n");
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        Text choices = {0};
        option_add_choices(id, &choices);
        if (choices.size > 0) {
            text_format(out, "    %s) echo%s ;;\n", option_info(id)->name, text_string(&choices));
        }
        text_release(&choices);
    }
    text_add(out, "    esac\n}\n");
}

static void add_completion(Text *out)
{
    add_command_names(out);
    add_options_of_commands(out);
    add_choices_of_options(out);
}

static bool fill_template(const char *template, void (*add_table)(Text *out), Text *out,
                          Error *error)
{
    const char *mark = strstr(template, MARK);
    if (!mark) {
        return FAIL(error, FAULT_INPUT, "the template has no line for the commands");
    }
    text_add_bytes(out, template, (size_t)(mark - template));
    add_table(out);
    text_add(out, mark + strlen(MARK));
    return true;
}

int main(int count, char **arguments)
{
    if (count != 3) {
        console_message("usage: diorama-describe man|completion TEMPLATE >OUTPUT");
        return FAULT_USAGE;
    }
    const bool is_manual = strcmp(arguments[1], "man") == 0;
    Text template = {0};
    Text filled = {0};
    Error error;
    const bool ok = file_read(arguments[2], MAX_TEMPLATE_MIB, &template, &error) &&
                    fill_template(text_string(&template), is_manual ? add_manual : add_completion,
                                  &filled, &error) &&
                    command_print(&filled, &error);
    text_release(&template);
    return ok ? FAULT_NONE : (int)console_error(&error);
}
