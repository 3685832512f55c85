/* The system's clipboard, for the panels' text fields. It needs an open window. */
#ifndef VIEWER_WINDOW_CLIPBOARD_H
#define VIEWER_WINDOW_CLIPBOARD_H

#include "viewer/ui/ui.h"

extern const UiClipboard clipboard_of_system;

#endif
