#include "base/windows_text.h"

#include "base/text.h"

wchar_t *windows_widen(Arena *arena, const char *string)
{
    const int size = MultiByteToWideChar(CP_UTF8, 0, string, -1, NULL, 0);
    wchar_t *wide = ARENA_NEW(arena, wchar_t, (size_t)size + 1);
    MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, size);
    return wide;
}

char *windows_narrow(Arena *arena, const wchar_t *wide)
{
    const int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *string = ARENA_NEW(arena, char, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, string, size, NULL, NULL);
    return string;
}

const char *windows_describe(Arena *arena, DWORD code)
{
    wchar_t message[256] = L"unknown error";
    FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS |
                       FORMAT_MESSAGE_MAX_WIDTH_MASK,
                   NULL, code, 0, message, (DWORD)COUNT_OF(message), NULL);
    return windows_narrow(arena, message);
}

const wchar_t *windows_path(Arena *arena, const char *path)
{
    /* A folder has to leave room for a short name within it. */
    enum { LONGEST_PLAIN_PATH = MAX_PATH - sizeof "12345678.123" };
    const wchar_t *wide = windows_widen(arena, path);
    const DWORD size = GetFullPathNameW(wide, 0, NULL, NULL);
    if (size <= LONGEST_PLAIN_PATH) {
        return wide;
    }
    /* That form is taken as it is, so it must be absolute, with backslashes and no "..". */
    wchar_t *wide_full = ARENA_NEW(arena, wchar_t, size);
    GetFullPathNameW(wide, size, wide_full, NULL);
    const char *full = windows_narrow(arena, wide_full);
    if (string_starts_with(full, "\\\\?\\") || string_starts_with(full, "\\\\.\\")) {
        return wide_full;
    }
    if (string_starts_with(full, "\\\\")) { /* A share on the network. */
        return windows_widen(arena, arena_format(arena, "\\\\?\\UNC%s", full + 1));
    }
    return windows_widen(arena, arena_format(arena, "\\\\?\\%s", full));
}
