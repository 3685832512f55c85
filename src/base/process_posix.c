#define _GNU_SOURCE
#include "base/process.h"

#include "base/socket_posix.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

const char process_program_suffix[] = "";

/* The child's standard input is a socket, which goes both ways and raises no SIGPIPE. */
struct Process {
    pid_t id;
    int socket;
};

/* Returns 0 or an errno value. */
static int spawn(const char *path, int socket, pid_t *id)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    char *const arguments[] = {without_const(path), NULL};
    const int failure = posix_spawn(id, path, &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

/* Likewise. */
static int connect_and_spawn(const char *path, Process *process)
{
    enum { OUR_END, CHILD_END };
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    const int failure = spawn(path, ends[CHILD_END], &process->id);
    close(ends[CHILD_END]);
    if (failure) {
        close(ends[OUR_END]);
        return failure;
    }
    process->socket = ends[OUR_END];
    return 0;
}

Process *process_start(const char *path, Error *error)
{
    Process *process = NEW(Process, 1);
    const int failure = connect_and_spawn(path, process);
    if (failure) {
        free(process);
        error_fill(error, FAULT_MACHINE, "cannot start %s: %s", path, strerror(failure));
        return NULL;
    }
    return process;
}

bool process_write(Process *process, const void *bytes, size_t size)
{
    return socket_send_all(process->socket, bytes, size);
}

size_t process_read(Process *process, void *bytes, size_t size)
{
    ssize_t received = 0;
    do {
        received = recv(process->socket, bytes, size, 0);
    } while (received < 0 && errno == EINTR);
    return received > 0 ? (size_t)received : 0;
}

bool process_ends_within(Process *process, double seconds)
{
    /* It asks for no event, so only the closing of the other end wakes it. */
    struct pollfd hang_up = {.fd = process->socket};
    return poll(&hang_up, 1, (int)(seconds * 1000)) > 0;
}

/* The second number in statm counts the resident pages. */
static uint64_t resident_bytes(pid_t id)
{
    char text[128];
    snprintf(text, sizeof text, "/proc/%d/statm", (int)id);
    FILE *file = fopen(text, "re");
    if (!file) {
        return 0;
    }
    const char *second_number = fgets(text, sizeof text, file) ? strchr(text, ' ') : NULL;
    fclose(file);
    const uint64_t pages = second_number ? strtoull(second_number, NULL, 10) : 0;
    return pages * (uint64_t)sysconf(_SC_PAGESIZE);
}

ProcessUsage process_usage(const Process *process)
{
    ProcessUsage usage = {.bytes = resident_bytes(process->id)};
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process->id, &clock) == 0 && clock_gettime(clock, &used) == 0) {
        usage.seconds = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
    }
    return usage;
}

void process_kill(Process *process)
{
    kill(process->id, SIGKILL);
}

void process_destroy(Process *process)
{
    while (waitpid(process->id, NULL, 0) < 0 && errno == EINTR) {
    }
    close(process->socket);
    free(process);
}

/* A child is short-lived, and much of its time would go to page faults. So its heap starts in large
 * pages, and never shrinks. */
static void prepare_heap(void)
{
#ifdef M_MMAP_THRESHOLD
    enum { LARGEST_FROM_HEAP = 32 << 20, FIRST_BLOCK = 30 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_FROM_HEAP);
    mallopt(M_TRIM_THRESHOLD, -1);
    void *first = system_expect_filled(malloc(FIRST_BLOCK), FIRST_BLOCK);
    void *second = system_expect_filled(malloc(FIRST_BLOCK), FIRST_BLOCK);
    free(second);
    free(first);
#endif
}

bool process_become_child(FILE **from_parent, FILE **to_parent)
{
    /* If the parent has died already, the socket says so at the first read or write. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){.rlim_cur = 0, .rlim_max = 0});
    prepare_heap();
    *from_parent = stdin;
    *to_parent = isatty(STDIN_FILENO) ? NULL : fdopen(dup(STDIN_FILENO), "wb");
    return *to_parent != NULL;
}
