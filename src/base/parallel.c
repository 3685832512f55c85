#include "base/parallel.h"

#include "base/system.h"

enum { MAX_THREADS = 16 };

typedef struct Work {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    int32_t taken;
} Work;

static void take_jobs(void *context)
{
    Work *work = context;
    for (size_t index; (index = (size_t)system_atomic_add(&work->taken, 1) - 1) < work->count;) {
        work->job(work->context, index);
    }
}

void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context)
{
    Work work = {.job = job, .context = context, .count = count};
    Thread *threads[MAX_THREADS] = {0};
    const size_t wanted = count < 2 ? 1 : MIN(count, MIN(system_processor_count(), MAX_THREADS));
    for (size_t i = 1; i < wanted; i++) {
        threads[i] = thread_start(take_jobs, &work);
    }
    take_jobs(&work);
    for (size_t i = 1; i < wanted; i++) {
        thread_join(threads[i]);
    }
}
