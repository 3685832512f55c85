#define _GNU_SOURCE
#include "base/system.h"

#include "base/map.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

FileInfo system_file_info(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return (FileInfo){0};
    }
    const uint64_t facts[] = {status.st_dev,
                              status.st_ino,
                              (uint64_t)status.st_size,
                              (uint64_t)status.st_mtim.tv_sec,
                              (uint64_t)status.st_mtim.tv_nsec,
                              (uint64_t)status.st_ctim.tv_sec,
                              (uint64_t)status.st_ctim.tv_nsec};
    return (FileInfo){
        .kind = S_ISREG(status.st_mode)   ? FILE_REGULAR
                : S_ISDIR(status.st_mode) ? FILE_FOLDER
                                          : FILE_SPECIAL,
        .size = (uint64_t)status.st_size,
        .identity = hash_bytes(0, facts, 2 * sizeof *facts),
        .stamp = HASH_VALUE(0, facts),
    };
}

FILE *system_open(const char *path)
{
    return fopen(path, "rbe");
}

/* These return 0 or an errno value. */
static int write_bytes(int file, const char *bytes, size_t size)
{
    while (size) {
        const ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

/* Closes `file`. */
static int fill_file(int file, const char *bytes, size_t size, bool durable)
{
    if (file < 0) {
        return errno;
    }
    int failure = write_bytes(file, bytes, size);
    if (!failure && durable && (ftruncate(file, (off_t)size) != 0 || fsync(file) != 0)) {
        failure = errno;
    }
    return close(file) != 0 && !failure ? errno : failure;
}

/* The room is taken first, so that a full disk is met before any byte has changed. */
static int overwrite_file(const char *target, off_t old_size, const char *bytes, size_t size,
                          bool *damaged)
{
    const int file = open(target, O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return errno;
    }
    const int no_room = size ? posix_fallocate(file, 0, (off_t)size) : 0;
    if (no_room == ENOSPC || no_room == EDQUOT || no_room == EFBIG) {
        *damaged = ftruncate(file, old_size) != 0;
        close(file);
        return no_room;
    }
    const int failure = fill_file(file, bytes, size, true);
    *damaged = failure != 0;
    return failure;
}

static int replace_file(const char *target, const void *bytes, size_t size, WriteMode mode)
{
    struct stat old;
    const bool exists = lstat(target, &old) == 0;
    if (exists && mode == WRITE_NEW) {
        return EEXIST;
    }
    if (exists && !S_ISREG(old.st_mode)) { /* A device or a pipe, which a rename would destroy. */
        return fill_file(open(target, O_WRONLY | O_CREAT | O_CLOEXEC, 0666), bytes, size, false);
    }
    if (exists && access(target, W_OK) != 0) {
        return errno;
    }
    Text temporary = {0};
    text_format(&temporary, "%s.%d.tmp", target, (int)gettid());
    const int file = open(temporary.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file >= 0 && exists) {
        /* Only root may give a file away, and some file systems have no modes: neither is fatal. */
        (void)!fchown(file, old.st_uid, old.st_gid);
        fchmod(file, old.st_mode & 07777);
    }
    int failure = fill_file(file, bytes, size, mode == WRITE_DURABLE);
    const bool in_place = exists && old.st_nlink > 1 && mode == WRITE_DURABLE;
    bool damaged = false; /* Then the temporary file is the only whole copy. */
    if (!failure && in_place) {
        failure = overwrite_file(target, old.st_size, bytes, size, &damaged);
    } else if (!failure && rename(temporary.data, target) != 0) {
        failure = errno;
    }
    if ((failure || in_place) && !damaged && file >= 0) {
        unlink(temporary.data);
    }
    text_release(&temporary);
    return failure;
}

/* Ctrl+C waits for a write in progress, on whichever thread it lands, so no temporary file stays.
 */
static int32_t writes_in_progress, pending_signal;

static void end_process(int number)
{
    __atomic_store_n(&pending_signal, number, __ATOMIC_SEQ_CST);
    if (system_atomic_add(&writes_in_progress, 0) == 0) {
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
    const int interrupted = system_atomic_add(&pending_signal, 0);
    if (interrupted) {
        end_process(interrupted);
    }
}

bool system_write_file(const char *path, const void *bytes, size_t size, WriteMode mode,
                       Error *error)
{
    char *target = realpath(path, NULL);
    system_hold_interrupts();
    const int failure = replace_file(target ? target : path, bytes, size, mode);
    system_allow_interrupts();
    free(target);
    const bool wrong_path =
        failure == EEXIST || failure == ENOENT || failure == EISDIR || failure == ENOTDIR;
    return !failure ||
           FAIL(error, wrong_path ? FAULT_INPUT : FAULT_MACHINE, "cannot write %s: %s", path,
                failure == ENOENT ? "its folder does not exist" : strerror(failure));
}

struct FileLock {
    int file;
};

/* Not flock: a script may well hold that one around the whole command. */
LockResult system_lock_file(const char *path, FileLock **out, Error *error)
{
    const int file = open(path, O_WRONLY | O_CLOEXEC);
    if (file < 0) {
        error_fill(error, FAULT_MACHINE, "cannot write %s: %s", path, strerror(errno));
        return LOCK_FAILED;
    }
    /* A file system that has no locks fails in some other way, and is written without one. */
    struct flock whole = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    const bool is_held =
        fcntl(file, F_OFD_SETLK, &whole) != 0 && (errno == EAGAIN || errno == EACCES);
    /* Whoever held it last may have put another file at the path. */
    struct stat locked;
    struct stat named;
    if (is_held || fstat(file, &locked) != 0 || stat(path, &named) != 0 ||
        locked.st_ino != named.st_ino) {
        close(file);
        return LOCK_BUSY;
    }
    *out = NEW(FileLock, 1);
    (*out)->file = file;
    return LOCK_TAKEN;
}

void system_unlock_file(FileLock *lock)
{
    if (lock) {
        close(lock->file);
    }
    free(lock);
}

void system_make_folder(const char *path)
{
    mkdir(path, 0777);
}

bool system_list_folder(const char *path, void (*visit)(void *context, const char *name),
                        void *context)
{
    DIR *folder = opendir(path);
    if (!folder) {
        return false;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        visit(context, entry->d_name);
    }
    closedir(folder);
    return true;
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

const char *system_cache_folder(Arena *arena)
{
    const char *folder = system_environment(arena, "XDG_CACHE_HOME");
    const char *home = system_environment(arena, "HOME");
    return folder || !home ? folder : arena_format(arena, "%s/.cache", home);
}

const char *system_font_path(Arena *arena)
{
    static const char *const folders[] = {"truetype/dejavu", "dejavu-sans-fonts", "TTF"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path =
            arena_format(arena, "/usr/share/fonts/%s/DejaVuSansMono.ttf", folders[i]);
        if (access(path, R_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

char **system_start(Arena *arena, int *count, char **arguments)
{
    (void)arena, (void)count;
    signal(SIGXFSZ, SIG_IGN); /* A file size limit is then an ordinary write error. */
    signal(SIGCHLD, SIG_DFL); /* We wait for our children. */
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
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

static void *reap_child(void *argument)
{
    pid_t *child = argument;
    waitpid(*child, NULL, 0);
    free(child);
    return NULL;
}

bool system_spawn(const char *const *arguments, Error *error)
{
    pid_t *child = NEW(pid_t, 1);
    const int failure = posix_spawnp(child, arguments[0], NULL, NULL, (char **)arguments, environ);
    pthread_t reaper;
    if (!failure && pthread_create(&reaper, NULL, reap_child, child) == 0) {
        pthread_detach(reaper);
    } else {
        free(child);
    }
    return !failure ||
           FAIL(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0], strerror(failure));
}

bool system_open_in_text_editor(const char *path, Error *error)
{
    return system_spawn((const char *const[]){"xdg-open", path, NULL}, error);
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
    return (uint64_t)usage.ru_maxrss * 1024;
}

void *system_expect_filled(void *block, size_t size)
{
    const size_t page = 2 << 20, skipped = -(uintptr_t)block % page;
    if (block && size >= skipped + page) {
        madvise((char *)block + skipped, (size - skipped) / page * page, MADV_HUGEPAGE);
    }
    return block;
}

uint32_t system_processor_count(void)
{
    return (uint32_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

static void *run_thread(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_try_start(void (*run)(void *context), void *context)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (Thread){.run = run, .context = context};
    if (pthread_create(&thread->handle, NULL, run_thread, thread) != 0) {
        free(thread);
        return NULL;
    }
    return thread;
}

void thread_join(Thread *thread)
{
    if (thread) {
        pthread_join(thread->handle, NULL);
    }
    free(thread);
}

struct Mutex {
    pthread_mutex_t handle;
};

Mutex *mutex_create(void)
{
    Mutex *mutex = NEW(Mutex, 1);
    pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_destroy(Mutex *mutex)
{
    if (mutex) {
        pthread_mutex_destroy(&mutex->handle);
    }
    free(mutex);
}

void mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(&mutex->handle);
}

Mutex *mutex_of_process(void)
{
    static Mutex mutex = {PTHREAD_MUTEX_INITIALIZER};
    return &mutex;
}

int32_t system_atomic_add(int32_t *value, int32_t amount)
{
    return __atomic_add_fetch(value, amount, __ATOMIC_SEQ_CST);
}
