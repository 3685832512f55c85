/* The lines between the panels, which can be dragged to size them. */
#ifndef VIEWER_PANELS_SPLITTERS_H
#define VIEWER_PANELS_SPLITTERS_H

#include "viewer/layout.h"
#include "viewer/ui/widgets.h"

/* It takes a strip from the inner edge of the tree, the properties and the drawer, and leaves the
 * layout with the rest of each. */
void splitters_draw(const Kit *kit, Layout *layout, Preferences *preferences);

#endif
