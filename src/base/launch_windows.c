/* Starts the user's own programs, for base/system.h. */
#include "base/system.h"

#include "base/windows_text.h"

#include <stdlib.h>

/* Quotes as CommandLineToArgvW unquotes: backslashes are doubled only before a quote. */
static void add_escaped(Text *line, const char *argument)
{
    for (const char *c = argument; *c; c++) {
        const char after_backslashes = c[strspn(c, "\\")];
        const bool leads_to_quote = after_backslashes == '"' || after_backslashes == '\0';
        if (*c == '"' || (*c == '\\' && leads_to_quote)) {
            text_add(line, "\\");
        }
        text_add_bytes(line, c, 1);
    }
}

struct Pipe {
    HANDLE process;
    HANDLE our_end, child_end;
};

/* This and the next two return 0 or a Windows error code. `pipe` is null for a program that goes
 * its own way. */
static DWORD start(Arena *arena, const char *program, Text *line, Pipe *pipe)
{
    STARTUPINFOW startup = {.cb = sizeof startup};
    if (pipe) {
        startup.dwFlags = STARTF_USESTDHANDLES;
        startup.hStdInput = pipe->child_end;
        startup.hStdOutput = GetStdHandle(STD_ERROR_HANDLE);
        startup.hStdError = startup.hStdOutput;
    }
    PROCESS_INFORMATION process;
    if (!CreateProcessW(windows_widen(arena, program),
                        windows_widen(arena, arena_take_text(arena, line)), NULL, NULL,
                        pipe != NULL, 0, NULL, NULL, &startup, &process)) {
        return GetLastError();
    }
    CloseHandle(process.hThread);
    if (pipe) {
        pipe->process = process.hProcess;
    } else {
        CloseHandle(process.hProcess);
    }
    return 0;
}

static DWORD start_program(Arena *arena, const char *program, const char *const *arguments,
                           Pipe *pipe)
{
    Text line = {0};
    for (const char *const *argument = arguments; *argument; argument++) {
        text_add(&line, line.size ? " \"" : "\"");
        add_escaped(&line, *argument);
        text_add(&line, "\"");
    }
    return start(arena, program, &line, pipe);
}

static const char *in_system_folder(Arena *arena, const char *name)
{
    wchar_t folder[MAX_PATH] = L"";
    GetSystemDirectoryW(folder, MAX_PATH);
    return arena_format(arena, "%s\\%s", windows_narrow(arena, folder), name);
}

static const char *variable_name(Arena *arena, int index)
{
    return arena_format(arena, "DIORAMA_ARGUMENT_%d", index);
}

/* cmd.exe would read a & or a % in a file's name as its own. So each argument reaches it in a
 * variable, between quotes: it puts in the value once, and takes what is quoted as text. */
static DWORD start_batch_file(Arena *arena, const char *script, const char *const *arguments,
                              Pipe *pipe)
{
    Text line = {0};
    text_add(&line, "cmd.exe /d /v:off /s /c \"");
    int count = 0;
    for (; arguments[count]; count++) {
        Text value = {0};
        add_escaped(&value, count == 0 ? script : arguments[count]);
        const char *name = variable_name(arena, count);
        /* An empty variable does not exist, and its name would be left in the line. */
        const char *word = value.size ? arena_format(arena, "%%%s%%", name) : "";
        text_format(&line, "%s\"%s\"", count == 0 ? "" : " ", word);
        SetEnvironmentVariableW(windows_widen(arena, name),
                                windows_widen(arena, arena_take_text(arena, &value)));
    }
    text_add(&line, "\"");

    const DWORD failure = start(arena, in_system_folder(arena, "cmd.exe"), &line, pipe);
    for (int i = 0; i < count; i++) {
        SetEnvironmentVariableW(windows_widen(arena, variable_name(arena, i)), NULL);
    }
    return failure;
}

static bool is_batch_file(const char *path)
{
    return string_ends_with(path, ".cmd") || string_ends_with(path, ".bat");
}

/* Where the name leads, or null. A bare name is sought along PATH, and never in the working folder,
 * which may hold someone else's files. */
static const char *find_program(Arena *arena, const char *name)
{
    static const wchar_t *const extensions[] = {L".exe", L".cmd", L".bat"};
    const char *path = system_environment(arena, "PATH");
    const bool is_bare = !strpbrk(name, "/\\");
    if (is_bare && !path) {
        return NULL;
    }
    const wchar_t *folders = windows_widen(arena, is_bare ? path : ".");
    wchar_t *found = ARENA_NEW(arena, wchar_t, LONGEST_PATH);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (SearchPathW(folders, windows_widen(arena, name), extensions[i], LONGEST_PATH, found,
                        NULL)) {
            return windows_narrow(arena, found);
        }
    }
    return NULL;
}

/* No quoting keeps these from cmd.exe, and no file's name has them. */
static bool can_pass_to_batch_file(const char *const *arguments)
{
    for (const char *const *argument = arguments; *argument; argument++) {
        if (strpbrk(*argument, "\"\r\n")) {
            return false;
        }
    }
    return true;
}

static bool spawn(Arena *arena, const char *const *arguments, Pipe *pipe, Error *error)
{
    const char *found = find_program(arena, arguments[0]);
    DWORD failure = ERROR_FILE_NOT_FOUND;
    if (found && is_batch_file(found)) {
        if (!can_pass_to_batch_file(arguments)) {
            return FAIL(error, FAULT_INPUT,
                        "%s is a batch file, which cannot be given a quote or a line break", found);
        }
        failure = start_batch_file(arena, found, arguments, pipe);
    } else if (found) {
        failure = start_program(arena, found, arguments, pipe);
    }
    if (failure) {
        return FAIL(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0],
                    windows_describe(arena, failure));
    }
    return true;
}

bool system_spawn(const char *const *arguments, Error *error)
{
    Arena arena = {0};
    const bool ok = spawn(&arena, arguments, NULL, error);
    arena_release(&arena);
    return ok;
}

bool system_open_in_text_editor(const char *path, Error *error)
{
    return system_spawn((const char *const[]){"notepad.exe", path, NULL}, error);
}

Pipe *system_open_pipe(const char *const *arguments, Error *error)
{
    enum { PIPE_BYTES = 1 << 20 };
    Arena arena = {0};
    Pipe *pipe = NEW(Pipe, 1);
    bool ok = CreatePipe(&pipe->child_end, &pipe->our_end, NULL, PIPE_BYTES);
    if (ok) {
        SetHandleInformation(pipe->child_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
        ok = spawn(&arena, arguments, pipe, error);
        CloseHandle(pipe->child_end);
        if (!ok) {
            CloseHandle(pipe->our_end);
        }
    } else {
        error_fill(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0],
                   windows_describe(&arena, GetLastError()));
    }
    arena_release(&arena);
    if (!ok) {
        free(pipe);
        return NULL;
    }
    return pipe;
}

/* A write to a pipe returns only once it is whole, and no picture is too large for one. */
bool system_write_pipe(Pipe *pipe, const void *bytes, size_t size)
{
    DWORD written = 0;
    return WriteFile(pipe->our_end, bytes, (DWORD)size, &written, NULL) && written == size;
}

bool system_close_pipe(Pipe *pipe)
{
    CloseHandle(pipe->our_end);
    WaitForSingleObject(pipe->process, INFINITE);
    DWORD status = 1;
    GetExitCodeProcess(pipe->process, &status);
    CloseHandle(pipe->process);
    free(pipe);
    return status == 0;
}
