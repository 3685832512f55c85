/* Mends what a compiler's bytecode has wrong by Direct3D's functional specification. */
#ifndef SHADER_BYTECODE_H
#define SHADER_BYTECODE_H

#include "base/text.h"

/* `code` is a DXBC container, fresh from the compiler, or empty. It is left signed. */
void bytecode_mend(Text *code);

#endif
