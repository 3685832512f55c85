#include "base/parallel.h"

#include "base/system.h"

enum { MAX_THREADS = 16 };

typedef struct Work {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    int32_t taken;
    int32_t out_of_memory;
} Work;

static void take_jobs(void *context)
{
    Work *work = context;
    while (!system_atomic_add(&work->out_of_memory, 0)) {
        const size_t index = (size_t)system_atomic_add(&work->taken, 1) - 1;
        if (index >= work->count) {
            return;
        }
        work->job(work->context, index);
    }
}

/* No thread may leave early: the others still use the work, and all that it points at. */
static void take_jobs_guarded(void *context)
{
    Work *work = context;
    if (!memory_guard(take_jobs, work)) {
        system_atomic_add(&work->out_of_memory, 1);
    }
}

void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context)
{
    Work work = {.job = job, .context = context, .count = count};
    Thread *threads[MAX_THREADS] = {0};
    const size_t wanted = count < 2 ? 1 : MIN(count, MIN(system_processor_count(), MAX_THREADS));
    for (size_t i = 1; i < wanted; i++) {
        threads[i] = thread_try_start(take_jobs_guarded, &work);
    }
    take_jobs_guarded(&work);
    for (size_t i = 1; i < wanted; i++) {
        thread_join(threads[i]);
    }
    if (work.out_of_memory) {
        memory_exhausted();
    }
}
