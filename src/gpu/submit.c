/* The submissions in flight, and the objects that wait for them to finish. */
#include "gpu/rules.h"

GpuFrame *gpu_frame(Gpu *gpu)
{
    return &gpu->frames[gpu->submission % FRAMES_IN_FLIGHT];
}

void gpu_retire(Gpu *gpu, void *object)
{
    if (object) {
        ARRAY_PUSH(gpu->retired, (Retired){.object = object, .submission = gpu->submission});
    }
}

void gpu_release_retired(Gpu *gpu, uint64_t completed)
{
    size_t kept = 0;
    for (size_t i = 0; i < gpu->retired.count; i++) {
        const Retired retired = gpu->retired.items[i];
        if (retired.submission <= completed) {
            direct3d_release(retired.object);
        } else {
            gpu->retired.items[kept++] = retired;
        }
    }
    gpu->retired.count = kept;
}

uint64_t gpu_wait_for(Gpu *gpu, uint64_t submission)
{
    if (COM0(gpu->fence, GetCompletedValue) < submission) {
        platform_wait(gpu, gpu->fence, submission);
    }
    return COM0(gpu->fence, GetCompletedValue);
}

/* With a fence of its own, since a frame's signal comes before its Present. */
void gpu_drain(Gpu *gpu)
{
    if (gpu->lost) {
        return;
    }
    ID3D12Fence *fence = NULL;
    const HRESULT created =
        COM(gpu->device, CreateFence, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, (void **)&fence);
    if (SUCCEEDED(created) && SUCCEEDED(COM(gpu->queue, Signal, fence, 1))) {
        platform_wait(gpu, fence, 1);
    }
    direct3d_release(fence);
}

static void reset_uploads(GpuFrame *frame)
{
    /* Memory beyond what this frame used last time served a load, which is over. */
    while (frame->uploads.count > frame->upload_index + 1) {
        frame->uploads.count--;
        shared_release(frame->uploads.items[frame->uploads.count]);
    }
    frame->upload_index = 0;
    frame->upload_used = 0;
    frame->upload_total = 0;
}

void gpu_open_list(Gpu *gpu)
{
    gpu->submission++;
    GpuFrame *frame = gpu_frame(gpu);
    const uint64_t completed = gpu_wait_for(gpu, frame->submission);
    if (!gpu_rule(gpu, rule_finished(frame->submission, completed), "frame") ||
        !gpu_check(gpu, COM0(frame->allocator, Reset), "reset a command allocator") ||
        !gpu_check(gpu, COM(gpu->list, Reset, frame->allocator, NULL), "reset the command list")) {
        return;
    }
    gpu_release_retired(gpu, completed);
    reset_uploads(frame);
    frame->submission = gpu->submission;
    gpu->bound = (Bound){0};
    gpu_start_clock(gpu);
}

/* Windows orders buffer accesses between lists by itself. vkd3d needs the barrier. */
static void settle_writable_buffers(Gpu *gpu)
{
    for (size_t i = 0; i < gpu->writable_in_use.count; i++) {
        gpu_use(gpu, gpu->writable_in_use.items[i], D3D12_RESOURCE_STATE_UNORDERED_ACCESS);
        shared_release(gpu->writable_in_use.items[i]);
    }
    gpu->writable_in_use.count = 0;
}

static bool execute_list(Gpu *gpu)
{
    gpu_stop_clock(gpu);
    /* Executing a list that is still open is the one sure way to remove a device. */
    const bool leaves_open = gpu->submission == gpu->lose_at_submit;
    if (!leaves_open && !gpu_check(gpu, COM0(gpu->list, Close), "close the command list")) {
        return false;
    }
    COM(gpu->queue, ExecuteCommandLists, 1, (ID3D12CommandList *const *)&gpu->list);
    return gpu_check(gpu, COM0(gpu->device, GetDeviceRemovedReason), "run commands") &&
           gpu_check(gpu, COM(gpu->queue, Signal, gpu->fence, gpu->submission), "signal the fence");
}

bool gpu_submit(Gpu *gpu, Error *error)
{
    settle_writable_buffers(gpu);
    if (!gpu->error.fault && execute_list(gpu)) {
        gpu_open_list(gpu);
    }
    gpu_pass_on_debug_messages(gpu);
    return gpu_report(gpu, error);
}

bool gpu_finish(Gpu *gpu, Error *error)
{
    if (!gpu_submit(gpu, error)) {
        return false;
    }
    const uint64_t completed = gpu_wait_for(gpu, gpu->submission - 1);
    gpu_release_retired(gpu, completed);
    gpu_check(gpu, COM0(gpu->device, GetDeviceRemovedReason), "finish a frame");
    return gpu_report(gpu, error);
}

bool gpu_present(Gpu *gpu, GpuResource *image, Error *error)
{
    if (image) {
        gpu_use(gpu, image, D3D12_RESOURCE_STATE_PRESENT);
    }
    if (gpu_submit(gpu, error) && image) {
        platform_present(gpu);
    }
    return gpu_report(gpu, error);
}
