/* Turns what the window asks for into drafts, and loads or writes them. The preview and the save
 * make their drafts in one way, so they cannot disagree. For the reloader's thread. */
#ifndef VIEWER_SESSION_H
#define VIEWER_SESSION_H

#include "viewer/reloader.h"

/* Set the first two, and zero the rest. */
typedef struct Session {
    Loader *loader;
    Link *link;             /* Or null. */
    const Buffers *buffers; /* The link's, as they were last read. */
    uint32_t opening;
    const Revision *saved; /* What the files of that opening hold. */
} Session;

/* Fills in the reload's stage, its diagnostics and its difference. `watch` gets the files that
 * mattered. */
void session_load(Session *session, const LoadRequest *request, Watch *watch, Reload *reload);

/* Whether the editor has changed one of these files since the last load. */
bool session_has_new_text(Session *session, const Watch *watch);

/* Writes the request's revision. If a value was changed in its file too, it fails once. */
bool session_save(Session *session, const LoadRequest *request, Error *error);
void session_release(Session *session);

#endif
