/* The public library where the machine lets it down, and the values that it works out. */
#define _POSIX_C_SOURCE 200809L
#include "base/parallel.h"
#include "base/system.h"
#include "diorama.h"
#include "support/near.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>
#include <errno.h>
#include <pthread.h>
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

static void a_scene_is_whole_when_some_threads_do_not_start(void **unused)
{
    (void)unused;
    threads_left = 2;
    DioramaScene *scene = load("{\"entities\": [{\"grid\": {\"count\": [100, 100, 100]}}]}");
    assert_int_equal(threads_left, 0);
    threads_left = INT32_MAX;
    assert_int_equal(diorama_entity_count(scene), 1000000);
    for (size_t i = 0; i < 1000000; i += 9999) {
        float transform[16];
        diorama_entity_transform(scene, i, 0, transform);
        assert_near(transform[12], ((float)(i % 100) * 2 - 99), 0);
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

static void opacity_includes_the_fourth_component_of_diffuse(void **unused)
{
    (void)unused;
    DioramaScene *scene =
        load("{\"materials\": {\"m\": {\"diffuse\": [1, 1, 1, 0.5], \"opacity\": 0.5}}}");
    float value[3] = {0};
    assert_true(diorama_material_value(scene, 0, "opacity", value));
    assert_near(value[0], 0.25, 0);
    diorama_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_is_whole_when_some_threads_do_not_start),
        cmocka_unit_test(running_out_of_memory_waits_for_the_other_threads),
        cmocka_unit_test(opacity_includes_the_fourth_component_of_diffuse)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
