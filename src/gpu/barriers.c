/* Puts each resource in the state that its next use needs. No other file records a barrier. */
#include "gpu/rules.h"

static void transition(Gpu *gpu, GpuResource *resource, D3D12_RESOURCE_STATES after)
{
    if (!gpu_rule(gpu, rule_transition(resource, after), resource->label)) {
        return;
    }
    const D3D12_RESOURCE_BARRIER barrier = {
        .Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
        .Transition = {.pResource = resource->handle,
                       .Subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                       .StateBefore = resource->state,
                       .StateAfter = after}};
    COM(gpu->list, ResourceBarrier, 1, &barrier);
    resource->state = after;
}

/* Later commands see what shaders wrote to the resource; if it is null, to any. */
static void order_writes(Gpu *gpu, ID3D12Resource *resource)
{
    const D3D12_RESOURCE_BARRIER barrier = {.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV,
                                            .UAV.pResource = resource};
    COM(gpu->list, ResourceBarrier, 1, &barrier);
}

/* A buffer decays to COMMON after each submission. A fixed one is then only read, and promotes by
 * itself. Textures are always moved by barriers, so they never promote or decay. */
void gpu_use(Gpu *gpu, GpuResource *resource, D3D12_RESOURCE_STATES state)
{
    if (gpu->error.fault || resource->memory == MEMORY_UPLOAD) {
        return;
    }
    const bool is_first_use = resource->used_in != gpu->submission;
    const bool is_buffer = resource->shape == SHAPE_BUFFER;
    const bool only_reads =
        state != D3D12_RESOURCE_STATE_COPY_DEST && state != D3D12_RESOURCE_STATE_UNORDERED_ACCESS;
    resource->used_in = gpu->submission;

    if (is_buffer && !resource->writable && only_reads) {
        state = D3D12_RESOURCE_STATE_GENERIC_READ;
        if (is_first_use) {
            resource->state = state;
        }
    } else if (is_buffer && is_first_use) {
        resource->state = D3D12_RESOURCE_STATE_COMMON;
        if (resource->writable) {
            ARRAY_PUSH(gpu->writable_in_use, shared_retain(resource));
            order_writes(gpu, NULL);
        }
    }

    if (resource->state != state) {
        transition(gpu, resource, state);
    } else if (state == D3D12_RESOURCE_STATE_UNORDERED_ACCESS) {
        order_writes(gpu, resource->handle);
    }
}

bool gpu_use_slice(Gpu *gpu, GpuSlice slice, D3D12_RESOURCE_STATES state, uint64_t alignment)
{
    if (gpu_rule(gpu, rule_slice(gpu, slice, alignment), gpu->bound.pipeline->label)) {
        gpu_use(gpu, slice.buffer, state);
    }
    return !gpu->error.fault;
}
