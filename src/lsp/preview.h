/* The window, run on a thread of the server, and the editor's side of its link. */
#ifndef LSP_PREVIEW_H
#define LSP_PREVIEW_H

#include "lsp/client.h"
#include "lsp/text_edits.h"
#include "viewer/viewer.h"

typedef struct Preview Preview;

/* All is borrowed. */
typedef struct PreviewDesc {
    const Client *client;
    const ViewerDesc *viewer; /* All but its files and its link. */
    EditForm edit_form;
} PreviewDesc;

Preview *preview_create(const PreviewDesc *desc); /* It has no window yet. */
void preview_destroy(Preview *preview);           /* Closes the window. Accepts null. */

/* Opens the window, unless it is open, and shows the scene there. If there can be no window, the
 * editor is told so later. */
bool preview_show(Preview *preview, const char *scene, Error *error);
bool preview_is_open(Preview *preview);

void preview_set_buffers(Preview *preview, const Buffers *buffers);
void preview_point_at(Preview *preview, const char *file, const char *path);
void preview_take_reply(Preview *preview, const Node *message); /* The editor's, to any request. */

#endif
