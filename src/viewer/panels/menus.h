/* The menu bar, and a menu of commands wherever it pops up. */
#ifndef VIEWER_PANELS_MENUS_H
#define VIEWER_PANELS_MENUS_H

#include "viewer/panels/requests.h"

/* Zeroed has none open. */
typedef struct MenuBar {
    Menu open;
} MenuBar;

typedef struct MenuBarInputs {
    const char *file_name;
    size_t unsaved_count;
    Menu opens; /* In this frame, for a key; or MENU_NONE. */
} MenuBarInputs;

void menu_bar_draw(MenuBar *bar, const PanelContext *context, ScreenRect rect,
                   const MenuBarInputs *inputs);

typedef struct CommandList {
    const Command *items[MAX_COMMANDS];
    size_t count;
} CommandList;

CommandList commands_of_menu(Menu menu);

/* Draws the popup of this id under `anchor`, if that is open, and returns whether it is. */
bool menu_draw_popup(const PanelContext *context, const char *id, ScreenRect anchor,
                     const CommandList *list);

#endif
