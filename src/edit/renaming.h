/* What each reference has to say once a thing has been renamed, moved or duplicated, so that it
 * still means what it did. */
#ifndef EDIT_RENAMING_H
#define EDIT_RENAMING_H

#include "edit/references.h"
#include "scene/lookup.h"
#include "scene/query.h"

/* Zeroed may be released. It borrows the scene, which is as it was before. */
typedef struct Renaming {
    const Scene *scene;
    const Node *target;
    Refers kind;                /* Of the references that can name it. */
    const Placement *placement; /* If it is an entity. */

    /* What happens to it. The caller sets these. */
    const char *new_name; /* Or null. */
    bool is_duplicated, is_moved;
    const Placement *new_parent; /* If it is moved; null is the top level. */
    const char *new_path;        /* If it is moved. */

    Arena arena;
    NameIndex names;
    Lookup lookup;
} Renaming;

Renaming renaming_of(const Scene *scene, const Node *target);
void renaming_release(Renaming *renaming);

/* Whether it names the target, or something inside that. */
bool renaming_is_named_by(Renaming *renaming, const Reference *reference);

/* The string's new text, or the new key for a PATH; null if it may stay. It reports one that no
 * text could mend. */
const char *renaming_mend(Renaming *renaming, const Reference *reference, Diagnostics *diagnostics);

#endif
