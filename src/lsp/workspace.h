/* What the editor has open, and which scene each of those files is a part of. */
#ifndef LSP_WORKSPACE_H
#define LSP_WORKSPACE_H

#include "lsp/users.h"

enum { MAX_OPEN_FILES = 1000 }; /* docs/editors.md states it. */

/* A shader or an include, and a scene that uses it. */
typedef struct Piece {
    char *path, *scene;
} Piece;

/* Zeroed is empty. */
typedef struct Workspace {
    Arena arena;
    Paths folders; /* The editor's. */
    const Buffers *buffers;
    ARRAY(Piece) pieces; /* Those that are open, and have a scene. */
} Workspace;

void workspace_release(Workspace *workspace);

/* A null `text` closes the file. */
void workspace_set_text(Workspace *workspace, const char *path, const char *text, int64_t version);
bool workspace_has_room_for(const Workspace *workspace, const char *path); /* Or has it open. */
/* Looks for each open piece's scene anew, and prefers one that is open. It reads the folders. */
void workspace_place_pieces(Workspace *workspace);

/* The file itself, unless it is a piece that has one; null for a shader that has none. */
const char *workspace_scene_of(const Workspace *workspace, const char *path);
/* The editor's folder that holds the file, or else the file's own. */
const char *workspace_folder_of(const Workspace *workspace, Arena *arena, const char *path);

#endif
