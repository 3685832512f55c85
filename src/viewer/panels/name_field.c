#include "viewer/panels/name_field.h"

/* Without the spaces at its ends, which nobody means. */
static const char *trimmed(char *text)
{
    size_t size = strlen(text);
    while (size > 0 && text[size - 1] == ' ') {
        size--;
    }
    text[size] = '\0';
    return text + strspn(text, " ");
}

void name_field_draw(NameTyping *typing, const PanelContext *context, ScreenRect rect,
                     const NameDesc *desc)
{
    const Kit *kit = context->kit;
    const bool was_typed_in = strcmp(text_string(&typing->path), desc->path) == 0;
    char text[NAME_BYTES];
    snprintf(text, sizeof text, "%s", was_typed_in ? typing->text : (desc->name ? desc->name : ""));

    draw_box(kit, rect, COLOR_WELL);
    ui_push_id(desc->path);
    const UiTyping now =
        widget_text_field(kit, rect, desc->widget_name, desc->style, text, sizeof text);
    ui_pop_id();
    if (text[0] == '\0' && !now.is_active) {
        draw_text(kit, rect_inset(rect, kit_pixels(kit, GAP_POINTS + 2), 0), DIM_TEXT, desc->hint);
    }
    if (now.is_active) {
        text_truncate(&typing->path, 0);
        text_add(&typing->path, desc->path);
        memcpy(typing->text, text, sizeof text);
    } else if (was_typed_in) {
        text_truncate(&typing->path, 0);
    }
    const char *name = trimmed(text);
    if (now.has_ended && name[0] != '\0') {
        requests_add(context->requests,
                     (Action){.kind = ACTION_RENAME, .path = desc->path, .text = name});
    }
}

void name_typing_release(NameTyping *typing)
{
    text_release(&typing->path);
}
