/* Keep view: writes the camera that the user looks through into the scene. */
#ifndef VIEWER_KEEP_VIEW_H
#define VIEWER_KEEP_VIEW_H

#include "stage/cameras.h"
#include "viewer/assignments.h"

typedef struct KeptView {
    const Stage *stage;
    /* Of the camera to write. Null, or that of a model's camera, means the scene's own. */
    const char *name;
    const Camera *shown; /* Settled. */
    const Moment *moment;
    KeyWish wish; /* KEY_ADD keys its pose, even if nothing of it is keyed yet. */
} KeptView;

/* Adds what makes a camera of the text give the picture that shows, at that moment. */
void keep_view(const KeptView *view, Assignments *out);

#endif
