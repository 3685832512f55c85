#define _GNU_SOURCE
#include "base/system.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

/* Ctrl+C waits for a write in progress, on whichever thread it lands, so that no temporary file
 * stays behind. Both are atomic. */
static int32_t writes_in_progress, pending_signal;

static void end_process(int number)
{
    __atomic_store_n(&pending_signal, number, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&writes_in_progress, __ATOMIC_SEQ_CST) == 0) {
        signal(number, SIG_DFL);
        kill(getpid(), number);
    }
}

void system_hold_interrupts(void)
{
    system_atomic_add(&writes_in_progress, 1);
}

void system_allow_interrupts(void)
{
    system_atomic_add(&writes_in_progress, -1);
    const int interrupted = system_atomic_read(&pending_signal);
    if (interrupted) {
        end_process(interrupted);
    }
}

const char *system_environment(Arena *arena, const char *name)
{
    const char *value = getenv(name);
    return value && *value ? arena_copy_string(arena, value) : NULL;
}

static const char *resolved_path(Arena *arena, const char *path)
{
    char *resolved = realpath(path, NULL);
    const char *copy = arena_copy_string(arena, resolved ? resolved : path);
    free(resolved);
    return copy;
}

const char *system_program_path(Arena *arena)
{
    return resolved_path(arena, "/proc/self/exe");
}

const char *system_working_folder(Arena *arena)
{
    return resolved_path(arena, ".");
}

/* The one that the variable names, or else its usual place in the user's home. */
static const char *user_folder(Arena *arena, const char *variable, const char *in_home)
{
    const char *folder = system_environment(arena, variable);
    if (folder) {
        return folder;
    }
    const char *home = system_environment(arena, "HOME");
    return home ? arena_format(arena, "%s/%s", home, in_home) : NULL;
}

const char *system_cache_folder(Arena *arena)
{
    return user_folder(arena, "XDG_CACHE_HOME", ".cache");
}

const char *system_settings_folder(Arena *arena)
{
    return user_folder(arena, "XDG_CONFIG_HOME", ".config");
}

char **system_start(Arena *arena, int *count, char **arguments)
{
    (void)arena;
    (void)count;
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an ordinary write error. */
    signal(SIGCHLD, SIG_DFL); /* We wait for our children. */
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        /* One that was ignored, as under nohup, stays so. */
        if (signal(endings[i], end_process) == SIG_IGN) {
            signal(endings[i], SIG_IGN);
        }
    }
    return arguments;
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

bool system_write_stream(FILE *stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size && fflush(stream) == 0;
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep(double seconds)
{
    usleep((useconds_t)(seconds * 1e6));
}

uint64_t system_peak_memory(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss * 1024; /* It counts in KiB. */
}

/* The advice covers the huge pages that lie wholly inside the block. */
void *system_expect_filled(void *block, size_t size)
{
    const size_t page = 2 * BYTES_PER_MIB;
    const size_t before_first = (page - (uintptr_t)block % page) % page;
    if (block && size >= before_first + page) {
        const size_t page_count = (size - before_first) / page;
        madvise((char *)block + before_first, page_count * page, MADV_HUGEPAGE);
    }
    return block;
}

uint32_t system_processor_count(void)
{
    const int64_t count = sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(count, 1);
}
