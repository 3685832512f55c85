/* The root signature, and the descriptors that fill it for each draw or dispatch. */
#include "gpu/rules.h"

bool heap_init(Gpu *gpu, Heap *heap, D3D12_DESCRIPTOR_HEAP_TYPE type, uint32_t capacity)
{
    const bool visible = type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV ||
                         type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER;
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {
        type, capacity,
        visible ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE : D3D12_DESCRIPTOR_HEAP_FLAG_NONE, 0};
    gpu_retire(gpu, heap->handle);
    *heap = (Heap){.stride = COM(gpu->device, GetDescriptorHandleIncrementSize, type),
                   .capacity = capacity};
    if (gpu->error.fault || !gpu_check(gpu,
                                       COM(gpu->device, CreateDescriptorHeap, &desc,
                                           &IID_ID3D12DescriptorHeap, (void **)&heap->handle),
                                       "create a descriptor heap")) {
        return false;
    }
    COM(heap->handle, GetCPUDescriptorHandleForHeapStart, &heap->cpu);
    if (visible) {
        COM(heap->handle, GetGPUDescriptorHandleForHeapStart, &heap->gpu);
    }
    return true;
}

static D3D12_STATIC_SAMPLER_DESC fixed_sampler(uint32_t slot, uint32_t space, D3D12_FILTER filter,
                                               D3D12_TEXTURE_ADDRESS_MODE u,
                                               D3D12_TEXTURE_ADDRESS_MODE v)
{
    return (D3D12_STATIC_SAMPLER_DESC){.Filter = filter,
                                       .AddressU = u,
                                       .AddressV = v,
                                       .AddressW = v,
                                       .ComparisonFunc = D3D12_COMPARISON_FUNC_GREATER_EQUAL,
                                       .MaxLOD = D3D12_FLOAT32_MAX,
                                       .ShaderRegister = slot,
                                       .RegisterSpace = space};
}

bool gpu_create_root(Gpu *gpu)
{
    const D3D12_SHADER_VISIBILITY stages[] = {D3D12_SHADER_VISIBILITY_VERTEX,
                                              D3D12_SHADER_VISIBILITY_PIXEL};
    D3D12_ROOT_PARAMETER parameters[ROOT_COUNT];
    D3D12_DESCRIPTOR_RANGE ranges[TABLE_COUNT];
    for (uint32_t i = 0; i < ROOT_TABLES; i++) {
        const bool user = i >= ROOT_USER_CONSTANTS;
        parameters[i] =
            (D3D12_ROOT_PARAMETER){.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV,
                                   .Descriptor = {user ? 0 : i, user ? 0 : BUILTIN_SPACE},
                                   .ShaderVisibility = user ? stages[i - ROOT_USER_CONSTANTS]
                                                            : D3D12_SHADER_VISIBILITY_ALL};
    }
    for (uint32_t i = 0; i < TABLE_COUNT; i++) {
        const bool user = i >= TABLE_USER && i < TABLE_WRITABLE;
        const D3D12_DESCRIPTOR_RANGE_TYPE type =
            i == TABLE_SAMPLERS   ? D3D12_DESCRIPTOR_RANGE_TYPE_SAMPLER
            : i == TABLE_WRITABLE ? D3D12_DESCRIPTOR_RANGE_TYPE_UAV
                                  : D3D12_DESCRIPTOR_RANGE_TYPE_SRV;
        ranges[i] = (D3D12_DESCRIPTOR_RANGE){type, GPU_TABLE_SLOTS,
                                             i < TABLE_USER ? i * GPU_TABLE_SLOTS : 0,
                                             user ? 0 : BUILTIN_SPACE, 0};
        parameters[ROOT_TABLES + i] = (D3D12_ROOT_PARAMETER){
            .ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
            .DescriptorTable = {1, &ranges[i]},
            .ShaderVisibility = user ? stages[i - TABLE_USER] : D3D12_SHADER_VISIBILITY_ALL};
    }
    const D3D12_TEXTURE_ADDRESS_MODE wrap = D3D12_TEXTURE_ADDRESS_MODE_WRAP,
                                     clamp = D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    const D3D12_FILTER linear = D3D12_FILTER_MIN_MAG_MIP_LINEAR;
    D3D12_STATIC_SAMPLER_DESC samplers[2 * FIXED_SAMPLERS] = {
        fixed_sampler(8, BUILTIN_SPACE, linear, wrap, wrap),
        fixed_sampler(9, BUILTIN_SPACE, linear, clamp, clamp),
        fixed_sampler(10, BUILTIN_SPACE, linear, wrap, clamp),
        fixed_sampler(11, BUILTIN_SPACE, D3D12_FILTER_COMPARISON_MIN_MAG_LINEAR_MIP_POINT, clamp,
                      clamp)};
    for (uint32_t i = 0; i < FIXED_SAMPLERS; i++) {
        samplers[FIXED_SAMPLERS + i] = fixed_sampler(i, 0, linear, wrap, wrap);
    }
    const D3D12_ROOT_SIGNATURE_DESC desc = {
        ROOT_COUNT, parameters, COUNT_OF(samplers), samplers,
        D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3DBlob *blob = NULL;
    if (gpu_check(gpu,
                  D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL),
                  "describe the root signature")) {
        gpu_check(gpu,
                  COM(gpu->device, CreateRootSignature, 0, COM0(blob, GetBufferPointer),
                      COM0(blob, GetBufferSize), &IID_ID3D12RootSignature, (void **)&gpu->root),
                  "create the root signature");
    }
    direct3d_release(blob);
    return !gpu->error.fault;
}

