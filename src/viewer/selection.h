/* What the user has selected. It is kept as a PATH, so it lasts from one stage to the next. */
#ifndef VIEWER_SELECTION_H
#define VIEWER_SELECTION_H

#include "render/renderer.h"
#include "viewer/items.h"
#include "viewer/trace.h"

#define ALL_COPIES UINT32_MAX

/* Zeroed is nothing, with no scene. */
typedef struct Selection {
    Trace trace;
    Text path;     /* Empty for nothing. */
    uint32_t copy; /* Of an entity, or ALL_COPIES. */

    /* These point into the scene. They are made on first need, since a scene may have many. */
    Items items;
    const Item *item; /* Null for nothing, and until the items are listed. */

    bool was_clicked;      /* In the picture. */
    Text explanation;      /* Of that pixel; empty once the scene has been replaced. */
    Text clicked_material; /* The PATH of the last one that was clicked on. */

    /* By these, a panel can tell that what it made from the selection is out of date. */
    uint32_t times_set, times_listed;
} Selection;

/* Every function that takes a scene must get the same one, until this is called. */
void selection_forget_scene(Selection *selection);
void selection_forget_path(Selection *selection); /* For when another file is opened. */
void selection_release(Selection *selection);

/* Lists the scene's items if that has not been done, and finds the selected one among them. */
void selection_refresh(Selection *selection, const Scene *scene);

void selection_clear(Selection *selection, const Scene *scene);
void selection_set_path(Selection *selection, const Scene *scene, const char *path);
void selection_set_entity(Selection *selection, const Scene *scene,
                          uint32_t entity); /* One copy. */
/* Selects what the probe hit, and explains it; or clears the selection. */
void selection_set_probe(Selection *selection, const Scene *scene, const Probe *probe);
/* Selects the copy with a name such as cubes[1,2,3], and returns whether there is one. */
bool selection_set_copy_name(Selection *selection, const Scene *scene, const char *name);

/* These read the item, so refresh first. Unless that is an entity, they give an empty result. */
EntityRange selection_entities(const Selection *selection); /* Without their children. */
/* What "vary.time" adds to the time of the first of those, or of a light. */
double selection_clock(const Selection *selection, const Scene *scene);
/* In world space, with their children. */
Box selection_bounds(const Selection *selection, const Stage *stage, const Moment *moment);

#endif
