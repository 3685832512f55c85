/* Joins a window to a text editor, whose buffers it then shows and changes in place of the files.
 * The two sides run on different threads. */
#ifndef VIEWER_LINK_H
#define VIEWER_LINK_H

#include "edit/drafts.h"

typedef struct Link Link;

/* What the window asks of the editor. Each is called on one of the window's threads. */
typedef struct LinkDesc {
    void *context;
    void (*reveal)(void *context, const Source *source, uint32_t offset); /* Moves the cursor. */
    /* As drafts_write. It returns once the link's buffers hold the new text. */
    WriteResult (*write)(void *context, const Drafts *drafts, Error *error);
} LinkDesc;

/* What the editor has asked of the window. Each text is null if there is no such wish. */
typedef struct LinkNews {
    const char *scene; /* To open. */
    const char *cursor_file,
        *cursor_path; /* The PATH under the cursor, and the file that has it. */
    bool closes;
} LinkNews;

Link *link_create(const LinkDesc *desc);
void link_destroy(Link *link); /* Accepts null. */

/* For the editor's side. Each keeps its own copy or reference. */
void link_set_buffers(Link *link, const Buffers *buffers);
void link_tell(Link *link, const LinkNews *news); /* It adds to what has not been taken. */

/* For the window's side. */
const Buffers *link_buffers(Link *link); /* Returns a reference; or null, as it does for null. */
LinkNews link_take_news(Link *link, Arena *arena);
const char *link_take_scene(Link *link, Arena *arena); /* Only that; null once it closes. */
void link_set_wake(Link *link, void (*wake)(void));    /* It is called when there is news. */
void link_reveal(const Link *link, const Source *source, uint32_t offset);
WriteResult link_write(const Link *link, const Drafts *drafts, Error *error);

#endif
