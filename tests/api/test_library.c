/* The public library on several threads, and where threads or memory run out. */
#define _POSIX_C_SOURCE 200809L
#include "base/parallel.h"
#include "base/system.h"
#include "diorama.h"
#include "support/near.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { PROCESSORS = 8 };

/* The linker sends the library's calls of these two here. */
static int threads_left = INT32_MAX;

int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument);
long __real_sysconf(int name);

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                          void *argument)
{
    if (!threads_left) {
        return EAGAIN;
    }
    threads_left--;
    return __real_pthread_create(thread, attributes, run, argument);
}

long __wrap_sysconf(int name)
{
    return name == _SC_NPROCESSORS_ONLN ? PROCESSORS : __real_sysconf(name);
}

static DioramaScene *load(const char *text)
{
    return diorama_load_memory(text, strlen(text), "s.json");
}

/* Scene number `index` has that many entities and one more. */
static void count_entities(void *counts, size_t index)
{
    char text[100];
    snprintf(text, sizeof text, "{\"entities\": [{\"ring\": {\"count\": %zu}}]}", index + 1);
    DioramaScene *scene = load(text);
    ((size_t *)counts)[index] = diorama_entity_count(scene);
    diorama_free(scene);
}

static void separate_scenes_load_on_separate_threads(void **unused)
{
    (void)unused;
    size_t counts[500] = {0};
    parallel_for(COUNT_OF(counts), count_entities, counts);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        assert_int_equal(counts[i], i + 1);
    }
}

static void a_scene_is_whole_when_some_threads_do_not_start(void **unused)
{
    (void)unused;
    enum { SIDE = 100, COUNT = SIDE * SIDE * SIDE, DEFAULT_SPACING = 2, POSITION_X = 12 };
    threads_left = 2;
    DioramaScene *scene = load("{\"entities\": [{\"grid\": {\"count\": [100, 100, 100]}}]}");
    assert_int_equal(threads_left, 0);
    threads_left = INT32_MAX;
    assert_int_equal(diorama_entity_count(scene), COUNT);
    for (size_t i = 0; i < COUNT; i += SIDE * SIDE - 1) {
        float transform[16];
        assert_true(diorama_entity_transform(scene, i, 0, transform));
        const double steps_from_center = (double)(i % SIDE) - (SIDE - 1) / 2.0;
        assert_near(transform[POSITION_X], steps_from_center * DEFAULT_SPACING, 0);
    }
    diorama_free(scene);
}

typedef struct Jobs {
    pthread_t caller;
    int32_t started, finished;
} Jobs;

/* Every thread takes one job. The caller runs out of memory while the others are at work. */
static void run_job(void *context, size_t index)
{
    (void)index;
    Jobs *jobs = context;
    system_atomic_add(&jobs->started, 1);
    while (system_atomic_add(&jobs->started, 0) < PROCESSORS) {
        system_sleep(0.001);
    }
    if (pthread_equal(pthread_self(), jobs->caller)) {
        memory_exhausted();
    }
    system_sleep(0.05);
    system_atomic_add(&jobs->finished, 1);
}

static void run_jobs(void *jobs)
{
    parallel_for(PROCESSORS, run_job, jobs);
}

static void running_out_of_memory_waits_for_the_other_threads(void **unused)
{
    (void)unused;
    Jobs jobs = {.caller = pthread_self()};
    assert_false(memory_guard(run_jobs, &jobs));
    assert_int_equal(system_atomic_add(&jobs.finished, 0), PROCESSORS - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_scenes_load_on_separate_threads),
        cmocka_unit_test(a_scene_is_whole_when_some_threads_do_not_start),
        cmocka_unit_test(running_out_of_memory_waits_for_the_other_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
