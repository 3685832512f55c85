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
    const bool has_several_bits = (after & (after - 1)) != 0;
    if ((after & write_states) && has_several_bits) {
        return "a write state cannot be combined with another";
    }
    const bool wants_depth = after == D3D12_RESOURCE_STATE_DEPTH_WRITE;
    const bool is_depth = resource->format == GPU_DEPTH;
    if ((after & target_states) && (!resource->is_target || wants_depth != is_depth)) {
        return "the resource was not created as that kind of target";
    }
    if (after == D3D12_RESOURCE_STATE_UNORDERED_ACCESS && !resource->writable) {
        return "the resource was not created writable";
    }
    return NULL;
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
    if (slice.offset % alignment) {
        return "a buffer address is not aligned";
    }
    return NULL;
}

const char *rule_footprint(const D3D12_PLACED_SUBRESOURCE_FOOTPRINT *footprint)
{
    if (footprint->Footprint.RowPitch % D3D12_TEXTURE_DATA_PITCH_ALIGNMENT) {
        return "a row pitch must be a multiple of 256";
    }
    if (footprint->Offset % D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT) {
        return "a footprint's offset must be a multiple of 512";
    }
    return NULL;
}

const char *rule_table_entry(const GpuResource *resource, BindingShape shape, bool writable)
{
    if (!resource) {
        return "a slot that the shader uses is empty";
    }
    if (resource->shape != shape || resource->format == GPU_NO_FORMAT) {
        return "a descriptor's dimension differs from the shader's";
    }
    if (writable && !resource->writable) {
        return "the resource was not created writable";
    }
    return NULL;
}

const char *rule_no_feedback(const GpuResource *read, const GpuPipeline *pipeline,
                             const GpuBindings *bindings, const GpuTarget *target)
{
    bool written = target && (read == target->color || read == target->depth);
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        if (pipeline_uses_slot(pipeline, TABLE_WRITABLE, slot) &&
            bindings->writable[slot] == read) {
            written = true;
        }
    }
    if (written) {
        return "a resource is read and written in one command";
    }
    return NULL;
}

const char *rule_target(const GpuPipeline *pipeline, const GpuTarget *target)
{
    const GpuState *state = &pipeline->state;
    const GpuResource *color = target->color;
    const GpuResource *depth = target->depth;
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
    if (color && depth && (color->width != depth->width || color->height != depth->height)) {
        return "the targets differ in size";
    }
    return NULL;
}

const char *rule_clear(const GpuResource *target, const float color[4])
{
    for (size_t i = 0; i < COUNT_OF(target->clear_color) && !target->is_back_buffer; i++) {
        if (color[i] != target->clear_color[i]) {
            return "a target is cleared to the colour that it was created with";
        }
    }
    return NULL;
}

const char *rule_finished(uint64_t submission, uint64_t completed)
{
    if (completed < submission) {
        return "an allocator or resource was reused before its fence had passed";
    }
    return NULL;
}

static bool is_written_by(const Shader *earlier, const ShaderSignal *input)
{
    for (size_t i = 0; i < earlier->outputs.count; i++) {
        const ShaderSignal *output = &earlier->outputs.items[i];
        /* Semantics ignore case, as string_ends_with does. */
        const bool same_semantic = strlen(output->semantic) == strlen(input->semantic) &&
                                   string_ends_with(output->semantic, input->semantic) &&
                                   output->index == input->index;
        const bool has_every_component = (input->mask & ~output->mask) == 0;
        if (same_semantic && output->slot == input->slot && has_every_component) {
            return true;
        }
    }
    return false;
}

const char *rule_linkage(const Shader *earlier, const Shader *later)
{
    for (size_t i = 0; later && i < later->inputs.count; i++) {
        const ShaderSignal *input = &later->inputs.items[i];
        if (!input->system && !is_written_by(earlier, input)) {
            return "a shader's inputs are not the outputs of the one before, in order";
        }
    }
    return NULL;
}

const char *rule_dispatch(uint32_t x, uint32_t y)
{
    if (MAX(x, y) > D3D12_CS_DISPATCH_MAX_THREAD_GROUPS_PER_DIMENSION) {
        return "a dispatch has at most 65,535 groups along an axis";
    }
    return NULL;
}
