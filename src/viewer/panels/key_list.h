/* Every key and gesture with what it does, in columns. */
#ifndef VIEWER_PANELS_KEY_LIST_H
#define VIEWER_PANELS_KEY_LIST_H

#include "viewer/ui/widgets.h"

void key_list_draw(const Kit *kit, ScreenRect rect); /* It scrolls. */

#endif
