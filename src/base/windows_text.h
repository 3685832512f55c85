/* Text to and from Windows, for the files of this folder that call it. */
#ifndef BASE_WINDOWS_TEXT_H
#define BASE_WINDOWS_TEXT_H

#include "base/memory.h"

#include <windows.h>

enum { LONGEST_PATH = 32768 }; /* In UTF-16 units, with the terminator. */

wchar_t *windows_widen(Arena *arena, const char *string); /* From UTF-8 to UTF-16, */
char *windows_narrow(Arena *arena, const wchar_t *wide);  /* and back. */
const char *windows_describe(Arena *arena, DWORD code);   /* Of GetLastError. */

/* As windows_widen, in the form that lifts the limit of 260 characters where that is needed. */
const wchar_t *windows_path(Arena *arena, const char *path);

#endif
