/* One open file as it is now, sound or half typed, and the scene that it is a part of. Every answer
 * starts from this. It loads no asset, so it is quick. */
#ifndef LSP_READING_H
#define LSP_READING_H

#include "lsp/places.h"
#include "lsp/workspace.h"
#include "scene/lookup.h"
#include "scene/scene.h"

/* Zeroed is none. It may not move. */
typedef struct Reading {
    Arena arena;
    const Buffers *buffers;
    const Source *source;
    const Node
        *root; /* The file's own tree, salvaged. Null if the file is no scene, nor part of one. */
    const char *scene_path;
    Scene scene; /* Salvaged too. */
    bool has_scene;
    const Source *source_in_scene; /* The scene's own copy of the file; or null. */
    Lookup lookup;
} Reading;

/* Makes it that of an open file, unless it is so already. */
void reading_update(Reading *reading, const Workspace *workspace, const Buffer *buffer);
void reading_release(Reading *reading);

/* Release the scene either way. */
bool salvage_scene(Scene *scene, const char *path, const Buffers *buffers);

/* These take a node of the file's own tree. */
Role reading_role(const Reading *reading, const Node *node);
/* What stands in its place once files are merged and values put in; or null. Accepts null. */
const Node *reading_merged(Reading *reading, const Node *node);

/* What lies at an offset. */
typedef struct Caret {
    const Node *container; /* The innermost. */
    const Node *child;     /* Null between its children. */
    bool is_on_key;        /* Or, with no child, where a key would go. */
    Span token;            /* The key, or the value if that is no container. It may be empty. */
    bool is_in_comment;
} Caret;

Caret caret_at(const Node *container, uint32_t offset);

#endif
