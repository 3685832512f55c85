#include "viewer/keys.h"

#include <assert.h>

const Command *command_for(Action action)
{
    for (size_t i = 0; i < command_count; i++) {
        const Command *command = &commands[i];
        const bool is_second_key = command->menu == MENU_NONE && command->action.kind != ACTION_ASK;
        if (command->action.kind == action.kind && command->action.choice == action.choice &&
            !is_second_key) {
            return command;
        }
    }
    assert(false);
    return NULL;
}

/* Null for one that is called by its character. */
static const char *special_name(int key)
{
    static const struct {
        int key;
        const char *name;
    } names[] = {
        {KEY_OTHER, ""}, {KEY_TAB, "Tab"}, {KEY_ESCAPE, "Esc"},      {KEY_DELETE, "Del"},
        {' ', "Space"},  {',', "Comma"},   {'.', "Full stop"},       {KEY_F1, "F1"},
        {KEY_F2, "F2"},  {KEY_F12, "F12"}, {KEY_PAGE_UP, "Page Up"}, {KEY_PAGE_DOWN, "Page Down"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i].key == key) {
            return names[i].name;
        }
    }
    return NULL;
}

void key_add_name(Text *out, KeyPress key)
{
    text_format(out, "%s%s", key.ctrl ? "Ctrl+" : "", key.shift ? "Shift+" : "");
    const char *name = special_name(key.key);
    if (name) {
        text_add(out, name);
    } else {
        text_format(out, "%c", ascii_is_letter((char)key.key) ? key.key - 'a' + 'A' : key.key);
    }
}

static bool command_fits(const Command *command, KeyPress press, KeyContext context)
{
    const KeyPress own = command->key;
    const bool is_its_key = own.key != KEY_OTHER && own.key == press.key &&
                            own.ctrl == press.ctrl && (press.shift || !own.shift);
    return is_its_key && (context.has_scene || command->need == NEEDS_NOTHING) &&
           (!context.is_typing || command->works_while_typing);
}

Action key_action(KeyPress press, KeyContext context)
{
    for (size_t i = 0; i < command_count; i++) {
        if (command_fits(&commands[i], press, context)) {
            return commands[i].action;
        }
    }
    return (Action){.kind = ACTION_NONE};
}
