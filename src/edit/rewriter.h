/* What rewrite.c and rewrite_items.c share. Private to this folder.
 *
 * The edited document is walked together with the layers of its files. Each function changes the
 * text in place where a file that it may change has the node. Where none has, it returns the JSON
 * that its caller must add to the enclosing container. Null means that there is nothing to add. */
#ifndef EDIT_REWRITER_H
#define EDIT_REWRITER_H

#include "edit/drafts.h"
#include "edit/layers.h"
#include "scene/lookup.h"
#include "syntax/splice.h"

typedef struct Rewriter {
    Arena arena;
    Lookup lookup;
    Splices splices;
    const Source *opened;
    bool at_source;
    Diagnostics *diagnostics;
} Rewriter;

/* One place in the scene. */
typedef struct Site {
    const Node *wanted; /* What the edited document has there. */
    Role role;
    const Layer *top;   /* What the files have there now. */
    const Source *home; /* The file that returned JSON will be written in. */
    bool compares_all;  /* Not only what is marked as edited may differ from the files. */
    bool is_read_only;  /* None of the layers may change. */
} Site;

bool rewriter_may_change(const Rewriter *rewriter, const Site *site, const Layer *layer);
Site site_of_child(const Site *parent, const Node *wanted, const Layer *top);

const char *rewrite_value(Rewriter *rewriter, Site site);
const char *rewrite_items(Rewriter *rewriter, Site site); /* Every layer is a list of items. */

#endif
