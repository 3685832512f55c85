/* Leaves parts of a scene out of the picture for a while, without changing its document. */
#ifndef STAGE_MASK_H
#define STAGE_MASK_H

#include "scene/scene.h"

/* Zeroed leaves everything in. A name that the scene no longer has is ignored. */
typedef struct Mask {
    const char *solo; /* The PATH of the only light to keep. */
    const char *const
        *hidden; /* PATHs of entities, parts and lights, and names of included files. */
    size_t hidden_count;
} Mask;

/* For a scene that is still being staged. The arena must last as long as the scene.
 * Returns whether a light is soloed. */
bool mask_apply(const Mask *mask, Scene *scene, Arena *arena);

#endif
