/* One tree for a scene: its files merged, its overrides applied and its values put in place. */
#ifndef SCENE_DOCUMENT_H
#define SCENE_DOCUMENT_H

#include "base/buffers.h"
#include "format/fields.h"

/* PATH=VALUE. A file that the value names starts at the working folder. */
typedef struct Override {
    const char *path;
    const char *value; /* JSON, or else a bare string. */
    const char *label; /* Where it came from, for messages; such as "--set". */
    /* In place of `value` and `label`: a node of another document, which is borrowed. */
    const Node *node;
} Override;

/* Text to use in place of what a file holds, or for a file that does not exist. */
typedef struct Draft {
    const char *path, *text;
    size_t size;
    bool synthetic; /* Nobody wrote it, so messages name no line in it. */
} Draft;

typedef struct Document {
    Arena arena;
    Watch watch;                   /* Its files, and those that its values name. */
    ARRAY(char *) texts;           /* Which the sources borrow. */
    ARRAY(const Source *) sources; /* The files, in merge order: the opened one is last. */
    Node *root;
    Map value_roles;    /* See role.h. */
    size_t value_count; /* In all of the files, toward MAX_VALUES. */
    Schedule schedule;  /* Of what has been read from it so far. */
} Document;

typedef struct DocumentDesc {
    const char *path; /* Of the opened file. */
    const Draft *drafts;
    size_t draft_count;
    const Buffers *buffers; /* For the files that have no draft. It may be null. */
    bool salvages;          /* A text that is not JSON gives what json_salvage makes of it. */
    const Override *overrides;
    size_t override_count;
    /* From document_init_merged, to start from in place of the files. Its tests are left out, so
     * that each of them can have a document at no cost for the others. It is borrowed. */
    const Document *base;
} DocumentDesc;

/* Each returns whether there is a tree worth reading, which may still have had errors. Release the
 * document either way; its watch then lists every file that was tried. */
bool document_init(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics);
/* Stops after merging: it applies no override, and leaves each "$name" as it is written. */
bool document_init_merged(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics);
/* The opened file by itself, with "include" as an ordinary key. */
bool document_init_alone(Document *document, const DocumentDesc *desc, Diagnostics *diagnostics);
void document_release(Document *document);

const Source *document_opened(const Document *document); /* Of one that has a tree. */

/* For reading the document's nodes through the field tables. */
Reader document_reader(Document *document, Diagnostics *diagnostics);

#endif