/* An empty slot gets a null descriptor, since the lower tiers want every slot of a table filled. */
static void write_view(Gpu *gpu, const GpuResource *resource, bool writable,
                       D3D12_CPU_DESCRIPTOR_HANDLE at)
{
    const GpuFormat format = resource ? resource->format : GPU_R32U;
    const UINT elements = resource ? (UINT)(resource->size / gpu_format_size(format)) : 1;
    ID3D12Resource *handle = resource ? resource->handle : NULL;
    if (writable) {
        const D3D12_UNORDERED_ACCESS_VIEW_DESC view = {.Format = gpu_native_format(format),
                                                       .ViewDimension = D3D12_UAV_DIMENSION_BUFFER,
                                                       .Buffer.NumElements = elements};
        COM(gpu->device, CreateUnorderedAccessView, handle, NULL, &view, at);
        return;
    }
    D3D12_SHADER_RESOURCE_VIEW_DESC view = {.Format = gpu_native_format(format),
                                            .ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMS,
                                            .Shader4ComponentMapping =
                                                D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING};
    if (!resource || resource->shape == SHAPE_BUFFER) {
        view.ViewDimension = D3D12_SRV_DIMENSION_BUFFER;
        view.Buffer = (D3D12_BUFFER_SRV){.NumElements = elements};
    } else if (resource->shape == SHAPE_TEXTURE) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D;
        view.Texture2D = (D3D12_TEX2D_SRV){.MipLevels = resource->mip_count};
    }
    COM(gpu->device, CreateShaderResourceView, handle, &view, at);
}

static void write_sampler(Gpu *gpu, GpuSampler sampler, D3D12_CPU_DESCRIPTOR_HANDLE at)
{
    static const D3D12_FILTER filters[] = {
        D3D12_FILTER_MIN_MAG_MIP_LINEAR, D3D12_FILTER_MIN_MAG_MIP_POINT, D3D12_FILTER_ANISOTROPIC};
    static const D3D12_TEXTURE_ADDRESS_MODE modes[] = {D3D12_TEXTURE_ADDRESS_MODE_WRAP,
                                                       D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
                                                       D3D12_TEXTURE_ADDRESS_MODE_MIRROR};
    /* Mesa's software driver blurs, slowly, when asked for anisotropy. */
    const bool plain = sampler.filter == GPU_FILTER_ANISOTROPIC && gpu->adapter.software;
    const D3D12_SAMPLER_DESC desc = {.Filter = filters[plain ? GPU_FILTER_LINEAR : sampler.filter],
                                     .AddressU = modes[sampler.wrap_u],
                                     .AddressV = modes[sampler.wrap_v],
                                     .AddressW = modes[0],
                                     .MaxAnisotropy = 16,
                                     .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
                                     .MaxLOD = D3D12_FLOAT32_MAX};
    COM(gpu->device, CreateSampler, &desc, at);
}

