#include "base/process.h"

#include "base/windows_text.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#include <psapi.h>

const char process_program_suffix[] = ".exe";

enum { PIPE_BYTES = 1 << 20, LARGEST_TRANSFER = 1 << 30 };

enum { CHILD_INPUT, CHILD_OUTPUT, CHILD_END_COUNT }; /* The ends of the pipes that it inherits. */

struct Process {
    HANDLE handle;
    HANDLE job; /* Closing it ends the child, and it closes when we end. */
    HANDLE to_child, from_child;
    double seconds_at_start; /* Wine 8 gives the caller's times in place of another process's. */
};

static void close_handle(HANDLE handle)
{
    if (handle) {
        CloseHandle(handle);
    }
}

static bool make_job(Process *process)
{
    const DWORD flags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags = flags};
    process->job = CreateJobObjectW(NULL, NULL);
    return process->job && SetInformationJobObject(process->job, JobObjectExtendedLimitInformation,
                                                   &limits, sizeof limits);
}

/* The child inherits its own two pipe ends, and not those that another thread is handing out. */
static bool spawn(Arena *arena, const char *path, HANDLE child_ends[CHILD_END_COUNT],
                  Process *process)
{
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = child_ends[CHILD_INPUT],
                                              .hStdOutput = child_ends[CHILD_OUTPUT]},
                              .lpAttributeList = arena_alloc(arena, size, 1)};
    if (!SetHandleInformation(child_ends[CHILD_INPUT], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !SetHandleInformation(child_ends[CHILD_OUTPUT], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) ||
        !InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size)) {
        return false;
    }
    PROCESS_INFORMATION started;
    const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | DETACHED_PROCESS;
    const bool ok =
        UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  child_ends, CHILD_END_COUNT * sizeof(HANDLE), NULL, NULL) &&
        CreateProcessW(windows_path(arena, path), NULL, NULL, NULL, TRUE, flags, NULL, NULL,
                       &startup.StartupInfo, &started);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    if (ok) {
        /* The child does nothing until it is sent its request, so this is soon enough. */
        AssignProcessToJobObject(process->job, started.hProcess);
        CloseHandle(started.hThread);
        process->handle = started.hProcess;
    }
    return ok;
}

Process *process_start(const char *path, Error *error)
{
    Arena arena = {0};
    Process *process = NEW(Process, 1);
    HANDLE child_ends[CHILD_END_COUNT] = {NULL, NULL};
    const bool ok = make_job(process) &&
                    CreatePipe(&child_ends[CHILD_INPUT], &process->to_child, NULL, PIPE_BYTES) &&
                    CreatePipe(&process->from_child, &child_ends[CHILD_OUTPUT], NULL, PIPE_BYTES) &&
                    spawn(&arena, path, child_ends, process);
    if (ok) {
        process->seconds_at_start = process_usage(process).seconds;
    } else {
        const DWORD code = GetLastError();
        error_fill(error, FAULT_MACHINE, "cannot start %s: %s", path,
                   windows_describe(&arena, code));
        process_destroy(process);
    }
    close_handle(child_ends[CHILD_INPUT]);
    close_handle(child_ends[CHILD_OUTPUT]);
    arena_release(&arena);
    return ok ? process : NULL;
}

bool process_write(Process *process, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        DWORD written = 0;
        if (!WriteFile(process->to_child, (const char *)bytes + done,
                       (DWORD)MIN(size - done, LARGEST_TRANSFER), &written, NULL)) {
            return false;
        }
        done += written;
    }
    return true;
}

size_t process_read(Process *process, void *bytes, size_t size)
{
    DWORD received = 0;
    const DWORD wanted = (DWORD)MIN(size, LARGEST_TRANSFER);
    return ReadFile(process->from_child, bytes, wanted, &received, NULL) ? received : 0;
}

bool process_ends_within(Process *process, double seconds)
{
    return WaitForSingleObject(process->handle, (DWORD)(seconds * 1000)) != WAIT_TIMEOUT;
}

static double to_seconds(FILETIME time)
{
    const uint64_t ticks = (uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime;
    return (double)ticks * 1e-7; /* A tick is 100 ns. */
}

ProcessUsage process_usage(const Process *process)
{
    ProcessUsage usage = {0};
    FILETIME created;
    FILETIME ended;
    FILETIME kernel;
    FILETIME user;
    if (GetProcessTimes(process->handle, &created, &ended, &kernel, &user)) {
        usage.seconds = to_seconds(kernel) + to_seconds(user) - process->seconds_at_start;
    }
    PROCESS_MEMORY_COUNTERS counters;
    if (GetProcessMemoryInfo(process->handle, &counters, sizeof counters)) {
        usage.bytes = MAX(counters.WorkingSetSize, counters.PagefileUsage);
    }
    return usage;
}

void process_kill(Process *process)
{
    TerminateProcess(process->handle, 1);
}

void process_destroy(Process *process)
{
    close_handle(process->handle);
    close_handle(process->job);
    close_handle(process->to_child);
    close_handle(process->from_child);
    free(process);
}

/* This starts no debugger and shows no dialog. */
static LONG WINAPI end_quietly(EXCEPTION_POINTERS *exception)
{
    TerminateProcess(GetCurrentProcess(), exception->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

bool process_become_child(FILE **from_parent, FILE **to_parent)
{
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetUnhandledExceptionFilter(end_quietly);
    if (GetFileType(GetStdHandle(STD_INPUT_HANDLE)) != FILE_TYPE_PIPE) {
        return false;
    }
    /* A library that prints must not write into the reply. */
    const int reply = _dup(_fileno(stdout));
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(reply, _O_BINARY);
    *from_parent = stdin;
    *to_parent = _fdopen(reply, "wb");
    return *to_parent && freopen("NUL", "w", stdout);
}
