#include "base/helper.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

#define WATCH_SECONDS 0.01 /* How often the watchdog looks. */
/* The limit is on processor time, which a busy machine does not use up. A helper that only waits is
 * ended after this many times as long. */
#define PATIENCE 12
/* These two keep the limits within what their types can hold. */
#define LARGEST_SCALE 1e6
#define LARGEST_ALLOWANCE_BYTES 1e15

enum { BUFFER_BYTES = 1 << 16 };

/* Why the watchdog ended a helper. */
typedef enum Breach { BREACH_NONE, BREACH_TIME, BREACH_MEMORY, BREACH_CANCELLED } Breach;

/* A helper first says which release it is from, since it may be upgraded under an open window. */
typedef struct Greeting {
    char version[32];
} Greeting;

struct Helper {
    Process *process; /* Null if it did not start. */
    Thread *watchdog; /* Ends the process once it passes its limits. */
    Mutex *limits_lock;
    ProcessUsage limits;
    double limit_scale;
    Breach breach;     /* The watchdog's, until it has been joined. */
    Error start_error; /* Why it did not start. */
    Wire request, reply;
    size_t buffer_start, buffer_end; /* The part of the reply that has arrived and is unread. */
    char buffer[BUFFER_BYTES];
};

static int32_t cancelled; /* Atomic. */

void helpers_cancel(void)
{
    system_atomic_add(&cancelled, 1);
}

static Breach find_breach(Helper *helper, double waited)
{
    const ProcessUsage usage = process_usage(helper->process);
    mutex_lock(helper->limits_lock);
    const ProcessUsage limits = helper->limits;
    mutex_unlock(helper->limits_lock);
    if (system_atomic_read(&cancelled) > 0) {
        return BREACH_CANCELLED;
    }
    if (usage.bytes > limits.bytes) {
        return BREACH_MEMORY;
    }
    const bool is_late = usage.seconds > limits.seconds || waited > limits.seconds * PATIENCE;
    return is_late ? BREACH_TIME : BREACH_NONE;
}

/* It counts its own waits, and not the clock, which runs on while the job is suspended. */
static void watch_over(void *context)
{
    Helper *helper = context;
    double waited = 0;
    while (!helper->breach && !process_ends_within(helper->process, WATCH_SECONDS)) {
        waited += WATCH_SECONDS;
        helper->breach = find_breach(helper, waited);
    }
    if (helper->breach) {
        process_kill(helper->process);
    }
}

static bool send_bytes(void *context, const void *bytes, size_t size)
{
    const Helper *helper = context;
    return process_write(helper->process, bytes, size);
}

/* Waits for at least one byte, and returns how many it got; 0 once the helper has ended. A large
 * block goes straight to its place, and small ones through the buffer. */
static size_t receive_some(Helper *helper, char *out, size_t wanted)
{
    if (helper->buffer_start == helper->buffer_end) {
        if (wanted >= BUFFER_BYTES) {
            return process_read(helper->process, out, wanted);
        }
        helper->buffer_start = 0;
        helper->buffer_end = process_read(helper->process, helper->buffer, BUFFER_BYTES);
    }
    const size_t size = MIN(wanted, helper->buffer_end - helper->buffer_start);
    memcpy(out, helper->buffer + helper->buffer_start, size);
    helper->buffer_start += size;
    return size;
}

static bool receive_bytes(void *context, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        const size_t received = receive_some(context, (char *)bytes + done, size - done);
        if (received == 0) {
            return false;
        }
        done += received;
    }
    return true;
}

static const char *find_program(Arena *arena, const char *program)
{
    const char *ours = system_program_path(arena);
    const char *name = arena_format(arena, "%s%s", program, process_program_suffix);
    const char *beside = path_beside(arena, ours, name);
    if (system_file_info(beside).kind == FILE_REGULAR) {
        return beside;
    }
    return path_beside(arena, ours, path_join(arena, "../libexec/diorama", name));
}

static double read_limit_scale(Arena *arena)
{
    const char *text = system_environment(arena, "DIORAMA_LIMIT_SCALE");
    const double scale = text ? strtod(text, NULL) : 1;
    return scale > 0 ? MIN(scale, LARGEST_SCALE) : 1;
}

