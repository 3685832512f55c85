/* What the rewrite*.c files share. Private to this folder.
 *
 * The edited document is walked together with the layers of its files. Each rewrite_ function
 * splices the text in place where a file that it may change has the node. Where none has, it
 * returns the JSON that its caller must add to the enclosing container, or else null.
 *
 * Say that camera.fov becomes 50, and only an included file has a "camera". The walk returns `50`
 * for "fov", and so `{ "fov": 50 }` for "camera", which is appended to the opened file's root. */
#ifndef EDIT_REWRITER_H
#define EDIT_REWRITER_H

#include "edit/layers.h"
#include "scene/lookup.h"
#include "scene/override.h"
#include "syntax/splice.h"

typedef struct Rewriter {
    Arena arena;   /* Holds the files' own trees, their layers, and all JSON that is returned. */
    Lookup lookup; /* In the edited document. */
    Splices splices;
    const Source *opened;
    OverrideMode mode;
    Diagnostics *diagnostics;
} Rewriter;

/* One place in the scene. */
typedef struct Site {
    const Node *wanted; /* What the edited document has there. */
    Role role;
    const Layer *top;   /* What the files have there now; null for nothing. */
    const Source *home; /* The file that returned JSON will be written in. */
    /* Anything in `wanted` may differ from the files. Without this, it is what merging made of
     * these layers, and differs only where it is marked as edited or removed. */
    bool compares_all;
    bool is_read_only; /* None of the layers may change. */
} Site;

/* Whether one of the site's layers, or of its children's, may be spliced. False for null. */
bool rewriter_may_change(const Rewriter *rewriter, const Site *site, const Layer *layer);
Site site_of_child(const Site *parent, const Node *wanted, const Layer *top);

const char *rewrite_value(Rewriter *rewriter, Site site);
const char *rewrite_object(Rewriter *rewriter, Site site); /* Every layer is an object. */
const char *rewrite_items(Rewriter *rewriter, Site site);  /* Every layer is a list of items. */

#endif
