#define _POSIX_C_SOURCE 200809L
#include "base/thread.h"

#include "base/memory.h"

#include <pthread.h>
#include <stdlib.h>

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
    static Mutex mutex = {.handle = PTHREAD_MUTEX_INITIALIZER};
    return &mutex;
}

int32_t system_atomic_add(int32_t *value, int32_t amount)
{
    return __atomic_add_fetch(value, amount, __ATOMIC_SEQ_CST);
}
