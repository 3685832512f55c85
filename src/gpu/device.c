/* The device's life, its failures, and the submissions in flight. */
#include "gpu/device.h"

#include "gpu/rules.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_VIEW_CAPACITY = 2048 };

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
        gpu->lost = FAILED(reason) || (uint32_t)result == 0x887a0005;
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

void gpu_label(void *object, const char *label)
{
    WCHAR wide[64] = {0};
    for (size_t i = 0; label[i] && i + 1 < COUNT_OF(wide); i++) {
        wide[i] = (WCHAR)label[i];
    }
    COM((ID3D12Object *)object, SetName, wide);
}

Frame *gpu_frame(Gpu *gpu)
{
    return &gpu->frames[gpu->submission % FRAMES_IN_FLIGHT];
}

void gpu_retire(Gpu *gpu, void *object)
{
    if (object) {
        ARRAY_PUSH(gpu->retired, (Retired){object, gpu->submission});
    }
}

static void release_retired(Gpu *gpu, uint64_t completed)
{
    size_t kept = 0;
    for (size_t i = 0; i < gpu->retired.count; i++) {
        if (rule_finished(gpu->retired.items[i].submission, completed)) {
            gpu->retired.items[kept++] = gpu->retired.items[i];
        } else {
            direct3d_release(gpu->retired.items[i].object);
        }
    }
    gpu->retired.count = kept;
}

static uint64_t wait_for(Gpu *gpu, uint64_t submission)
{
    if (COM0(gpu->fence, GetCompletedValue) < submission) {
        platform_wait(gpu, gpu->fence, submission);
    }
    return COM0(gpu->fence, GetCompletedValue);
}

void gpu_drain(Gpu *gpu)
{
    /* A frame's own signal comes before its Present, so it is not enough. */
    ID3D12Fence *fresh = NULL;
    if (!gpu->lost &&
        SUCCEEDED(COM(gpu->device, CreateFence, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence,
                      (void **)&fresh)) &&
        SUCCEEDED(COM(gpu->queue, Signal, fresh, 1))) {
        platform_wait(gpu, fresh, 1);
    }
    direct3d_release(fresh);
}

static void open_list(Gpu *gpu)
{
    gpu->submission++;
    Frame *frame = gpu_frame(gpu);
    const uint64_t completed = wait_for(gpu, frame->submission);
    if (!gpu_rule(gpu, rule_finished(frame->submission, completed), "frame") ||
        !gpu_check(gpu, COM0(frame->allocator, Reset), "reset a command allocator") ||
        !gpu_check(gpu, COM(gpu->list, Reset, frame->allocator, NULL), "reset the command list")) {
        return;
    }
    release_retired(gpu, completed);
    /* Memory beyond what this frame used last time served a load, which is over. */
    while (frame->uploads.count > frame->upload_index + 1) {
        shared_release(frame->uploads.items[--frame->uploads.count]);
    }
    frame->submission = gpu->submission;
    frame->upload_index = 0;
    frame->upload_used = frame->upload_total = 0;
    gpu->bound = (Bound){0};
    COM(gpu->list, EndQuery, gpu->timestamps, D3D12_QUERY_TYPE_TIMESTAMP, 0);
}

