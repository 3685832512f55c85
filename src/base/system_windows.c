#include "base/system.h"

#include "base/map.h"
#include "base/windows_text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>

#include <psapi.h>
#include <shellapi.h>

enum { LONGEST_PATH = 32768, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };

wchar_t *windows_widen(Arena *arena, const char *string)
{
    const int size = MultiByteToWideChar(CP_UTF8, 0, string, -1, NULL, 0);
    wchar_t *wide = ARENA_NEW(arena, wchar_t, (size_t)size + 1);
    MultiByteToWideChar(CP_UTF8, 0, string, -1, wide, size);
    return wide;
}

static char *narrow(Arena *arena, const wchar_t *wide)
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
                   NULL, code, 0, message, 256, NULL);
    return narrow(arena, message);
}

static HANDLE open_existing(Arena *arena, const char *path, DWORD access)
{
    return CreateFileW(windows_widen(arena, path), access, SHARE_ALL, NULL, OPEN_EXISTING,
                       access ? 0 : FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

FileInfo system_file_info(const char *path)
{
    Arena arena = {0};
    HANDLE file = open_existing(&arena, path, 0);
    arena_release(&arena);
    if (file == INVALID_HANDLE_VALUE) {
        return (FileInfo){0};
    }
    BY_HANDLE_FILE_INFORMATION status = {0};
    const bool on_disk = GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    const DWORD facts[] = {status.dwVolumeSerialNumber,
                           status.nFileIndexHigh,
                           status.nFileIndexLow,
                           status.nFileSizeLow,
                           status.ftLastWriteTime.dwLowDateTime,
                           status.ftLastWriteTime.dwHighDateTime};
    const bool folder = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    return (FileInfo){
        .kind = !on_disk ? FILE_SPECIAL
                : folder ? FILE_FOLDER
                         : FILE_REGULAR,
        .size = (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow,
        .identity = hash_bytes(0, facts, 3 * sizeof *facts),
        .stamp = HASH_VALUE(0, facts),
    };
}

/* Shares everything, so that an editor can still save by renaming while we read. */
FILE *system_open(const char *path)
{
    Arena arena = {0};
    HANDLE file = open_existing(&arena, path, GENERIC_READ);
    const DWORD code = GetLastError();
    arena_release(&arena);
    if (file == INVALID_HANDLE_VALUE) {
        errno = code == ERROR_ACCESS_DENIED || code == ERROR_SHARING_VIOLATION ? EACCES : ENOENT;
        return NULL;
    }
    return _fdopen(_open_osfhandle((intptr_t)file, _O_RDONLY | _O_BINARY), "rb");
}

static const wchar_t *final_path(Arena *arena, const char *path)
{
    wchar_t *target = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    HANDLE file = open_existing(arena, path, 0);
    if (file != INVALID_HANDLE_VALUE) {
        GetFinalPathNameByHandleW(file, target, LONGEST_PATH, 0);
        CloseHandle(file);
    }
    return *target ? target : windows_widen(arena, path);
}

/* These return 0 or a Windows error code. This one closes `file`. */
static DWORD fill_file(HANDLE file, const char *bytes, size_t size, bool durable)
{
    bool ok = true;
    for (DWORD written = 0; ok && size; bytes += written, size -= written) {
        ok = WriteFile(file, bytes, (DWORD)MIN(size, (size_t)1 << 30), &written, NULL);
    }
    ok = ok && (!durable || (SetEndOfFile(file) && FlushFileBuffers(file)));
    const DWORD failure = ok ? 0 : GetLastError();
    CloseHandle(file);
    return failure;
}

/* For writing in place, if the file has hard links; or else INVALID_HANDLE_VALUE. */
static HANDLE open_if_linked(const wchar_t *target)
{
    HANDLE file =
        CreateFileW(target, GENERIC_READ | GENERIC_WRITE, SHARE_ALL, NULL, OPEN_EXISTING, 0, NULL);
    BY_HANDLE_FILE_INFORMATION status = {0};
    if (file != INVALID_HANDLE_VALUE &&
        (!GetFileInformationByHandle(file, &status) || status.nNumberOfLinks < 2)) {
        CloseHandle(file);
        return INVALID_HANDLE_VALUE;
    }
    return file;
}

/* The room is taken first, so that a full disk is met before any byte has changed. */
static DWORD overwrite_file(HANDLE file, const char *bytes, size_t size, bool *damaged)
{
    LARGE_INTEGER old_size = {0};
    const LARGE_INTEGER new_size = {.QuadPart = (LONGLONG)size};
    GetFileSizeEx(file, &old_size);
    if (new_size.QuadPart > old_size.QuadPart &&
        !(SetFilePointerEx(file, new_size, NULL, FILE_BEGIN) && SetEndOfFile(file))) {
        const DWORD no_room = GetLastError();
        CloseHandle(file);
        return no_room;
    }
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    const DWORD failure = fill_file(file, bytes, size, true);
    *damaged = failure != 0;
    return failure;
}

static DWORD replace_file(Arena *arena, const wchar_t *target, const char *bytes, size_t size,
                          WriteMode mode)
{
    const wchar_t *temporary =
        windows_widen(arena, arena_format(arena, "%s.%u.tmp", narrow(arena, target),
                                          (unsigned)GetCurrentThreadId()));
    HANDLE file = CreateFileW(temporary, GENERIC_WRITE, 0, NULL, CREATE_NEW, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return GetLastError();
    }
    DWORD failure = fill_file(file, bytes, size, mode == WRITE_DURABLE);
    bool ok = !failure;
    HANDLE linked = ok && mode == WRITE_DURABLE ? open_if_linked(target) : INVALID_HANDLE_VALUE;
    if (linked != INVALID_HANDLE_VALUE) {
        bool damaged = false; /* Then the temporary file is the only whole copy. */
        failure = overwrite_file(linked, bytes, size, &damaged);
        if (!damaged) {
            DeleteFileW(temporary);
        }
        return failure;
    }
    if (ok) { /* ReplaceFile keeps the old file's attributes and access list. */
        ok =
            mode == WRITE_DURABLE && GetFileAttributesW(target) != INVALID_FILE_ATTRIBUTES
                ? ReplaceFileW(target, temporary, NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL)
                : MoveFileExW(temporary, target, mode == WRITE_NEW ? 0 : MOVEFILE_REPLACE_EXISTING);
        failure = ok ? 0 : GetLastError();
    }
    /* After this one failure the temporary file is the only copy left. */
    if (!ok && failure != ERROR_UNABLE_TO_MOVE_REPLACEMENT) {
        DeleteFileW(temporary);
    }
    return failure;
}

bool system_write_file(const char *path, const void *bytes, size_t size, WriteMode mode,
                       Error *error)
{
    Arena arena = {0};
    const DWORD failure = replace_file(&arena, final_path(&arena, path), bytes, size, mode);
    if (failure) {
        const bool wrong_path = failure == ERROR_ALREADY_EXISTS || failure == ERROR_PATH_NOT_FOUND;
        error_fill(error, wrong_path ? FAULT_INPUT : FAULT_MACHINE, "cannot write %s: %s", path,
                   windows_describe(&arena, failure));
    }
    arena_release(&arena);
    return !failure;
}

/* Windows runs this on a thread of its own, and ends the process once it returns. */
static int32_t writes_in_progress;

static BOOL WINAPI wait_for_writes(DWORD event)
{
    (void)event;
    while (system_atomic_add(&writes_in_progress, 0)) {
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

struct FileLock {
    HANDLE mutex;
};

/* A file with hard links is never replaced, so it is known by itself. Any other is known by its
 * folder and name, which last through the moment of a replacement when there is no file. */
static uint64_t lock_key(Arena *arena, const char *path)
{
    const wchar_t *target = final_path(arena, path);
    HANDLE linked = open_if_linked(target);
    if (linked != INVALID_HANDLE_VALUE) {
        CloseHandle(linked);
        return system_file_info(path).identity;
    }
    wchar_t *whole = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    wchar_t *name = NULL;
    if (!GetFullPathNameW(target, LONGEST_PATH, whole, &name) || !name) {
        return hash_string(0, path);
    }
    const uint64_t name_key = hash_string(0, narrow(arena, CharLowerW(name)));
    *name = L'\0';
    const uint64_t folder = system_file_info(narrow(arena, whole)).identity;
    return HASH_VALUE(name_key, folder);
}

/* A named mutex, since a file that is open and locked cannot be replaced. */
LockResult system_lock_file(const char *path, FileLock **out, Error *error)
{
    Arena arena = {0};
    const uint64_t key = lock_key(&arena, path);
    const char *name = arena_format(&arena, "Local\\diorama-%016llx", (unsigned long long)key);
    HANDLE mutex = CreateMutexW(NULL, FALSE, windows_widen(&arena, name));
    LockResult result = LOCK_TAKEN;
    if (!mutex) {
        error_fill(error, FAULT_MACHINE, "cannot lock %s: %s", path,
                   windows_describe(&arena, GetLastError()));
        result = LOCK_FAILED;
    } else if (WaitForSingleObject(mutex, 0) == WAIT_TIMEOUT) {
        CloseHandle(mutex);
        result = LOCK_BUSY;
    } else {
        *out = NEW(FileLock, 1);
        (*out)->mutex = mutex;
    }
    arena_release(&arena);
    return result;
}

void system_unlock_file(FileLock *lock)
{
    if (lock) {
        ReleaseMutex(lock->mutex);
        CloseHandle(lock->mutex);
    }
    free(lock);
}

void system_make_folder(const char *path)
{
    Arena arena = {0};
    CreateDirectoryW(windows_widen(&arena, path), NULL);
    arena_release(&arena);
}

bool system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                        void *context)
{
    Arena arena = {0};
    WIN32_FIND_DATAW entry;
    HANDLE search =
        FindFirstFileW(windows_widen(&arena, arena_format(&arena, "%s/*", path)), &entry);
    const bool found = search != INVALID_HANDLE_VALUE;
    if (found) {
        do {
            visit(context, narrow(&arena, entry.cFileName));
        } while (FindNextFileW(search, &entry));
        FindClose(search);
    }
    arena_release(&arena);
    return found;
}

const char *system_environment(Arena *arena, const char *name)
{
    const wchar_t *value = _wgetenv(windows_widen(arena, name));
    return value && *value ? narrow(arena, value) : NULL;
}

const char *system_program_path(Arena *arena)
{
    wchar_t *path = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    return narrow(arena, path);
}

const char *system_working_folder(Arena *arena)
{
    wchar_t *path = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    GetCurrentDirectoryW(LONGEST_PATH, path);
    return narrow(arena, path);
}

const char *system_cache_folder(Arena *arena)
{
    return system_environment(arena, "LOCALAPPDATA");
}

const char *system_font_path(Arena *arena)
{
    const char *windows = system_environment(arena, "WINDIR");
    const char *path = arena_format(arena, "%s/Fonts/consola.ttf", windows ? windows : "");
    return system_file_info(path).kind == FILE_REGULAR ? path : NULL;
}

char **system_start(Arena *arena, int *count, char **arguments)
{
    SetConsoleCtrlHandler(wait_for_writes, TRUE);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    if (!wide) {
        memory_exhausted();
    }
    arguments = ARENA_NEW(arena, char *, (size_t)*count + 1);
    for (int i = 0; i < *count; i++) {
        arguments[i] = narrow(arena, wide[i]);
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
    DWORD mode = 0, written = 0;
    HANDLE console = console_of(stream, &mode);
    if (!console) {
        return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0;
    }
    Arena arena = {0};
    const wchar_t *wide = windows_widen(&arena, arena_copy(&arena, bytes, size));
    const bool ok = WriteConsoleW(console, wide, (DWORD)wcslen(wide), &written, NULL);
    arena_release(&arena);
    return ok;
}

/* Quotes as CommandLineToArgvW unquotes: backslashes are doubled only before a quote. */
static void add_argument(Text *line, const char *argument)
{
    text_add(line, line->size ? " \"" : "\"");
    for (const char *c = argument; *c; c++) {
        const char after = c[strspn(c, "\\")];
        text_add(line, *c == '"' || (*c == '\\' && (after == '"' || !after)) ? "\\" : "");
        text_add_bytes(line, c, 1);
    }
    text_add(line, "\"");
}

bool system_spawn(const char *const *arguments, Error *error)
{
    /* Windows would hand a batch file's arguments to cmd.exe, which reads them as commands. */
    if (string_ends_with(arguments[0], ".cmd") || string_ends_with(arguments[0], ".bat")) {
        return FAIL(error, FAULT_INPUT, "%s is a batch file; name the editor's .exe", arguments[0]);
    }
    Arena arena = {0};
    Text line = {0};
    for (const char *const *argument = arguments; *argument; argument++) {
        add_argument(&line, *argument);
    }
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION process;
    const bool ok = CreateProcessW(NULL, windows_widen(&arena, arena_take_text(&arena, &line)),
                                   NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process);
    if (ok) {
        CloseHandle(process.hThread);
        CloseHandle(process.hProcess);
    } else {
        error_fill(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0],
                   windows_describe(&arena, GetLastError()));
    }
    arena_release(&arena);
    return ok;
}

bool system_open_in_text_editor(const char *path, Error *error)
{
    return system_spawn((const char *const[]){"notepad.exe", path, NULL}, error);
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

struct Thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static DWORD WINAPI run_thread(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

Thread *thread_try_start(void (*run)(void *context), void *context)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (Thread){.run = run, .context = context};
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    if (!thread->handle) {
        free(thread);
        return NULL;
    }
    return thread;
}

void thread_join(Thread *thread)
{
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
    }
    free(thread);
}

struct Mutex {
    SRWLOCK handle;
}; /* Zeroed is unlocked. */

Mutex *mutex_create(void)
{
    return NEW(Mutex, 1);
}

void mutex_destroy(Mutex *mutex)
{
    free(mutex);
}

void mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->handle);
}

Mutex *mutex_of_process(void)
{
    static Mutex mutex;
    return &mutex;
}

int32_t system_atomic_add(int32_t *value, int32_t amount)
{
    return InterlockedExchangeAdd((volatile LONG *)value, amount) + amount;
}
