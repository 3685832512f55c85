#include "viewer/panels/requests.h"

#include <stdlib.h>

void requests_add(Requests *requests, Action action)
{
    action.path = arena_copy_optional(&requests->arena, action.path);
    action.text = arena_copy_optional(&requests->arena, action.text);
    ARRAY_PUSH(requests->actions, action);
}

void requests_release(Requests *requests)
{
    arena_release(&requests->arena);
    free(requests->actions.items);
    assignments_release(&requests->assignments);
}

void command_button(const PanelContext *context, ScreenRect *row, Align side, Action action,
                    Button look)
{
    const Command *command = command_for(action);
    const size_t index = (size_t)(command - commands);
    Text heading = {0};
    text_add(&heading, command->label);
    if (command->key.key != KEY_OTHER) {
        text_add(&heading, " (");
        key_add_name(&heading, command->key);
        text_add(&heading, ")");
    }
    Text name = {0};
    text_format(&name, "button %s", command->label);

    Button button = look;
    button.name = name.data;
    button.heading = heading.data;
    button.help = command->help;
    button.is_on = !look.is_raised && context->commands->is_on[index];
    button.is_disabled = !context->commands->is_allowed[index];
    const float width = button_width(context->kit, &button);
    if (width <= rect_width(*row)) {
        ScreenRect (*const cut)(ScreenRect *, float) =
            side == ALIGN_RIGHT ? rect_cut_right : rect_cut_left;
        if (widget_button(context->kit, cut(row, width), &button)) {
            requests_add(context->requests, action);
        }
        cut(row, kit_pixels(context->kit, 2));
    }
    text_release(&name);
    text_release(&heading);
}
