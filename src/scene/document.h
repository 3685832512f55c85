/* One tree for a scene: its files merged, its overrides applied and its values put in place. */
#ifndef SCENE_DOCUMENT_H
#define SCENE_DOCUMENT_H

#include "base/file.h"
#include "scene/node.h"

/* PATH=VALUE. The value is JSON, or else a bare string. */
typedef struct Override {
    const char *path, *value;
    const char *folder; /* Where a file named in the value starts; null is the working folder. */
} Override;

/* Text to use in place of what a file holds, or for a file that does not exist. */
typedef struct Draft {
    const char *path, *text;
    size_t size;
    bool synthetic; /* Nobody wrote it, so messages name no line in it. */
} Draft;

typedef struct DocumentDesc {
    const char *path;
    const Draft *drafts;
    size_t draft_count;
    const Override *overrides;
    size_t override_count;
    bool keep_references; /* Leave each "$name" as it is written. */
} DocumentDesc;

typedef struct Document {
    Arena arena;
    Watch watch;
    ARRAY(char *) texts;
    ARRAY(const Source *) sources; /* The files, in merge order: the opened one is last. */
    Node *root;
    size_t value_count;
} Document;

/* Returns whether there is a tree worth reading, which may still have had errors. Release the
 * document either way; its watch then lists every file that was tried. */
bool document_init(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics);
void document_release(Document *document);

#endif
