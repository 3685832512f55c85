#include "gpu/rules.h"

#include <string.h>

const char *rule_transition(const GpuResource *resource, D3D12_RESOURCE_STATES after)
{
    const uint32_t target_states = D3D12_RESOURCE_STATE_RENDER_TARGET |
                                   D3D12_RESOURCE_STATE_DEPTH_WRITE |
                                   D3D12_RESOURCE_STATE_RESOLVE_DEST;
    const uint32_t write_states =
        target_states | D3D12_RESOURCE_STATE_UNORDERED_ACCESS | D3D12_RESOURCE_STATE_COPY_DEST;
    if (resource->memory != MEMORY_DEVICE) {
        return "upload and readback memory never changes state";
    }
    if (resource->state == after) {
        return "a transition must change the state";
    }
    if ((after & write_states) && (after & (after - 1))) {
        return "a write state cannot be combined with another";
    }
    if ((after & target_states) &&
        (!resource->is_target ||
         (after == D3D12_RESOURCE_STATE_DEPTH_WRITE) != (resource->format == GPU_DEPTH))) {
        return "the resource was not created as that kind of target";
    }
    return after == D3D12_RESOURCE_STATE_UNORDERED_ACCESS && !resource->writable
               ? "the resource was not created writable"
               : NULL;
}

const char *rule_slice(const Gpu *gpu, GpuSlice slice, uint64_t alignment)
{
    if (!slice.buffer) {
        return "a buffer that the pipeline reads is not bound";
    }
    if (slice.submission && slice.submission != gpu->submission) {
        return "transient memory was used after its submission";
    }
    if (slice.offset + slice.size > slice.buffer->size) {
        return "a range runs past the end of its buffer";
    }
    return slice.offset % alignment ? "a buffer address is not aligned" : NULL;
}

const char *rule_footprint(const D3D12_PLACED_SUBRESOURCE_FOOTPRINT *footprint)
{
    if (footprint->Footprint.RowPitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT) {
        return "a row pitch must be a multiple of 256";
    }
    return footprint->Offset % D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT
               ? "a footprint's offset must be a multiple of 512"
               : NULL;
}

const char *rule_table_entry(const GpuResource *resource, BindingShape shape, bool writable)
{
    if (!resource) {
        return "a slot that the shader uses is empty";
    }
    if (resource->shape != shape || resource->format == GPU_NO_FORMAT) {
        return "a descriptor's dimension differs from the shader's";
    }
    return writable && !resource->writable ? "the resource was not created writable" : NULL;
}

const char *rule_no_feedback(const GpuResource *read, const GpuPipeline *pipeline,
                             const GpuBindings *bindings, const GpuTarget *target)
{
    bool written = target && (read == target->color || read == target->depth);
    for (int slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        written |=
            (pipeline->slots_used[TABLE_WRITABLE] >> slot & 1) && bindings->writable[slot] == read;
    }
    return written ? "a resource is read and written in one command" : NULL;
}

const char *rule_target(const GpuPipeline *pipeline, const GpuTarget *target)
{
    const GpuState *state = &pipeline->state;
    const GpuResource *color = target->color, *depth = target->depth;
    if (pipeline->compute || (!color && !depth)) {
        return "a draw needs a graphics pipeline and a target";
    }
    if (state->format != (color ? color->format : GPU_NO_FORMAT) ||
        (state->depth != GPU_DEPTH_NONE) != (depth != NULL)) {
        return "the targets' formats differ from the pipeline's";
    }
    if ((color && color->samples != state->samples) ||
        (depth && depth->samples != state->samples)) {
        return "the targets' sample counts differ from the pipeline's";
    }
    return color && depth && (color->width != depth->width || color->height != depth->height)
               ? "the targets differ in size"
               : NULL;
}

const char *rule_finished(uint64_t submission, uint64_t completed)
{
    return completed < submission
               ? "an allocator or resource was reused before its fence had passed"
               : NULL;
}

const char *rule_linkage(const Shader *vertex, const Shader *pixel)
{
    for (size_t i = 0; pixel && i < pixel->inputs.count; i++) {
        const ShaderSignal *input = &pixel->inputs.items[i];
        bool linked = input->system;
        for (size_t j = 0; j < vertex->outputs.count; j++) {
            const ShaderSignal *output = &vertex->outputs.items[j];
            linked |= strlen(output->semantic) == strlen(input->semantic) &&
                      string_ends_with(output->semantic, input->semantic) &&
                      output->index == input->index && output->slot == input->slot &&
                      !(input->mask & ~output->mask);
        }
        if (!linked) {
            return "the pixel shader's inputs are not the vertex shader's outputs, in order";
        }
    }
    return NULL;
}

const char *rule_dispatch(uint32_t x, uint32_t y)
{
    return MAX(x, y) > D3D12_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION
               ? "a dispatch has at most 65,535 groups along an axis"
               : NULL;
}
