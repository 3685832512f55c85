/* Writing to a child's socket, for the files of this folder that start one. */
#ifndef BASE_SOCKET_POSIX_H
#define BASE_SOCKET_POSIX_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/socket.h>

/* It waits. False once the other end is closed, which raises no signal. */
static inline bool socket_send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0) {
            done += (size_t)sent;
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

#endif
