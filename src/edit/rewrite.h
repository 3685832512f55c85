/* Makes a scene's files say what its document says, after overrides have changed the document. */
#ifndef EDIT_REWRITE_H
#define EDIT_REWRITE_H

#include "edit/drafts.h"
#include "scene/override.h"

/* With OVERRIDE_HERE only the opened file changes, by overriding what its includes give. With
 * OVERRIDE_AT_SOURCE each value changes in the file that gives it.
 *
 * The document's removed nodes have to be in it still. After an error no draft has changed. */
bool rewrite_files(const Document *document, OverrideMode mode, Drafts *drafts,
                   Diagnostics *diagnostics);

#endif
