/* The icon that stands for each kind of thing, and its colour. */
#ifndef VIEWER_PANELS_EMBLEMS_H
#define VIEWER_PANELS_EMBLEMS_H

#include "viewer/actions.h"
#include "viewer/items.h"
#include "viewer/ui/widgets.h"

typedef struct Emblem {
    Icon icon;
    uint32_t color;
} Emblem;

Emblem emblem_of_item(const Item *item);
Emblem emblem_of_action(Action action); /* Of what it adds or does; most have none. */
Emblem emblem_of_light(uint32_t type);
Emblem emblem_of_material(const Material *material); /* A ball of its colour. */

uint32_t color_from_linear(Vec3 linear);
void draw_emblem(const Kit *kit, ScreenRect rect, Emblem emblem);

#endif
