/* An edit is an operation that produces text: it turns the drafts of a scene's files into new ones.
 * It changes no other byte, and no file. */
#ifndef EDIT_EDIT_H
#define EDIT_EDIT_H

#include "edit/drafts.h"
#include "edit/trail.h"
#include "scene/override.h"

/* Beside each is what its `value` means. */
typedef enum EditKind {
    EDIT_SET,       /* As an Override's. The files then resolve to what that would show. */
    EDIT_RENAME,    /* The new name. All that refers to the thing follows. */
    EDIT_DUPLICATE, /* The copy's name; null for an item that has none. It goes last. */
    EDIT_MOVE,      /* The PATH of an entity's new parent; null for the top level. It goes last. */
    EDIT_DELETE,    /* Null. The lights that it carries go too, and the keys that name it. */
} EditKind;

typedef struct EditOp {
    EditKind kind;
    const char *path;
    const char *value;
    const char *label; /* Where it came from, for messages. */
} EditOp;

EditOp edit_op_copy(Arena *arena, const EditOp *op);

/* How many of the first are made together. Assignments are, since each step reads the files. */
size_t edit_count_run(const EditOp *ops, size_t count);

/* What a scene holds at one PATH, as JSON; "null" for nothing. */
typedef struct Snapshot {
    const char *value; /* As a change that puts it back would give it. */
    /* All that has to stay the same for the PATH to mean the same. An unnamed item is known only by
     * its index, which an edit elsewhere can shift, so inside one this is the whole item. */
    const char *context;
    Trail trail;
} Snapshot;

/* Records what each changed PATH held before and after, for undo and for noticing a conflict. The
 * caller gives both arrays room for one snapshot an operation. */
typedef struct EditLog {
    Arena *arena; /* For their text. */
    Snapshot *before, *after;
} EditLog;

EditLog edit_log_from(const EditLog *log, size_t first); /* For the operations from that one on. */

typedef struct EditDesc {
    const char *path;  /* Of the opened file. */
    const EditOp *ops; /* Each PATH is of the scene as the operations before it leave that. */
    size_t op_count;
    OverrideMode mode;
    const EditLog *log; /* May be null. */
} EditDesc;

/* Returns false after reporting why the changes cannot be made; the drafts are then of no use. That
 * the result is a valid scene is for a load of the drafts to say. */
bool edit_apply(Drafts *drafts, const EditDesc *desc, Diagnostics *diagnostics);

/* Whether a list or a section, which may be null, can be given a child of this name. */
bool edit_check_name(const Node *container, const char *name, Error *error);

/* A node's PATH, once the items in the set `gone`, which has their addresses, have been removed. */
void edit_add_path_without(Text *out, const Node *node, const Map *gone);

#endif
