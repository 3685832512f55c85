#include "base/system.h"

#include "base/windows_text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include <psapi.h>
#include <shellapi.h>

static int32_t writes_in_progress; /* Atomic. */

/* On Ctrl+C, Windows runs this on a thread of its own, and ends the process once it returns. */
static BOOL WINAPI wait_for_writes(DWORD event)
{
    (void)event;
    while (system_atomic_read(&writes_in_progress) > 0) {
        Sleep(1);
    }
    return FALSE;
}

void system_hold_interrupts(void)
{
    system_atomic_add(&writes_in_progress, 1);
}

void system_allow_interrupts(void)
{
    system_atomic_add(&writes_in_progress, -1);
}

const char *system_environment(Arena *arena, const char *name)
{
    const wchar_t *value = _wgetenv(windows_widen(arena, name));
    return value && *value ? windows_narrow(arena, value) : NULL;
}

const char *system_program_path(Arena *arena)
{
    wchar_t *path = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return windows_narrow(arena, path);
}

const char *system_working_folder(Arena *arena)
{
    wchar_t *path = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    GetCurrentDirectoryW(LONGEST_PATH, path);
    return windows_narrow(arena, path);
}

const char *system_cache_folder(Arena *arena)
{
    return system_environment(arena, "LOCALAPPDATA");
}

const char *system_settings_folder(Arena *arena)
{
    return system_environment(arena, "APPDATA");
}

char **system_start(Arena *arena, int *count, char **arguments)
{
    SetConsoleCtrlHandler(wait_for_writes, TRUE);
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide) {
        memory_exhausted();
    }
    arguments = ARENA_NEW(arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++) {
        arguments[i] = windows_narrow(arena, wide[i]);
    }
    LocalFree(wide);
    return arguments;
}

static HANDLE console_of(FILE *stream, DWORD *mode)
{
    HANDLE handle = GetStdHandle(stream == stdout ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
    return GetConsoleMode(handle, mode) ? handle : NULL;
}

bool system_is_terminal(FILE *stream)
{
    DWORD mode = 0;
    HANDLE console = console_of(stream, &mode);
    return console && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool system_write_stream(FILE *stream, const char *bytes, size_t size)
{
    DWORD mode = 0;
    HANDLE console = console_of(stream, &mode);
    if (!console) {
        return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0;
    }
    Arena arena = {0};
    const wchar_t *wide = windows_widen(&arena, arena_copy(&arena, bytes, size));
    DWORD written = 0;
    const bool ok = WriteConsoleW(console, wide, (DWORD)wcslen(wide), &written, NULL);
    arena_release(&arena);
    return ok;
}

double system_seconds(void)
{
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

void system_sleep(double seconds)
{
    Sleep((DWORD)(seconds * 1000));
}

uint64_t system_peak_memory(void)
{
    PROCESS_MEMORY_COUNTERS counters = {0};
    GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return counters.PeakWorkingSetSize;
}

void *system_expect_filled(void *block, size_t size)
{
    (void)size; /* Large pages need a privilege here. */
    return block;
}

uint32_t system_processor_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}
