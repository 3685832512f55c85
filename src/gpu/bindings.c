/* Fills the root signature for each draw or dispatch, setting only what has changed. */
#include "gpu/rules.h"

#include <assert.h>
#include <string.h>

/* Notes the parameter's new value, and returns whether the command list must be told. */
static bool root_changes(Gpu *gpu, uint32_t parameter, uint64_t value)
{
    const bool changes = gpu->bound.roots[parameter] != value;
    gpu->bound.roots[parameter] = value;
    return changes && !gpu->error.fault;
}

static void set_table(Gpu *gpu, uint32_t table, const Heap *heap, uint32_t first)
{
    const uint64_t offset = (uint64_t)first * heap->stride;
    const D3D12_GPU_DESCRIPTOR_HANDLE start = {.ptr = heap->gpu.ptr + offset};
    if (gpu->bound.pipeline->compute) {
        COM(gpu->list, SetComputeRootDescriptorTable, ROOT_TABLES + table, start);
    } else {
        COM(gpu->list, SetGraphicsRootDescriptorTable, ROOT_TABLES + table, start);
    }
}

static GpuResource *const *resources_of_table(const GpuBindings *bindings, uint32_t table)
{
    if (table == TABLE_WRITABLE) {
        return bindings->writable;
    }
    if (table >= TABLE_USER) {
        return bindings->user[table - TABLE_USER].textures;
    }
    return &bindings->resources[(size_t)table * GPU_TABLE_SLOTS];
}

static void bind_table(Gpu *gpu, uint32_t table, const GpuBindings *bindings,
                       const GpuTarget *target)
{
    const GpuPipeline *pipeline = gpu->bound.pipeline;
    const bool writable = table == TABLE_WRITABLE;
    GpuResource *const *given = resources_of_table(bindings, table);
    GpuResource *used[GPU_TABLE_SLOTS] = {0};
    uint64_t key = hash_string(0, writable ? "writable" : "read-only");
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        if (!pipeline_uses_slot(pipeline, table, slot)) {
            continue;
        }
        GpuResource *resource = given[slot];
        const char *broken = rule_table_entry(resource, pipeline->shapes[table][slot], writable);
        if (!broken && !writable) {
            broken = rule_no_feedback(resource, pipeline, bindings, target);
        }
        if (!gpu_rule(gpu, broken, pipeline->label)) {
            return;
        }
        gpu_use(gpu, resource,
                writable ? D3D12_RESOURCE_STATE_UNORDERED_ACCESS : SHADER_READ_STATE);
        used[slot] = resource;
        key = HASH_VALUE(key + slot, resource->shared.key);
    }
    if (root_changes(gpu, ROOT_TABLES + table, key)) {
        set_table(gpu, table, &gpu->views, gpu_view_table(gpu, table, key, used));
    }
}

static void bind_samplers(Gpu *gpu, const GpuBindings *bindings)
{
    const uint64_t key = HASH_VALUE(0, bindings->samplers);
    if (root_changes(gpu, ROOT_TABLES + TABLE_SAMPLERS, key)) {
        const uint32_t first = gpu_sampler_table(gpu, key, bindings->samplers);
        set_table(gpu, TABLE_SAMPLERS, &gpu->samplers, first);
    }
}

static_assert(GPU_CONSTANTS_ALIGNMENT == D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT,
              "gpu.h states it without Direct3D's headers");

static void bind_constants(Gpu *gpu, uint32_t parameter, const GpuSlice *slice)
{
    const GpuPipeline *pipeline = gpu->bound.pipeline;
    const bool is_used = pipeline->constants_used & (1U << parameter);
    if (!is_used || !gpu_use_slice(gpu, *slice, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER,
                                   D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT)) {
        return;
    }
    const uint64_t address = slice->buffer->address + slice->offset;
    if (!root_changes(gpu, parameter, address)) {
        return;
    }
    if (pipeline->compute) {
        COM(gpu->list, SetComputeRootConstantBufferView, parameter, address);
    } else {
        COM(gpu->list, SetGraphicsRootConstantBufferView, parameter, address);
    }
}

static void bind_heaps(Gpu *gpu)
{
    ID3D12DescriptorHeap *const heaps[] = {gpu->views.handle, gpu->samplers.handle};
    COM(gpu->list, SetDescriptorHeaps, COUNT_OF(heaps), heaps);
    gpu->bound.heaps = true;
    gpu->bound.pipeline = NULL;
}

static void bind_root(Gpu *gpu)
{
    if (gpu->bound.pipeline->compute) {
        COM(gpu->list, SetComputeRootSignature, gpu->roots[gpu->bound.root]);
    } else {
        COM(gpu->list, SetGraphicsRootSignature, gpu->roots[gpu->bound.root]);
    }
    /* vkd3d keeps the tables' offsets in push constants, which compute and graphics share, and
     * sends them again only once a table has changed. No real table starts at 1. */
    set_table(gpu, TABLE_SAMPLERS, &gpu->samplers, 1);
    memset(gpu->bound.roots, 0, sizeof gpu->bound.roots);
}

static void bind_pipeline(Gpu *gpu, const GpuPipeline *pipeline)
{
    static const D3D_PRIMITIVE_TOPOLOGY topologies[] = {
        [GPU_TRIANGLES] = D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
        [GPU_LINES] = D3D_PRIMITIVE_TOPOLOGY_LINELIST,
        [GPU_POINTS] = D3D_PRIMITIVE_TOPOLOGY_POINTLIST,
    };
    Bound *bound = &gpu->bound;
    const bool needs_root =
        !bound->pipeline || bound->compute != pipeline->compute || bound->root != pipeline->root;
    bound->pipeline = pipeline;
    bound->compute = pipeline->compute;
    bound->root = pipeline->root;
    if (needs_root) {
        bind_root(gpu);
    }
    if (bound->state == pipeline->handle) {
        return;
    }
    bound->state = pipeline->handle;
    COM(gpu->list, SetPipelineState, pipeline->handle);
    if (!pipeline->compute) {
        COM(gpu->list, IASetPrimitiveTopology, topologies[pipeline->state.topology]);
    }
}

bool gpu_bind(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings,
              const GpuTarget *target)
{
    gpu_make_room_for_tables(gpu);
    if (gpu->error.fault) {
        return false;
    }
    if (!gpu->bound.heaps) {
        bind_heaps(gpu);
    }
    bind_pipeline(gpu, pipeline);
    for (uint32_t slot = 0; slot < GPU_CONSTANT_SLOTS; slot++) {
        bind_constants(gpu, ROOT_CONSTANTS + slot, &bindings->constants[slot]);
    }
    for (uint32_t stage = 0; stage < GPU_USER_STAGES; stage++) {
        bind_constants(gpu, ROOT_USER_CONSTANTS + stage, &bindings->user[stage].constants);
    }
    /* Unused tables are set too: tier 1 asks for it, and Mesa 22 crashes on an unset sampler. */
    for (uint32_t table = 0; table < TABLE_SAMPLERS; table++) {
        const bool is_set = gpu->bound.roots[ROOT_TABLES + table] != 0;
        if (pipeline->slots_used[table] || !is_set) {
            bind_table(gpu, table, bindings, target);
        }
    }
    bind_samplers(gpu, bindings);
    return !gpu->error.fault;
}