static bool launch(Helper *helper, const char *path)
{
    helper->process = process_start(path, &helper->start_error);
    if (!helper->process) {
        return false;
    }
    helper->watchdog = thread_try_start(watch_over, helper);
    if (!helper->watchdog) {
        return FAIL(&helper->start_error, FAULT_MACHINE, "cannot start a thread");
    }
    const Greeting ours = {.version = DIORAMA_VERSION};
    Greeting theirs;
    if (!receive_bytes(helper, &theirs, sizeof theirs)) {
        return FAIL(&helper->start_error, FAULT_MACHINE, "%s does not start; run it to see why",
                    path);
    }
    if (memcmp(&ours, &theirs, sizeof ours) != 0) {
        return FAIL(&helper->start_error, FAULT_MACHINE,
                    "%s is from another release; start Diorama again", path);
    }
    return true;
}

Helper *helper_start(const char *program, ProcessUsage limits)
{
    Arena arena = {0};
    Helper *helper = NEW(Helper, 1);
    helper->limits_lock = mutex_create();
    helper->limit_scale = read_limit_scale(&arena);
    helper->request = (Wire){.send = send_bytes, .context = helper};
    helper->reply = (Wire){.receive = receive_bytes, .context = helper};
    helper_allow(helper, limits);
    if (!launch(helper, find_program(&arena, program))) {
        helper->request.failed = true;
        helper->reply.failed = true;
    }
    arena_release(&arena);
    return helper;
}

void helper_allow(Helper *helper, ProcessUsage more)
{
    mutex_lock(helper->limits_lock);
    helper->limits.seconds += more.seconds * helper->limit_scale;
    const double more_bytes = (double)more.bytes * helper->limit_scale;
    helper->limits.bytes += (uint64_t)MIN(more_bytes, LARGEST_ALLOWANCE_BYTES);
    helper->reply.largest_block = helper->limits.bytes;
    mutex_unlock(helper->limits_lock);
}

Wire *helper_request(Helper *helper)
{
    return &helper->request;
}

Wire *helper_reply(Helper *helper)
{
    return &helper->reply;
}

static void explain_failure(const Helper *helper, const char *role, Error *error)
{
    if (helper->breach == BREACH_TIME) {
        error_fill(error, FAULT_INPUT, "%s did not finish within its limit of %.3g seconds", role,
                   helper->limits.seconds);
    } else if (helper->breach == BREACH_MEMORY) {
        error_fill(error, FAULT_INPUT, "%s needed more than its limit of %u MiB", role,
                   (unsigned)(helper->limits.bytes / BYTES_PER_MIB));
    } else if (helper->breach == BREACH_CANCELLED) {
        error_fill(error, FAULT_MACHINE, "%s was cancelled", role);
    } else if (helper->start_error.fault) {
        *error = helper->start_error;
    } else {
        error_fill(error, FAULT_INPUT, "%s crashed", role);
    }
}

bool helper_finish(Helper *helper, const char *role, Error *error)
{
    if (helper->process) {
        process_kill(helper->process);
        thread_join(helper->watchdog);
        process_destroy(helper->process);
    }
    const bool ok = !helper->reply.failed;
    if (!ok) {
        explain_failure(helper, role, error);
    }
    mutex_destroy(helper->limits_lock);
    free(helper);
    return ok;
}

static bool read_stream(void *stream, void *bytes, size_t size)
{
    return fread(bytes, 1, size, stream) == size;
}

static bool write_stream(void *stream, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size;
}

void helper_flush(Wire *reply)
{
    wire_require(reply, fflush(reply->context) == 0);
}

int helper_serve(void (*serve)(Wire *request, Wire *reply))
{
    FILE *from_parent = NULL;
    FILE *to_parent = NULL;
    if (!process_become_child(&from_parent, &to_parent)) {
        fputs("This program is a part of Diorama, which starts it when it is needed.\n", stderr);
        return FAULT_USAGE;
    }
    static char buffer[BUFFER_BYTES];
    setvbuf(to_parent, buffer, _IOFBF, sizeof buffer);
    Wire request = {.receive = read_stream, .context = from_parent, .largest_block = UINT32_MAX};
    Wire reply = {.send = write_stream, .context = to_parent};
    Greeting greeting = {.version = DIORAMA_VERSION};
    WIRE_VALUE(&reply, greeting);
    helper_flush(&reply);
    serve(&request, &reply);
    helper_flush(&reply);
    return reply.failed ? FAULT_MACHINE : FAULT_NONE;
}
