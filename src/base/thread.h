/* Threads, mutexes and atomic counters. One file a platform implements it. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <stdint.h>

typedef struct Thread Thread;
/* Null if the system has no thread to give. */
Thread *thread_try_start(void (*run)(void *context), void *context);
void thread_join(Thread *thread); /* Waits for it, and frees it. Accepts null. */

typedef struct Mutex Mutex; /* Not recursive. */
Mutex *mutex_create(void);
void mutex_destroy(Mutex *mutex); /* Accepts null. */
void mutex_lock(Mutex *mutex);
void mutex_unlock(Mutex *mutex);
Mutex *mutex_of_process(void); /* For libraries that keep global state. */

/* Returns the new value. It orders all other memory accesses around it. */
int32_t system_atomic_add(int32_t *value, int32_t amount);

static inline int32_t system_atomic_read(int32_t *value)
{
    return system_atomic_add(value, 0);
}

#endif
