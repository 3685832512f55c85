#include "base/thread.h"

#include "base/memory.h"

#include <stdlib.h>

#include <windows.h>

struct Thread {
    HANDLE handle;
    void (*run)(void *context);
    void *context;
};

static DWORD WINAPI run_thread(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

Thread *thread_try_start(void (*run)(void *context), void *context)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread) {
        return NULL;
    }
    *thread = (Thread){.run = run, .context = context};
    thread->handle = CreateThread(NULL, 0, run_thread, thread, 0, NULL);
    if (!thread->handle) {
        free(thread);
        return NULL;
    }
    return thread;
}

void thread_join(Thread *thread)
{
    if (thread) {
        WaitForSingleObject(thread->handle, INFINITE);
        CloseHandle(thread->handle);
    }
    free(thread);
}

struct Mutex {
    SRWLOCK handle; /* Zeroed is unlocked. */
};

Mutex *mutex_create(void)
{
    return NEW(Mutex, 1);
}

void mutex_destroy(Mutex *mutex)
{
    free(mutex);
}

void mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->handle);
}

Mutex *mutex_of_process(void)
{
    static Mutex mutex;
    return &mutex;
}

int32_t system_atomic_add(int32_t *value, int32_t amount)
{
    return InterlockedExchangeAdd((volatile LONG *)value, amount) + amount;
}
