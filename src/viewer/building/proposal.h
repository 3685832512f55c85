/* Turns what the user asks for, such as "add a cube" or "put this on that", into edits of the text.
 * It only proposes them: the controller makes them, as one step to undo. */
#ifndef VIEWER_BUILDING_PROPOSAL_H
#define VIEWER_BUILDING_PROPOSAL_H

#include "edit/edit.h"
#include "viewer/actions.h"
#include "viewer/canvas.h"
#include "viewer/selection.h"

/* Set the first three, and zero the rest. The stage must show every edit so far. */
typedef struct Proposal {
    const Canvas *canvas;
    const Selection *selection;
    const Camera *view; /* Settled. */

    Arena arena;
    ARRAY(EditOp) ops;
    bool changes_selection;
    ARRAY(const char *) selected; /* Then its PATHs afterwards. */
    ARRAY(PathChange) path_changes;
    const char *remark; /* Something to tell the user; or null. */

    NameIndex entity_names;
    Map names_taken; /* By these edits. */
    Map gone;        /* The set of nodes that they have removed so far. */
    Map appended;    /* How many items they have added, by list. */
} Proposal;

/* Returns false if it cannot be done, with a sentence for the user in `error`. */
bool proposal_make(Proposal *proposal, Action action, Error *error);
void proposal_release(Proposal *proposal);

/* The rest is for this folder. */

void propose_shape(Proposal *proposal, uint32_t shape);
void propose_group(Proposal *proposal);
void propose_light(Proposal *proposal, uint32_t type);
void propose_camera(Proposal *proposal);
void propose_material(Proposal *proposal);
void propose_sky(Proposal *proposal, const char *json);
void propose_entity(Proposal *proposal, const char *name, const char *members); /* As JSON. */

bool propose_file(Proposal *proposal, const char *path, Error *error);

bool propose_duplicates(Proposal *proposal, Error *error);
bool propose_deletion(Proposal *proposal, Error *error);
bool propose_name(Proposal *proposal, const char *path, const char *name, Error *error);
bool propose_parent(Proposal *proposal, const char *parent_path, Error *error);
bool propose_new_parent(Proposal *proposal, Error *error);

void proposal_add(Proposal *proposal, EditKind kind, const char *path, const char *value);
void proposal_set(Proposal *proposal, const char *owner, const char *key, const char *json);
void proposal_select(Proposal *proposal, const char *path);
void proposal_note_path_change(Proposal *proposal, const char *before, const char *after);

/* The index of a new last item. `list` is null for the one list that these edits may make. */
uint32_t proposal_append_to(Proposal *proposal, const Node *list);

/* `wanted`, or that with the first number that makes it new. `section` is "entities" for any depth.
 */
const char *proposal_new_name(Proposal *proposal, const char *section, const char *wanted);

/* These go in its arena. */
const char *proposal_path(Proposal *proposal, const char *owner, const char *name);
const char *proposal_path_of(Proposal *proposal, const Node *node); /* After the edits so far. */
const char *proposal_vector(Proposal *proposal, Vec3 value);

#endif
