/* The picture that "diorama match" aims at, from --to and --pixel. */
#ifndef CLI_MATCH_TARGET_H
#define CLI_MATCH_TARGET_H

#include "cli/options.h"
#include "studio/studio.h"

/* The studio has the scene loaded. Release the pixels even after a failure. */
bool match_target_make(Options *options, const Studio *studio, Picture *out, Error *error);

#endif
