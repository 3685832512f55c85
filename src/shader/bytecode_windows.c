#include "shader/bytecode.h"

/* Microsoft's compiler keeps to the specification. */
bool bytecode_mend(Text *code)
{
    (void)code;
    return true;
}
