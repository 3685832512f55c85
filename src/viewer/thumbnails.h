/* Small copies of image files, in one atlas for the panels. They are made on a thread of their own,
 * since one image may take seconds to decode. */
#ifndef VIEWER_THUMBNAILS_H
#define VIEWER_THUMBNAILS_H

#include "render/post/overlay.h"
#include "viewer/screen.h"

typedef struct Thumbnails Thumbnails;

/* `wake` is called from the thread when one is ready. */
Thumbnails *thumbnails_create(void (*wake)(void));
void thumbnails_destroy(Thumbnails *thumbnails); /* Accepts null. */

typedef enum ThumbnailState {
    THUMBNAIL_WAITING,
    THUMBNAIL_READY,
    THUMBNAIL_UNREADABLE
} ThumbnailState;

typedef struct Thumbnail {
    ThumbnailState state;
    ScreenRect in_atlas; /* From 0 to 1. The image fits that square, with clear texels round it. */
} Thumbnail;

/* Asks for it, if it is new or its file has changed. It takes the place of the least lately used.
 */
Thumbnail thumbnails_find(Thumbnails *thumbnails, const char *path);

/* Takes what the thread has made, and starts it on what is wanted. Returns whether any came. */
bool thumbnails_update(Thumbnails *thumbnails);
OverlayImage thumbnails_atlas(const Thumbnails *thumbnails);

#endif
