/* What the user has selected. It is kept as PATHs, so it lasts from one stage to the next. */
#ifndef VIEWER_SELECTION_H
#define VIEWER_SELECTION_H

#include "render/renderer.h"
#include "viewer/items.h"
#include "viewer/trace.h"

#define ALL_COPIES UINT32_MAX

typedef struct Chosen {
    char *path;
    uint32_t copy; /* Of an entity, or ALL_COPIES. */
    bool is_found; /* If not, the stage has no such item. */
    Item item;
} Chosen;

/* One thing's PATH before and after it was renamed or moved. Undo may go back over that. */
typedef struct PathChange {
    char *before, *after;
} PathChange;

/* Zeroed is nothing, with no stage. */
typedef struct Selection {
    Trace trace;
    const Stage *stage;   /* Borrowed; or null. */
    ARRAY(Chosen) chosen; /* In the order that they were. */
    const Item *item;     /* The last of them that is found: its properties show. Or null. */
    ARRAY(PathChange) path_changes;

    bool was_clicked;      /* In the picture. */
    Text explanation;      /* Of that pixel; empty once the stage has been replaced. */
    Text clicked_material; /* The PATH of the last one that was clicked on. */

    /* By these, a panel can tell that what it made from the selection is out of date. */
    uint32_t times_set, stages_seen;
} Selection;

void selection_set_stage(Selection *selection, const Stage *stage); /* Accepts null. */
void selection_forget_paths(Selection *selection); /* For when another file is opened. */
void selection_release(Selection *selection);

/* The rest need a stage. */

typedef enum Choosing {
    CHOOSE_ALONE,
    CHOOSE_ALSO, /* Beside the others; or if it is among them, no longer. */
} Choosing;

void selection_clear(Selection *selection);
void selection_choose(Selection *selection, const char *path, Choosing choosing);
void selection_set_path(Selection *selection, const char *path); /* Alone. */

/* For things that the next stage will have. */
void selection_replace(Selection *selection, const char *const *paths, size_t count);

/* Selects what the probe hit, and explains it; or clears the selection. On a model that is selected
 * already, it goes on to the part. */
void selection_set_probe(Selection *selection, const Probe *probe, Choosing choosing);

/* Selects the copy with a name such as cubes[1,2,3], and returns whether there is one. */
bool selection_set_copy_name(Selection *selection, const char *name);

/* While a stage has only one of the two PATHs, that stands for the other. */
void selection_note_path_change(Selection *selection, const char *before, const char *after);

/* For a PATH that the stage lacks: the one that stands for it, or null. */
const char *selection_other_path(const Selection *selection, const char *path, Arena *arena);

bool selection_has(const Selection *selection, const Item *item);
size_t selection_count(const Selection *selection); /* Of those that are found. */

/* Whether it is found, and is not carried by another that is selected. */
bool selection_is_outermost(const Selection *selection, const Chosen *chosen);

/* Without their children. For a part, its entity's; for other kinds, none. */
EntityRange chosen_entities(const Chosen *chosen);
/* What "vary.time" adds to the time of the first of those, or of a light. */
double chosen_clock(const Chosen *chosen, const Scene *scene);
double selection_clock(const Selection *selection); /* That of `item`. */

/* With their children, unless those are very many. */
void selection_outline(const Selection *selection, Overlay *overlay);
Box selection_bounds(const Selection *selection, const Moment *moment); /* With the children. */

#endif
