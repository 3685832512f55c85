/* What the operating system provides, with UTF-8 throughout. Each platform implements it in
 * disk_*.c, for files and folders, and system_*.c, for the rest. launch_*.c starts programs.
 */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/error.h"
#include "base/thread.h"

#include <stdio.h>

typedef enum FileKind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } FileKind;

typedef struct FileInfo {
    FileKind kind;
    uint64_t size;
    uint64_t identity; /* The same for every path to one file; 0 when it is missing. */
    uint64_t stamp; /* Changes when it is written or replaced; 0 when it is missing. Two files may
                       share one. */
} FileInfo;

FileInfo system_file_info(const char *path); /* Follows links. */
/* The same stamp, for asking often. On Windows, an open file would make an editor's save fail. */
uint64_t system_file_stamp(const char *path);

/* On Windows another program, such as a virus scanner, may keep a file to itself for a while. */
bool system_file_is_held(const char *path);
/* For reading bytes; sets errno. It waits a little for a file that is held, and then sets EBUSY. */
FILE *system_open(const char *path);

typedef enum WriteMode {
    WRITE_OUTPUT, /* Replaces the file whole or not at all, keeping its mode and symbolic links. */
    /* The same for a file that cannot be made again: it waits for the disk, and keeps hard links
     * too. A file that has those is written in place, with a whole copy beside it meanwhile. */
    WRITE_DURABLE,
    WRITE_NEW /* Fails if the file exists. */
} WriteMode;

bool system_write_file(const char *path, const void *bytes, size_t size, WriteMode mode,
                       Error *error);

/* Between these two, which may nest, Ctrl+C waits. */
void system_hold_interrupts(void);
void system_allow_interrupts(void);

/* Keeps other Dioramas from writing a file. Readers and other programs do not notice. */
typedef struct FileLock FileLock;
typedef enum LockResult { LOCK_TAKEN, LOCK_BUSY, LOCK_FAILED } LockResult;
/* It does not wait. It fails, and fills `error`, if the file may not be written. */
LockResult system_lock_file(const char *path, FileLock **out, Error *error);
void system_unlock_file(FileLock *lock); /* Accepts null. */

void system_remove_file(const char *path); /* If it is there. */
void system_make_folder(const char *path); /* A failure shows when the folder is used. */
/* Visits every name, "." and ".." among them, in no order. False if the folder cannot be read. */
bool system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                        void *context);

const char *system_environment(Arena *arena, const char *name); /* Null when unset or empty. */
const char *system_program_path(Arena *arena);
const char *system_working_folder(Arena *arena);
const char *system_cache_folder(Arena *arena);    /* The user's; null when there is none. */
const char *system_settings_folder(Arena *arena); /* Likewise. */

/* Prepares the process, and returns its arguments as UTF-8. */
char **system_start(Arena *arena, int *count, char **arguments);
bool system_is_terminal(FILE *stream);
bool system_write_stream(FILE *stream, const char *bytes, size_t size);

/* Starts a program from a null-terminated argument list, and does not wait. No argument is ever
 * taken for a command. */
bool system_spawn(const char *const *arguments, Error *error);
bool system_open_in_text_editor(const char *path, Error *error);

/* A program that reads what we write to it, started as system_spawn does. It shares our standard
 * error. */
typedef struct Pipe Pipe;
Pipe *system_open_pipe(const char *const *arguments, Error *error);
bool system_write_pipe(Pipe *pipe, const void *bytes, size_t size); /* False once it has ended. */
bool system_close_pipe(Pipe *pipe); /* Waits for its end, and returns whether it succeeded. */

double system_seconds(void); /* Monotonic. */
void system_sleep(double seconds);
uint64_t system_peak_memory(void); /* Bytes. */
uint32_t system_processor_count(void);

/* A hint to map a large block in large pages. Returns the block. */
void *system_expect_filled(void *block, size_t size);

#endif
