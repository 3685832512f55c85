/* The operations that change which things a scene has: rename, duplicate, move and delete. Private
 * to this folder.
 *
 * Each is planned as PATH=VALUE changes, which edit/assign.h makes and checks. What those cannot
 * say is then spliced in: a new key, a comment that goes with its item, a test's PATH. */
#ifndef EDIT_RESTRUCTURE_H
#define EDIT_RESTRUCTURE_H

#include "edit/clipping.h"
#include "edit/edit.h"
#include "edit/renaming.h"

bool restructure_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics); /* One. */

/* The rest is for the files that plan each kind. */

typedef struct Plan {
    const EditDesc *desc;
    const EditOp *op;
    Diagnostics *diagnostics;
    Arena arena;

    /* As they were before the operation. */
    Document merged; /* It has each "$name" as it is written. */
    Scene scene;
    Lookup in_merged, in_scene;
    const Node *written; /* What the operation's PATH names, in `merged`. */
    const Node *target;  /* The same in the scene's document. */

    ARRAY(Override) changes;
    Renaming renaming;
    bool renames_key;       /* In place, in each file that gives it. */
    const char *paste_path; /* Where `clipping` takes the place of the new text; or null. */
    Clipping clipping;
    const char *left_list; /* The PATH of "children" that may have become empty; or null. */
} Plan;

/* Each returns false after reporting why the operation cannot be made. */
bool plan_rename(Plan *plan);
bool plan_duplicate(Plan *plan);
bool plan_move(Plan *plan);
bool plan_delete(Plan *plan);

void plan_refuse(Plan *plan, const char *format, ...) PRINTF_LIKE(2);
void plan_assign(Plan *plan, const char *path, const char *json); /* It borrows both. */
void plan_removal(Plan *plan);                                    /* Of the target. */
bool plan_may_change(const Plan *plan, const Source *source);
bool plan_check_name(Plan *plan, const Node *container, const char *name); /* That it is free. */
const char *plan_restate(Plan *plan, const Node *written);

#endif
