#define INITGUID /* This file defines the interface ids. */
#include "shader/direct3d.h"

#include <dxgi1_6.h>

const char direct3d_provider[] = "Windows";

void direct3d_release(void *object)
{
    if (object) {
        COM0((IUnknown *)object, Release);
    }
}

/* A failure must not become a dialog that hangs a script. */
void direct3d_prepare(void)
{
    SetErrorMode(SEM_FAILCRITICALERRORS);
}