static void set_table(Gpu *gpu, uint32_t table, const Heap *heap, uint32_t first)
{
    const D3D12_GPU_DESCRIPTOR_HANDLE start = {heap->gpu.ptr + (uint64_t)first * heap->stride};
    if (gpu->bound.pipeline->compute) {
        COM(gpu->list, SetComputeRootDescriptorTable, ROOT_TABLES + table, start);
    } else {
        COM(gpu->list, SetGraphicsRootDescriptorTable, ROOT_TABLES + table, start);
    }
}

static D3D12_CPU_DESCRIPTOR_HANDLE descriptor(const Heap *heap, uint32_t index)
{
    return (D3D12_CPU_DESCRIPTOR_HANDLE){heap->cpu.ptr + (size_t)index * heap->stride};
}

static bool root_changes(Gpu *gpu, uint32_t parameter, uint64_t value)
{
    const bool changes = gpu->bound.roots[parameter] != value && !gpu->error.fault;
    gpu->bound.roots[parameter] = value;
    return changes;
}

/* A table is written once and kept. No resource's key is ever reused, so a stale one is never
 * found. */
static uint32_t find_table(Gpu *gpu, uint64_t key, GpuResource *const *resources, bool writable)
{
    uint32_t *first = map_get(&gpu->view_tables, key);
    if (first) {
        return *first;
    }
    first = ARENA_NEW(&gpu->view_starts, uint32_t, 1);
    *first = gpu->views.used;
    map_put(&gpu->view_tables, key, first);
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        write_view(gpu, resources[slot], writable, descriptor(&gpu->views, gpu->views.used++));
    }
    gpu->bound.new_views += GPU_TABLE_SLOTS;
    return *first;
}

static void bind_table(Gpu *gpu, uint32_t table, const GpuBindings *bindings,
                       const GpuTarget *target)
{
    const GpuPipeline *pipeline = gpu->bound.pipeline;
    const bool writable = table == TABLE_WRITABLE;
    GpuResource *const *given = writable ? bindings->writable
                                : table >= TABLE_USER
                                    ? bindings->user[table - TABLE_USER].textures
                                    : bindings->resources + (size_t)table * GPU_TABLE_SLOTS;
    GpuResource *used[GPU_TABLE_SLOTS] = {0};
    uint64_t key = hash_string(0, writable ? "writable" : "read-only");
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        if (pipeline->slots_used[table] >> slot & 1) {
            used[slot] = given[slot];
            if (!gpu_rule(gpu,
                          rule_table_entry(used[slot], pipeline->shapes[table][slot], writable),
                          pipeline->label) ||
                !gpu_rule(
                    gpu, writable ? NULL : rule_no_feedback(used[slot], pipeline, bindings, target),
                    pipeline->label)) {
                return;
            }
            gpu_use(gpu, used[slot],
                    writable ? D3D12_RESOURCE_STATE_UNORDERED_ACCESS : SHADER_READ_STATE);
            key = HASH_VALUE(key + slot, used[slot]->shared.key);
        }
    }
    if (root_changes(gpu, ROOT_TABLES + table, key)) {
        set_table(gpu, table, &gpu->views, find_table(gpu, key, used, writable));
    }
}

static void bind_samplers(Gpu *gpu, const GpuBindings *bindings)
{
    const uint64_t key = HASH_VALUE(0, bindings->samplers);
    if (!root_changes(gpu, ROOT_TABLES + TABLE_SAMPLERS, key)) {
        return;
    }
    uint32_t first = 0;
    while (first < gpu->samplers.used && gpu->sampler_keys[first / GPU_TABLE_SLOTS] != key) {
        first += GPU_TABLE_SLOTS;
    }
    if (first == gpu->samplers.used) {
        gpu->sampler_keys[first / GPU_TABLE_SLOTS] = key;
        for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
            write_sampler(gpu, bindings->samplers[slot],
                          descriptor(&gpu->samplers, gpu->samplers.used++));
        }
    }
    set_table(gpu, TABLE_SAMPLERS, &gpu->samplers, first);
}

