#include "base/parallel.h"

#include "base/system.h"

enum { MAX_THREADS = 16 };

typedef struct Work {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    int32_t taken;         /* How many indices have been handed out. Atomic. */
    int32_t out_of_memory; /* How many threads have run out. Atomic. */
} Work;

static void take_jobs(void *context)
{
    Work *work = context;
    while (system_atomic_read(&work->out_of_memory) == 0) {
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

/* With the caller's own. */
static size_t thread_count_for(size_t job_count)
{
    if (job_count < 2) {
        return 1; /* Asking for the count of processors can take longer than the job. */
    }
    const size_t processors = system_processor_count();
    return MIN(job_count, MIN(processors, MAX_THREADS));
}

void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context)
{
    Work work = {.job = job, .context = context, .count = count};
    Thread *threads[MAX_THREADS] = {0};
    const size_t others = thread_count_for(count) - 1;
    for (size_t i = 0; i < others; i++) {
        threads[i] = thread_try_start(take_jobs_guarded, &work);
    }
    take_jobs_guarded(&work);
    for (size_t i = 0; i < others; i++) {
        thread_join(threads[i]);
    }
    if (work.out_of_memory) {
        memory_exhausted();
    }
}
