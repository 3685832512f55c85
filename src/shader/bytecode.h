/* Mends what a compiler's bytecode has wrong by Direct3D's functional specification. */
#ifndef SHADER_BYTECODE_H
#define SHADER_BYTECODE_H

#include "base/text.h"

#include <stdbool.h>

/* `code` is a DXBC container, fresh from the compiler, or empty. It is left signed. Returns
 * false for what cannot be mended: a compute shader that takes a slope, as only a pixel can. */
bool bytecode_mend(Text *code);

#endif
