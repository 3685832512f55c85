/* Text to and from Windows, for the files of this folder that call it. */
#ifndef BASE_WINDOWS_TEXT_H
#define BASE_WINDOWS_TEXT_H

#include "base/memory.h"

#include <windows.h>

wchar_t *windows_widen(Arena *arena, const char *string);
const char *windows_describe(Arena *arena, DWORD code); /* Of GetLastError. */

#endif
