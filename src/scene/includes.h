/* Reads a scene's file and those that it includes. Private to this folder. */
#ifndef SCENE_INCLUDES_H
#define SCENE_INCLUDES_H

#include "scene/document.h"

typedef enum IncludeMode { INCLUDES_FOLLOWED, INCLUDES_IGNORED } IncludeMode;

/* Fills the texts, the sources and the watch of an empty document. Each file comes once, after
 * those that it includes, and is known to be JSON within the limits. No tree is built yet. */
bool includes_read(Document *document, const DocumentDesc *desc, IncludeMode mode,
                   Diagnostics *diagnostics);

#endif