/* A full heap is replaced, and stays alive until the GPU is done with it. The new one is larger
 * only if one submission needs the room. */
static void bind_heaps(Gpu *gpu)
{
    if (gpu->views.used + TABLE_COUNT * GPU_TABLE_SLOTS > gpu->views.capacity) {
        const uint32_t capacity =
            gpu->views.capacity * (gpu->bound.new_views > gpu->views.capacity / 2 ? 4 : 1);
        heap_init(gpu, &gpu->views, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV,
                  MIN(capacity, MAX_VIEW_CAPACITY));
        map_release(&gpu->view_tables);
        arena_release(&gpu->view_starts);
        gpu->bound.heaps = false;
    }
    if (gpu->samplers.used == gpu->samplers.capacity) {
        heap_init(gpu, &gpu->samplers, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, gpu->samplers.capacity);
        gpu->bound.heaps = false;
    }
    if (!gpu->bound.heaps && !gpu->error.fault) {
        COM(gpu->list, SetDescriptorHeaps, 2,
            (ID3D12DescriptorHeap *const[]){gpu->views.handle, gpu->samplers.handle});
        gpu->bound.heaps = true;
        gpu->bound.pipeline = NULL;
    }
}

bool gpu_use_slice(Gpu *gpu, GpuSlice slice, D3D12_RESOURCE_STATES state, uint64_t alignment)
{
    if (gpu_rule(gpu, rule_slice(gpu, slice, alignment), gpu->bound.pipeline->label)) {
        gpu_use(gpu, slice.buffer, state);
    }
    return !gpu->error.fault;
}

static void bind_pipeline(Gpu *gpu, const GpuPipeline *pipeline)
{
    Bound *bound = &gpu->bound;
    const bool switches = !bound->pipeline || bound->compute != pipeline->compute;
    bound->pipeline = pipeline;
    if (switches) {
        if (pipeline->compute) {
            COM(gpu->list, SetComputeRootSignature, gpu->root);
        } else {
            COM(gpu->list, SetGraphicsRootSignature, gpu->root);
        }
        /* vkd3d keeps the tables' offsets in push constants, which compute and graphics share, and
         * sends them again only once a table has changed. No real table starts at 1. */
        set_table(gpu, TABLE_SAMPLERS, &gpu->samplers, 1);
        for (int i = 0; i < ROOT_COUNT; i++) {
            bound->roots[i] = 0;
        }
    }
    if (bound->state != pipeline->handle) {
        COM(gpu->list, SetPipelineState, pipeline->handle);
        if (!pipeline->compute) {
            COM(gpu->list, IASetPrimitiveTopology,
                pipeline->state.lines ? D3D_PRIMITIVE_TOPOLOGY_LINELIST
                                      : D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
        }
    }
    bound->state = pipeline->handle;
    bound->compute = pipeline->compute;
}

bool gpu_bind(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings,
              const GpuTarget *target)
{
    bind_heaps(gpu);
    if (gpu->error.fault) {
        return false;
    }
    bind_pipeline(gpu, pipeline);
    for (uint32_t i = 0; i < ROOT_TABLES; i++) {
        const GpuSlice slice = i < ROOT_USER_CONSTANTS
                                   ? bindings->constants[i]
                                   : bindings->user[i - ROOT_USER_CONSTANTS].constants;
        if ((pipeline->constants_used >> i & 1) &&
            gpu_use_slice(gpu, slice, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER,
                          D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT) &&
            root_changes(gpu, i, slice.buffer->address + slice.offset)) {
            if (pipeline->compute) {
                COM(gpu->list, SetComputeRootConstantBufferView, i, gpu->bound.roots[i]);
            } else {
                COM(gpu->list, SetGraphicsRootConstantBufferView, i, gpu->bound.roots[i]);
            }
        }
    }
    /* Unused tables are set too: tier 1 asks for it, and Mesa 22 crashes on an unset sampler. */
    for (uint32_t table = 0; table < TABLE_SAMPLERS; table++) {
        if (pipeline->slots_used[table] || !gpu->bound.roots[ROOT_TABLES + table]) {
            bind_table(gpu, table, bindings, target);
        }
    }
    bind_samplers(gpu, bindings);
    return !gpu->error.fault;
}
