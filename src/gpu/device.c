/* The device's life, what it can do, and its failures. */
#include "gpu/device.h"

#include <stdlib.h>

enum { FIRST_VIEW_CAPACITY = 2048, MAX_SAMPLES = 8 };

static const char *result_name(HRESULT result)
{
    switch ((uint32_t)result) {
    case 0x8007000e:
        return "out of memory";
    case 0x80070057:
        return "invalid argument";
    case 0x887a0001:
        return "invalid call";
    case 0x887a0005:
        return "device removed";
    case 0x887a0006:
        return "device hung";
    case 0x887a0007:
        return "device reset";
    case 0x887a0020:
        return "driver error";
    default:
        return "error";
    }
}

bool gpu_check(Gpu *gpu, HRESULT result, const char *action)
{
    if (FAILED(result) && !gpu->error.fault) {
        const HRESULT reason = COM0(gpu->device, GetDeviceRemovedReason);
        gpu->lost = FAILED(reason) || result == RESULT_DEVICE_REMOVED;
        result = FAILED(reason) ? reason : result;
        error_fill(&gpu->error, FAULT_MACHINE, "%scannot %s: %s (0x%08x)",
                   gpu->lost ? "the graphics device was lost: " : "", action, result_name(result),
                   (unsigned)result);
    }
    return !gpu->error.fault;
}

bool gpu_rule(Gpu *gpu, const char *broken, const char *label)
{
    if (broken && !gpu->error.fault) {
        error_fill(&gpu->error, FAULT_MACHINE, "a Direct3D rule is broken in \"%s\": %s", label,
                   broken);
    }
    return !gpu->error.fault;
}

bool gpu_report(const Gpu *gpu, Error *error)
{
    if (gpu->error.fault) {
        *error = gpu->error;
    }
    return !gpu->error.fault;
}

void gpu_label(void *object, const char *label)
{
    WCHAR wide[64] = {0};
    for (size_t i = 0; label[i] && i + 1 < COUNT_OF(wide); i++) {
        wide[i] = (WCHAR)label[i];
    }
    COM((ID3D12Object *)object, SetName, wide);
}

static void create_queue(Gpu *gpu)
{
    const D3D12_COMMAND_QUEUE_DESC desc = {.Type = D3D12_COMMAND_LIST_TYPE_DIRECT};
    HRESULT result =
        COM(gpu->device, CreateCommandQueue, &desc, &IID_ID3D12CommandQueue, (void **)&gpu->queue);
    gpu_check(gpu, result, "create a queue");
    result = COM(gpu->device, CreateFence, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence,
                 (void **)&gpu->fence);
    gpu_check(gpu, result, "create a fence");
}

static ID3D12CommandSignature *
create_indirect_signature(Gpu *gpu, D3D12_INDIRECT_ARGUMENT_TYPE type, UINT size)
{
    const D3D12_INDIRECT_ARGUMENT_DESC argument = {.Type = type};
    const D3D12_COMMAND_SIGNATURE_DESC desc = {
        .ByteStride = size, .NumArgumentDescs = 1, .pArgumentDescs = &argument};
    ID3D12CommandSignature *signature = NULL;
    const HRESULT result = COM(gpu->device, CreateCommandSignature, &desc, NULL,
                               &IID_ID3D12CommandSignature, (void **)&signature);
    gpu_check(gpu, result, "create a command signature");
    return signature;
}

static void create_timestamps(Gpu *gpu)
{
    const D3D12_QUERY_HEAP_DESC desc = {.Type = D3D12_QUERY_HEAP_TYPE_TIMESTAMP,
                                        .Count = TIMESTAMP_COUNT};
    const HRESULT result =
        COM(gpu->device, CreateQueryHeap, &desc, &IID_ID3D12QueryHeap, (void **)&gpu->timestamps);
    gpu_check(gpu, result, "create a query heap");
    const GpuBufferDesc buffer = {.label = "timestamps", .size = sizeof(uint64_t[TIMESTAMP_COUNT])};
    gpu->timestamp_buffer = gpu_buffer_in(gpu, MEMORY_READBACK, &buffer);
}

static void create_list(Gpu *gpu)
{
    const D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        const HRESULT result = COM(gpu->device, CreateCommandAllocator, type,
                                   &IID_ID3D12CommandAllocator, (void **)&gpu->frames[i].allocator);
        gpu_check(gpu, result, "create a command allocator");
    }
    if (gpu->error.fault) {
        return;
    }
    const HRESULT result = COM(gpu->device, CreateCommandList, 0, type, gpu->frames[0].allocator,
                               NULL, &IID_ID3D12GraphicsCommandList, (void **)&gpu->list);
    if (gpu_check(gpu, result, "create a command list") &&
        gpu_check(gpu, COM0(gpu->list, Close), "close the command list")) {
        gpu_open_list(gpu);
    }
}

