#include "shader/bytecode.h"

/* Microsoft's compiler keeps to the specification. */
void bytecode_mend(Text *code)
{
    (void)code;
}
