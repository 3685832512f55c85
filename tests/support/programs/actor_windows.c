/* Plays the other programs of a Windows machine for the tests: an editor, a virus scanner and a
 * hand on the window's edge. It also calls parts of src/base that no command reaches by itself.
 *
 *   actor ACT ARGUMENTS...
 *
 * An act that lasts prints "ready", and goes on until its standard input is closed. */
#include "base/watch.h"
#include "base/windows_text.h"

#include <stdlib.h>

static void say(const char *line)
{
    printf("%s\n", line);
    fflush(stdout);
}

static void last_until_told(void)
{
    say("ready");
    while (getchar() != EOF) {
    }
}

static HANDLE write_alone(const wchar_t *path, const char *text)
{
    const DWORD no_sharing = 0;
    HANDLE file = CreateFileW(path, GENERIC_WRITE, no_sharing, NULL, CREATE_ALWAYS, 0, NULL);
    DWORD written = 0;
    if (!WriteFile(file, text, (DWORD)strlen(text), &written, NULL)) {
        exit(EXIT_FAILURE);
    }
    return file;
}

typedef struct Watcher {
    const char *path;
    int32_t polls, is_done; /* Atomic. */
} Watcher;

static void poll_without_rest(void *context)
{
    Watcher *watcher = context;
    Watch watch = {0};
    watch_add(&watch, watcher->path);
    while (!system_atomic_read(&watcher->is_done)) {
        watch_changed(&watch);
        system_atomic_add(&watcher->polls, 1);
    }
    watch_release(&watch);
}

/* FILE COUNT: saves as most editors do, by a rename, and prints how many of the saves failed. */
static void save_while_watched(Arena *arena, char **arguments)
{
    Watcher watcher = {.path = arguments[0]};
    Thread *thread = thread_try_start(poll_without_rest, &watcher);
    int failures = 0;
    for (long i = strtol(arguments[1], NULL, 10); i > 0; i--) {
        const int32_t polls = system_atomic_read(&watcher.polls);
        while (system_atomic_read(&watcher.polls) == polls) {
            Sleep(0);
        }
        CloseHandle(write_alone(L"new", "{}"));
        if (!MoveFileExW(L"new", windows_widen(arena, watcher.path), MOVEFILE_REPLACE_EXISTING)) {
            failures++;
        }
    }
    system_atomic_add(&watcher.is_done, 1);
    thread_join(thread);
    say(arena_format(arena, "%d", failures));
}

/* FILE TEXT: lets nobody else open the file. */
static void save_and_hold(Arena *arena, char **arguments)
{
    HANDLE file = write_alone(windows_widen(arena, arguments[0]), arguments[1]);
    last_until_told();
    CloseHandle(file);
}

/* FILE: others may read and write it, but not replace it. */
static void keep_open(Arena *arena, char **arguments)
{
    HANDLE file = CreateFileW(windows_widen(arena, arguments[0]), GENERIC_READ,
                              FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    last_until_told();
    CloseHandle(file);
}

/* WIDTH HEIGHT: puts the viewer in Windows' loop for sizing, and gives it that size there. It
 * also asks the viewer to close, which the viewer does only once the edge is let go. */
static void drag_edge(Arena *arena, char **arguments)
{
    (void)arena;
    HWND window = FindWindowW(L"SDL_app", NULL);
    PostMessageW(window, WM_SYSCOMMAND, SC_SIZE | WMSZ_BOTTOMRIGHT, 0);
    GUITHREADINFO thread = {.cbSize = sizeof thread};
    while (!(thread.flags & GUI_INMOVESIZE)) {
        Sleep(1);
        GetGUIThreadInfo(GetWindowThreadProcessId(window, NULL), &thread);
    }
    RECT outer = {.right = strtol(arguments[0], NULL, 10),
                  .bottom = strtol(arguments[1], NULL, 10)};
    AdjustWindowRect(&outer, (DWORD)GetWindowLongW(window, GWL_STYLE), FALSE);
    SetWindowPos(window, NULL, 0, 0, outer.right - outer.left, outer.bottom - outer.top,
                 SWP_NOMOVE | SWP_NOZORDER);
    SendMessageW(window, WM_CLOSE, 0, 0);
}

/* PATH: prints the form of it that Windows is given. */
static void print_path(Arena *arena, char **arguments)
{
    say(windows_narrow(arena, windows_path(arena, arguments[0])));
}

/* PROGRAM ARGUMENTS...: starts it as the viewer starts an editor, or prints why it cannot. */
static void spawn(Arena *arena, char **arguments)
{
    (void)arena;
    Error error;
    if (!system_spawn((const char *const *)arguments, &error)) {
        say(error.message);
    }
}

/* ARGUMENTS...: writes them to the file "arguments", one on each line. */
static void record(Arena *arena, char **arguments)
{
    Text lines = {0};
    for (char **argument = arguments; *argument; argument++) {
        text_format(&lines, "%s\n", *argument);
    }
    const char *text = arena_take_text(arena, &lines);
    Error ignored;
    system_write_file("arguments", text, strlen(text), WRITE_OUTPUT, &ignored);
}

/* FILE: writes all of its standard input there. */
static void copy_input(Arena *arena, char **arguments)
{
    HANDLE file = write_alone(windows_widen(arena, arguments[0]), "");
    char bytes[4096];
    DWORD size = 0;
    while (ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &size, NULL) && size > 0) {
        WriteFile(file, bytes, size, &size, NULL);
    }
    CloseHandle(file);
}

static const struct {
    const char *name;
    void (*perform)(Arena *arena, char **arguments);
} acts[] = {
    {"save-while-watched", save_while_watched},
    {"save-and-hold", save_and_hold},
    {"keep-open", keep_open},
    {"drag-edge", drag_edge},
    {"print-path", print_path},
    {"spawn", spawn},
    {"record", record},
    {"copy-input", copy_input},
};

int main(int count, char **arguments)
{
    Arena arena = {0};
    arguments = system_start(&arena, &count, arguments);
    for (size_t i = 0; i < COUNT_OF(acts) && count > 1; i++) {
        if (strcmp(arguments[1], acts[i].name) == 0) {
            acts[i].perform(&arena, arguments + 2);
            return EXIT_SUCCESS;
        }
    }
    return EXIT_FAILURE;
}
