/* Opens a place in the user's text editor. */
#ifndef VIEWER_EDITOR_H
#define VIEWER_EDITOR_H

#include "base/error.h"

#include <stdint.h>

bool editor_open(const char *path, uint32_t line, Error *error);

#endif
