/* Ways of looking at a scene, which are never saved. The caller loads again after each change. */
#ifndef VIEWER_FILTERS_H
#define VIEWER_FILTERS_H

#include "stage/mask.h"

/* Zeroed shows the scene as it is written. */
typedef struct Filters {
    uint32_t view; /* VIEW_COLOR leaves render.view to the scene. */
    bool wireframe, floor_grid;
    const char *method;   /* The word that stands in for render.method; or null. */
    Text solo;            /* The PATH of the only light to keep, or empty. */
    ARRAY(char *) hidden; /* As a Mask has them. */
} Filters;

bool filters_is_solo(const Filters *filters, const char *path);
void filters_toggle_solo(Filters *filters, const char *path); /* It replaces any other. */
bool filters_is_hidden(const Filters *filters, const char *path);
void filters_toggle_hidden(Filters *filters, const char *path);
/* What was hidden or soloed stays so under its new PATH. */
void filters_change_path(Filters *filters, const char *before, const char *after);
bool filters_leave_out_any(const Filters *filters);
void filters_show_all(Filters *filters); /* Ends hiding and solo. */
/* Takes the other method than the one that shows; or goes back to the scene's own. */
void filters_toggle_method(Filters *filters, uint32_t shown);
bool filters_change_view(const Filters *filters);

enum { FILTERS_MAX_OVERRIDES = 4 };

/* What a load needs to apply them. The first returns its count; the mask points into `filters`. */
size_t filters_overrides(const Filters *filters, Override out[FILTERS_MAX_OVERRIDES]);
Mask filters_mask(const Filters *filters);

void filters_release(Filters *filters);

#endif