bool gpu_submit(Gpu *gpu, Error *error)
{
    /* Windows orders buffer accesses between lists by itself. vkd3d needs the barrier. */
    for (size_t i = 0; i < gpu->writable_in_use.count; i++) {
        gpu_use(gpu, gpu->writable_in_use.items[i], D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
        shared_release(gpu->writable_in_use.items[i]);
    }
    gpu->writable_in_use.count = 0;
    if (!gpu->error.fault) {
        COM(gpu->list, EndQuery, gpu->timestamps, D3D12_QUERY_TYPE_TIMESTAMP, 1);
        COM(gpu->list, ResolveQueryData, gpu->timestamps, D3D12_QUERY_TYPE_TIMESTAMP, 0, 2,
            gpu->timestamp_buffer->handle, 0);
        /* Executing a list that is still open is the one sure way to remove a device. */
        if (gpu->submission == gpu->lose_at_submit ||
            gpu_check(gpu, COM0(gpu->list, Close), "close the command list")) {
            COM(gpu->queue, ExecuteCommandLists, 1, (ID3D12CommandList *const *)&gpu->list);
            if (gpu_check(gpu, COM0(gpu->device, GetDeviceRemovedReason), "run commands") &&
                gpu_check(gpu, COM(gpu->queue, Signal, gpu->fence, gpu->submission),
                          "signal the fence")) {
                open_list(gpu);
            }
        }
    }
    *error = gpu->error.fault ? gpu->error : *error;
    return !gpu->error.fault;
}

bool gpu_finish(Gpu *gpu, Error *error)
{
    if (!gpu_submit(gpu, error)) {
        return false;
    }
    release_retired(gpu, wait_for(gpu, gpu->submission - 1));
    if (!gpu_check(gpu, COM0(gpu->device, GetDeviceRemovedReason), "finish a frame")) {
        *error = gpu->error;
    }
    return !gpu->error.fault;
}

double gpu_last_seconds(Gpu *gpu)
{
    UINT64 frequency = 0;
    uint64_t *ticks = NULL;
    ID3D12Resource *buffer = gpu->timestamp_buffer->handle;
    if (!gpu_check(gpu, COM(gpu->queue, GetTimestampFrequency, &frequency), "read the clock") ||
        !gpu_check(gpu, COM(buffer, Map, 0, &(D3D12_RANGE){0, 2 * sizeof *ticks}, (void **)&ticks),
                   "read the clock")) {
        return 0;
    }
    const double seconds = (double)(ticks[1] - ticks[0]) / (double)frequency;
    COM(buffer, Unmap, 0, &(D3D12_RANGE){0, 0});
    return seconds;
}

bool gpu_present(Gpu *gpu, GpuResource *image, Error *error)
{
    if (image) {
        gpu_use(gpu, image, D3D12_RESOURCE_STATE_PRESENT);
    }
    if (gpu_submit(gpu, error) && image) {
        platform_present(gpu);
    }
    *error = gpu->error.fault ? gpu->error : *error;
    return !gpu->error.fault;
}

static bool create_objects(Gpu *gpu)
{
    ID3D12Device *device = gpu->device;
    const D3D12_COMMAND_LIST_TYPE direct = D3D12_COMMAND_LIST_TYPE_DIRECT;
    const D3D12_INDIRECT_ARGUMENT_DESC argument = {.Type =
                                                       D3D12_INDIRECT_ARGUMENT_TYPE_DRAW_INDEXED};
    const D3D12_COMMAND_SIGNATURE_DESC indirect = {sizeof(D3D12_DRAW_INDEXED_ARGUMENTS), 1,
                                                   &argument, 0};
    const D3D12_QUERY_HEAP_DESC queries = {D3D12_QUERY_HEAP_TYPE_TIMESTAMP, 2, 0};
    gpu_check(gpu,
              COM(device, CreateCommandQueue, &(D3D12_COMMAND_QUEUE_DESC){.Type = direct},
                  &IID_ID3D12CommandQueue, (void **)&gpu->queue),
              "create a queue");
    gpu_check(
        gpu,
        COM(device, CreateFence, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, (void **)&gpu->fence),
        "create a fence");
    gpu_check(gpu,
              COM(device, CreateCommandSignature, &indirect, NULL, &IID_ID3D12CommandSignature,
                  (void **)&gpu->indirect),
              "create a command signature");
    gpu_check(
        gpu,
        COM(device, CreateQueryHeap, &queries, &IID_ID3D12QueryHeap, (void **)&gpu->timestamps),
        "create a query heap");
    for (int i = 0; i < FRAMES_IN_FLIGHT; i++) {
        gpu_check(gpu,
                  COM(device, CreateCommandAllocator, direct, &IID_ID3D12CommandAllocator,
                      (void **)&gpu->frames[i].allocator),
                  "create a command allocator");
    }
    gpu->timestamp_buffer =
        gpu_buffer_in(gpu, MEMORY_READBACK,
                      &(GpuBufferDesc){.label = "timestamps", .size = 2 * sizeof(uint64_t)});
    if (gpu_create_root(gpu) &&
        heap_init(gpu, &gpu->views, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, FIRST_VIEW_CAPACITY) &&
        heap_init(gpu, &gpu->samplers, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, SAMPLER_CAPACITY) &&
        gpu_check(gpu,
                  COM(device, CreateCommandList, 0, direct, gpu->frames[0].allocator, NULL,
                      &IID_ID3D12GraphicsCommandList, (void **)&gpu->list),
                  "create a command list") &&
        gpu_check(gpu, COM0(gpu->list, Close), "close the command list")) {
        open_list(gpu);
    }
    return !gpu->error.fault;
}

Gpu *gpu_create(const GpuDesc *desc, Error *error)
{
    Gpu *gpu = NEW(Gpu, 1);
    gpu->lose_at_submit = desc->lose_at_submit;
    if (platform_create(gpu, desc, error) && create_objects(gpu)) {
        return gpu;
    }
    *error = gpu->error.fault ? gpu->error : *error;
    gpu_destroy(gpu);
    return NULL;
}

void gpu_destroy(Gpu *gpu)
{
    if (!gpu) {
        return;
    }
    if (gpu->submission) {
        wait_for(gpu, gpu->submission - 1);
        gpu_drain(gpu);
    }
    platform_release_surface(gpu);
    direct3d_release(gpu->list);
    for (size_t i = 0; i < gpu->writable_in_use.count; i++) {
        shared_release(gpu->writable_in_use.items[i]);
    }
    for (Frame *frame = gpu->frames; frame < gpu->frames + FRAMES_IN_FLIGHT; frame++) {
        for (size_t i = 0; i < frame->uploads.count; i++) {
            shared_release(frame->uploads.items[i]);
        }
        free(frame->uploads.items);
        direct3d_release(frame->allocator);
    }
    shared_release(gpu->timestamp_buffer);
    release_retired(gpu, UINT64_MAX);
    void *const objects[] = {
        gpu->views.handle, gpu->samplers.handle, gpu->timestamps, gpu->indirect,
        gpu->root,         gpu->fence,           gpu->queue,      gpu->device};
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        direct3d_release(objects[i]);
    }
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
        if (choices[i] <= 8 && has_samples(gpu, gpu_native_format(format), choices[i]) &&
            has_samples(gpu, DXGI_FORMAT_D32_FLOAT, choices[i])) {
            return choices[i];
        }
    }
    return 1;
}