static bool create_objects(Gpu *gpu, Error *error)
{
    create_queue(gpu);
    gpu->indirect_draw = create_indirect_signature(gpu, D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED,
                                                   sizeof(D3D12_DRAW_INDEXED_ARGUMENTS));
    gpu->indirect_dispatch = create_indirect_signature(gpu, D3D12_INDIRECT_ARGUMENT_TYPE_DISPATCH,
                                                       sizeof(D3D12_DISPATCH_ARGUMENTS));
    create_timestamps(gpu);
    heap_init(gpu, &gpu->views, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, FIRST_VIEW_CAPACITY);
    heap_init(gpu, &gpu->samplers, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, SAMPLER_CAPACITY);
    create_list(gpu);
    return gpu_report(gpu, error);
}

Gpu *gpu_create(const GpuDesc *desc, Error *error)
{
    Gpu *gpu = NEW(Gpu, 1);
    gpu->lose_at_submit = desc->lose_at_submit;
    gpu->lose_at_label = desc->lose_at_label;
    gpu->warn = desc->warn;
    const bool has_device = platform_create(gpu, desc, error);
    if (has_device && desc->debug_layer && desc->warn) {
        gpu_listen_to_debug_layer(gpu);
    }
    if (!has_device || !create_objects(gpu, error)) {
        gpu_destroy(gpu);
        return NULL;
    }
    return gpu;
}

static void release_frame(GpuFrame *frame)
{
    for (size_t i = 0; i < frame->uploads.count; i++) {
        shared_release(frame->uploads.items[i]);
    }
    free(frame->uploads.items);
    direct3d_release(frame->allocator);
}

void gpu_destroy(Gpu *gpu)
{
    if (!gpu) {
        return;
    }
    if (gpu->submission) {
        gpu_wait_for(gpu, gpu->submission - 1);
        gpu_drain(gpu);
    }
    platform_release_surface(gpu);
    direct3d_release(gpu->list);
    for (size_t i = 0; i < gpu->writable_in_use.count; i++) {
        shared_release(gpu->writable_in_use.items[i]);
    }
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        release_frame(&gpu->frames[i]);
    }
    shared_release(gpu->timestamp_buffer);
    gpu_release_retired(gpu, UINT64_MAX);
    direct3d_release(gpu->views.handle);
    direct3d_release(gpu->samplers.handle);
    direct3d_release(gpu->timestamps);
    direct3d_release(gpu->indirect_draw);
    direct3d_release(gpu->indirect_dispatch);
    for (RootKind kind = 0; kind < ROOT_KIND_COUNT; kind++) {
        direct3d_release(gpu->roots[kind]);
    }
    direct3d_release(gpu->fence);
    direct3d_release(gpu->queue);
    gpu_pass_on_debug_messages(gpu);
    direct3d_release(gpu->debug_messages);
    direct3d_release(gpu->device);
    platform_destroy(gpu);

    map_release(&gpu->view_tables);
    arena_release(&gpu->view_starts);
    free(gpu->writable_in_use.items);
    free(gpu->retired.items);
    free(gpu);
}

const GpuAdapter *gpu_adapter(const Gpu *gpu)
{
    return &gpu->adapter;
}

uint64_t gpu_memory_in_use(const Gpu *gpu)
{
    return gpu->memory_in_use;
}

bool gpu_is_lost(const Gpu *gpu)
{
    return gpu->lost;
}

static bool has_samples(Gpu *gpu, DXGI_FORMAT format, uint32_t count)
{
    D3D12_FEATURE_DATA_MULTISAMPLE_QUALITY_LEVELS levels = {.Format = format, .SampleCount = count};
    return SUCCEEDED(COM(gpu->device, CheckFeatureSupport, D3D12_FEATURE_MULTISAMPLE_QUALITY_LEVELS,
                         &levels, sizeof levels)) &&
           levels.NumQualityLevels;
}

/* Nearest as a ratio, and the larger of two that are as near: 2 becomes 4, not none. */
uint32_t gpu_nearest_samples(Gpu *gpu, GpuFormat format, uint32_t wanted)
{
    const uint32_t choices[] = {wanted, wanted * 2, wanted / 2, wanted * 4, wanted / 4};
    for (size_t i = 0; i < COUNT_OF(choices) && choices[i] > 1; i++) {
        if (choices[i] <= MAX_SAMPLES && has_samples(gpu, gpu_native_format(format), choices[i]) &&
            has_samples(gpu, DXGI_FORMAT_D32_FLOAT, choices[i])) {
            return choices[i];
        }
    }
    return 1;
}
