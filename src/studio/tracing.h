/* Traces a studio's last frame to the end, and says how far it has got. */
#ifndef STUDIO_TRACING_H
#define STUDIO_TRACING_H

#include "studio/studio.h"

/* It does nothing for a frame that is not traced. */
bool tracing_finish(Studio *studio, Error *error);

#endif
