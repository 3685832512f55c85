/* What the controller does to make the selected light follow a pixel's colour. */
#include "viewer/controller.h"

void controller_toggle_light_match(Controller *controller)
{
    LightMatch *match = &controller->light_match;
    const Item *item = controller->selection.item;
    Error error;
    if (light_match_step(match, &controller->selection) != MATCH_OFF) {
        match->step = MATCH_OFF;
    } else if (!item || item->kind != ITEM_LIGHT) {
        notices_say(&controller->notices, "Select the light that should follow the pixel first.");
    } else if (light_match_begin(match, &controller->selection, &error)) {
        notices_confirm(&controller->notices, "Click the pixel that %s should light.",
                        item_label(item));
    } else {
        notices_say(&controller->notices, "%s", error.message);
    }
}

void controller_take_match_probes(Controller *controller, const Probe *plain, const Probe *brighter)
{
    Error error;
    controller->picture_is_stale = true;
    if (!light_match_take_probes(&controller->light_match, &controller->selection,
                                 &controller->viewpoint.moment, plain, brighter, &error)) {
        notices_say(&controller->notices, "%s", error.message);
        return;
    }
    controller->viewpoint.is_paused = true;
    controller->preferences.shows_panels = true;
    controller->preferences.shows_drawer = true;
    controller->preferences.tab = TAB_PIXEL;
}

void controller_set_pixel_color(Controller *controller, uint32_t rgb)
{
    LightMatch *match = &controller->light_match;
    if (light_match_step(match, &controller->selection) != MATCH_HAS_PIXEL) {
        return;
    }
    const Vec3 levels = VEC3((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb);
    Assignments assignments = {0};
    light_match_solve(match, &controller->selection, levels, &assignments);
    controller_assign(controller, &assignments);
    assignments_release(&assignments);
    match->step = MATCH_HAS_PIXEL; /* Any other change ends it, since the probes are then stale. */
}
