/* Finds the scenes of a folder that use a file: through includes, as a shader, or through a
 * shader's includes. */
#ifndef LSP_USERS_H
#define LSP_USERS_H

#include "base/buffers.h"
#include "syntax/node.h"

enum { MAX_SEARCHED_NAMES = 50000 }; /* Of files and folders. docs/editors.md states it. */

bool path_is_shader(const char *path);
/* It is a shader, or its name starts with "_", so it is checked as a part of other scenes. */
bool path_is_piece(const char *path);
/* An editor sends every kind of JSON. `root` may be salvaged. */
bool looks_like_scene(const Node *root);

/* Which file names which. */
typedef struct Usage {
    Arena arena;
    Map users;       /* From a file's identity to a list of those that name it. */
    bool is_partial; /* The folder holds more than the limit. */
} Usage;

/* It reads the folder's JSON and HLSL, nearest first, but for hidden folders and node_modules. */
void usage_init(Usage *usage, const char *folder, const Buffers *buffers);
void usage_release(Usage *usage);

typedef ARRAY(const char *) Paths; /* Release with free(items). */

/* By name, and without `path` itself. They last as long as the usage. */
Paths usage_scenes_of(const Usage *usage, const char *path);

#endif
