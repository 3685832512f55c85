/* A resource that is too large for the adapter is refused in words that say so. */
#include "gpu/device.h"

#include "support/words.h"

#define GIB (1024 * BYTES_PER_MIB)

static void a_quarter_of_the_memory_is_promised_from_128_to_2048_mib(void **unused)
{
    (void)unused;
    assert_int_equal(gpu_promised_size(0), 128 * BYTES_PER_MIB);
    assert_int_equal(gpu_promised_size(2 * GIB), 512 * BYTES_PER_MIB);
    assert_int_equal(gpu_promised_size(24 * GIB), 2048 * BYTES_PER_MIB);
}

typedef enum Driver { DRIVER_GIVES, DRIVER_REFUSES } Driver;

static HRESULT STDMETHODCALLTYPE refuse(ID3D12Device *device, const D3D12_HEAP_PROPERTIES *heap,
                                        D3D12_HEAP_FLAGS flags, const D3D12_RESOURCE_DESC *desc,
                                        D3D12_RESOURCE_STATES state, const D3D12_CLEAR_VALUE *clear,
                                        REFIID id, void **out)
{
    (void)device, (void)heap, (void)flags, (void)desc, (void)state, (void)clear, (void)id,
        (void)out;
    return E_OUTOFMEMORY;
}

static HRESULT STDMETHODCALLTYPE say_not_removed(ID3D12Device *device)
{
    (void)device;
    return S_OK;
}

/* On a card of 2 GiB. The error is zeroed if the buffer was made. */
static Error make_buffer(uint64_t size, Driver driver)
{
    Error error = {0};
    Gpu *gpu = gpu_create(&(GpuDesc){0}, &error);
    assert_non_null(gpu);
    gpu->adapter = (GpuAdapter){.name = "Small", .memory = 2 * GIB};

    static const ID3D12DeviceVtbl methods = {.CreateCommittedResource = refuse,
                                             .GetDeviceRemovedReason = say_not_removed};
    ID3D12Device refusing = {.lpVtbl = &methods};
    ID3D12Device *real = gpu->device;
    gpu->device = driver == DRIVER_REFUSES ? &refusing : real;
    GpuResource *buffer =
        gpu_buffer_create(gpu, &(GpuBufferDesc){.label = "entities", .size = size});
    gpu->device = real;

    gpu_report(gpu, &error);
    shared_release(buffer);
    gpu_destroy(gpu);
    return error;
}

static void more_than_is_promised_is_taken_where_the_driver_gives_it(void **unused)
{
    (void)unused;
    assert_int_equal(make_buffer(600 * BYTES_PER_MIB, DRIVER_GIVES).fault, FAULT_NONE);
}

static void a_refusal_past_the_promise_names_the_buffer_and_both_sizes(void **unused)
{
    (void)unused;
    const Error error = make_buffer(600 * BYTES_PER_MIB, DRIVER_REFUSES);
    assert_says(error.message,
                "too large for Small: \"entities\" needs 600 MiB in one piece, and only 512 MiB");
}

static void a_buffer_that_no_view_could_reach_the_end_of_is_refused(void **unused)
{
    (void)unused;
    assert_says(make_buffer(4 * GIB, DRIVER_GIVES).message, "needs 4096 MiB in one piece");
}

int main(void)
{
    direct3d_prepare();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_quarter_of_the_memory_is_promised_from_128_to_2048_mib),
        cmocka_unit_test(more_than_is_promised_is_taken_where_the_driver_gives_it),
        cmocka_unit_test(a_refusal_past_the_promise_names_the_buffer_and_both_sizes),
        cmocka_unit_test(a_buffer_that_no_view_could_reach_the_end_of_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
