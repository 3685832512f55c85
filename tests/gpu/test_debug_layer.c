/* What the debug layer says reaches the user. Only Windows has one, so a stand-in speaks here. */
#include "gpu/device.h"

#include "support/words.h"

static const D3D12_MESSAGE messages[] = {
    {.Severity = D3D12_MESSAGE_SEVERITY_ERROR, .ID = 527, .pDescription = "wrong state"},
    {.Severity = D3D12_MESSAGE_SEVERITY_INFO, .ID = 575, .pDescription = "made a buffer"},
    {.Severity = D3D12_MESSAGE_SEVERITY_WARNING, .ID = 820, .pDescription = "slow clear"},
};
static UINT64 stored_count;
static Text heard;

static void hear(const char *message)
{
    text_format(&heard, "%s\n", message);
}

static UINT64 STDMETHODCALLTYPE count_messages(ID3D12InfoQueue *queue)
{
    (void)queue;
    return stored_count;
}

static HRESULT STDMETHODCALLTYPE get_message(ID3D12InfoQueue *queue, UINT64 index,
                                             D3D12_MESSAGE *out, SIZE_T *size)
{
    (void)queue;
    if (out) {
        *out = messages[index];
    }
    *size = sizeof *out;
    return S_OK;
}

static void STDMETHODCALLTYPE clear_messages(ID3D12InfoQueue *queue)
{
    (void)queue;
    stored_count = 0;
}

static void errors_and_warnings_are_heard_once_at_the_next_submission(void **unused)
{
    (void)unused;
    static const ID3D12InfoQueueVtbl methods = {.GetNumStoredMessages = count_messages,
                                                .GetMessage = get_message,
                                                .ClearStoredMessages = clear_messages};
    ID3D12InfoQueue queue = {.lpVtbl = &methods};
    Error error;
    Gpu *gpu = gpu_create(&(GpuDesc){.warn = hear}, &error);
    assert_non_null(gpu);
    gpu->debug_messages = &queue;
    stored_count = COUNT_OF(messages);

    assert_true(gpu_submit(gpu, &error));
    assert_true(gpu_submit(gpu, &error));
    assert_string_equal(text_string(&heard), "debug layer error 527: wrong state\n"
                                             "debug layer warning 820: slow clear\n");
    gpu->debug_messages = NULL;
    gpu_destroy(gpu);
    text_release(&heard);
}

static void asking_for_a_layer_that_is_not_there_gets_a_warning(void **unused)
{
    (void)unused;
    Error error;
    Gpu *gpu = gpu_create(&(GpuDesc){.debug_layer = true, .warn = hear}, &error);
    assert_non_null(gpu);
    assert_says(text_string(&heard), "there is no debug layer");
    gpu_destroy(gpu);
    text_release(&heard);
}

int main(void)
{
    direct3d_prepare();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_and_warnings_are_heard_once_at_the_next_submission),
        cmocka_unit_test(asking_for_a_layer_that_is_not_there_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
