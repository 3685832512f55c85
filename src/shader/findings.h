/* Reports what the compiler found at its file and line, and a user's mistakes in their own file. */
#ifndef SHADER_FINDINGS_H
#define SHADER_FINDINGS_H

#include "shader/flatten.h"

/* `findings` is as compiler_wire.h describes. `ours_is_sound` says that the built-in code compiles
 * by itself, so that an error in it comes from the user's part. */
void findings_report(Flat *flat, const char *findings, bool ours_is_sound,
                     Diagnostics *diagnostics);

/* Whether the first error lies in the built-in code that follows a user's. */
bool findings_blame_ours(const Flat *flat, const char *findings);

#endif
