/* Starts the user's own programs, for base/system.h. */
#define _GNU_SOURCE
#include "base/system.h"

#include "base/socket_posix.h"

#include <errno.h>
#include <pthread.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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
    const int failure =
        posix_spawnp(child, arguments[0], NULL, NULL, without_const(arguments), environ);
    if (failure) {
        free(child);
        return FAIL(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0], strerror(failure));
    }
    pthread_t reaper;
    if (pthread_create(&reaper, NULL, reap_child, child) == 0) {
        pthread_detach(reaper);
    } else {
        free(child);
    }
    return true;
}

bool system_open_in_text_editor(const char *path, Error *error)
{
    return system_spawn((const char *const[]){"xdg-open", path, NULL}, error);
}

/* Its standard input is a socket, which raises no SIGPIPE. */
struct Pipe {
    pid_t child;
    int socket;
};

/* Returns 0 or an errno value. */
static int spawn_reader(const char *const *arguments, Pipe *pipe)
{
    enum { OUR_END, CHILD_END };
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return errno;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[CHILD_END], STDIN_FILENO);
    const int failure =
        posix_spawnp(&pipe->child, arguments[0], &actions, NULL, without_const(arguments), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[CHILD_END]);
    if (failure) {
        close(ends[OUR_END]);
    }
    pipe->socket = ends[OUR_END];
    return failure;
}

Pipe *system_open_pipe(const char *const *arguments, Error *error)
{
    Pipe *pipe = NEW(Pipe, 1);
    const int failure = spawn_reader(arguments, pipe);
    if (failure) {
        free(pipe);
        error_fill(error, FAULT_MACHINE, "cannot start %s: %s", arguments[0], strerror(failure));
        return NULL;
    }
    return pipe;
}

bool system_write_pipe(Pipe *pipe, const void *bytes, size_t size)
{
    return socket_send_all(pipe->socket, bytes, size);
}

bool system_close_pipe(Pipe *pipe)
{
    close(pipe->socket);
    int status = -1;
    while (waitpid(pipe->child, &status, 0) < 0 && errno == EINTR) {
    }
    free(pipe);
    return status == 0;
}
