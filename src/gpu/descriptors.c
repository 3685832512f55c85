/* Descriptor heaps, and the tables in them. A table is written once, and found again by its key. */
#include "gpu/device.h"

enum { MAX_ANISOTROPY = 16, HEAP_GROWTH = 4 };

bool heap_init(Gpu *gpu, Heap *heap, D3D12_DESCRIPTOR_HEAP_TYPE type, uint32_t capacity)
{
    const bool is_for_shaders = type == D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV ||
                                type == D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER;
    const D3D12_DESCRIPTOR_HEAP_DESC desc = {
        .Type = type,
        .NumDescriptors = capacity,
        .Flags = is_for_shaders ? D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE
                                : D3D12_DESCRIPTOR_HEAP_FLAG_NONE};
    gpu_retire(gpu, heap->handle);
    *heap = (Heap){.stride = COM(gpu->device, GetDescriptorHandleIncrementSize, type),
                   .capacity = capacity};
    if (gpu->error.fault) {
        return false;
    }
    const HRESULT result = COM(gpu->device, CreateDescriptorHeap, &desc, &IID_ID3D12DescriptorHeap,
                               (void **)&heap->handle);
    if (!gpu_check(gpu, result, "create a descriptor heap")) {
        return false;
    }
    COM(heap->handle, GetCPUDescriptorHandleForHeapStart, &heap->cpu);
    if (is_for_shaders) {
        COM(heap->handle, GetGPUDescriptorHandleForHeapStart, &heap->gpu);
    }
    return true;
}

static D3D12_CPU_DESCRIPTOR_HANDLE take_descriptor(Heap *heap)
{
    const size_t index = heap->used++;
    return (D3D12_CPU_DESCRIPTOR_HANDLE){.ptr = heap->cpu.ptr + index * heap->stride};
}

/* A full heap is replaced, and stays alive until the GPU is done with it. The new one is larger
 * only if one submission needs the room. */
void gpu_make_room_for_tables(Gpu *gpu)
{
    if (gpu->views.used + TABLE_COUNT * GPU_TABLE_SLOTS > gpu->views.capacity) {
        uint32_t capacity = gpu->views.capacity;
        if (gpu->bound.new_views > capacity / 2) {
            capacity = MIN(capacity * HEAP_GROWTH, MAX_VIEW_CAPACITY);
        }
        heap_init(gpu, &gpu->views, D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, capacity);
        map_release(&gpu->view_tables);
        arena_release(&gpu->view_starts);
        gpu->bound.heaps = false;
    }
    if (gpu->samplers.used == gpu->samplers.capacity) {
        heap_init(gpu, &gpu->samplers, D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, gpu->samplers.capacity);
        gpu->bound.heaps = false;
    }
}

static UINT element_count(const GpuResource *buffer)
{
    return (UINT)(buffer->size / gpu_format_size(buffer->format));
}

static void write_writable_view(Gpu *gpu, const GpuResource *resource)
{
    D3D12_UNORDERED_ACCESS_VIEW_DESC view = {.Format = gpu_native_format(resource->format),
                                             .ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2D};
    if (resource->shape == SHAPE_BUFFER) {
        view.ViewDimension = D3D12_UAV_DIMENSION_BUFFER;
        view.Buffer.NumElements = element_count(resource);
    } else if (resource->shape == SHAPE_LAYERED) {
        view.ViewDimension = D3D12_UAV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray = (D3D12_TEX2D_ARRAY_UAV){.ArraySize = resource->layer_count};
    }
    COM(gpu->device, CreateUnorderedAccessView, resource->handle, NULL, &view,
        take_descriptor(&gpu->views));
}

static void write_read_only_view(Gpu *gpu, const GpuResource *resource)
{
    D3D12_SHADER_RESOURCE_VIEW_DESC view = {
        .Format = gpu_native_format(resource->format),
        .Shader4ComponentMapping = D3D12_DEFAULT_SHADER_4_COMPONENT_MAPPING,
    };
    if (resource->shape == SHAPE_BUFFER) {
        view.ViewDimension = D3D12_SRV_DIMENSION_BUFFER;
        view.Buffer = (D3D12_BUFFER_SRV){.NumElements = element_count(resource)};
    } else if (resource->shape == SHAPE_TEXTURE) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2D;
        view.Texture2D = (D3D12_TEX2D_SRV){.MipLevels = resource->mip_count};
    } else if (resource->shape == SHAPE_LAYERED) {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DARRAY;
        view.Texture2DArray =
            (D3D12_TEX2D_ARRAY_SRV){.MipLevels = 1, .ArraySize = resource->layer_count};
    } else {
        view.ViewDimension = D3D12_SRV_DIMENSION_TEXTURE2DMS;
    }
    COM(gpu->device, CreateShaderResourceView, resource->handle, &view,
        take_descriptor(&gpu->views));
}

/* No resource's key is ever reused, so a stale table is never found. */
uint32_t gpu_view_table(Gpu *gpu, uint32_t table, uint64_t key, GpuResource *const *resources)
{
    /* An empty slot gets a null descriptor, since the lower tiers want a whole table filled. */
    static const GpuResource nothing = {
        .shape = SHAPE_BUFFER, .format = GPU_R32U, .size = sizeof(uint32_t)};
    uint32_t *first = map_get(&gpu->view_tables, key);
    if (first) {
        return *first;
    }
    first = ARENA_NEW(&gpu->view_starts, uint32_t, 1);
    *first = gpu->views.used;
    map_put(&gpu->view_tables, key, first);
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        const GpuResource *resource = resources[slot] ? resources[slot] : &nothing;
        if (table == TABLE_WRITABLE) {
            write_writable_view(gpu, resource);
        } else {
            write_read_only_view(gpu, resource);
        }
    }
    gpu->bound.new_views += GPU_TABLE_SLOTS;
    return *first;
}

D3D12_TEXTURE_ADDRESS_MODE gpu_native_wrap(GpuWrap wrap)
{
    static const D3D12_TEXTURE_ADDRESS_MODE modes[] = {
        [GPU_WRAP_REPEAT] = D3D12_TEXTURE_ADDRESS_MODE_WRAP,
        [GPU_WRAP_CLAMP] = D3D12_TEXTURE_ADDRESS_MODE_CLAMP,
        [GPU_WRAP_MIRROR] = D3D12_TEXTURE_ADDRESS_MODE_MIRROR,
    };
    return modes[wrap];
}

static void write_sampler(Gpu *gpu, GpuSampler sampler)
{
    static const D3D12_FILTER filters[] = {
        [GPU_FILTER_LINEAR] = D3D12_FILTER_MIN_MAG_MIP_LINEAR,
        [GPU_FILTER_POINT] = D3D12_FILTER_MIN_MAG_MIP_POINT,
        [GPU_FILTER_ANISOTROPIC] = D3D12_FILTER_ANISOTROPIC,
    };
    /* Mesa's software driver blurs, slowly, when asked for anisotropy. */
    if (sampler.filter == GPU_FILTER_ANISOTROPIC && gpu->adapter.software) {
        sampler.filter = GPU_FILTER_LINEAR;
    }
    const D3D12_SAMPLER_DESC desc = {.Filter = filters[sampler.filter],
                                     .AddressU = gpu_native_wrap(sampler.wrap_u),
                                     .AddressV = gpu_native_wrap(sampler.wrap_v),
                                     .AddressW = D3D12_TEXTURE_ADDRESS_MODE_WRAP,
                                     .MaxAnisotropy = MAX_ANISOTROPY,
                                     .ComparisonFunc = D3D12_COMPARISON_FUNC_NEVER,
                                     .MaxLOD = D3D12_FLOAT32_MAX};
    COM(gpu->device, CreateSampler, &desc, take_descriptor(&gpu->samplers));
}

uint32_t gpu_sampler_table(Gpu *gpu, uint64_t key, const GpuSampler *samplers)
{
    const uint32_t table_count = gpu->samplers.used / GPU_TABLE_SLOTS;
    for (uint32_t i = 0; i < table_count; i++) {
        if (gpu->sampler_keys[i] == key) {
            return i * GPU_TABLE_SLOTS;
        }
    }
    gpu->sampler_keys[table_count] = key;
    for (uint32_t slot = 0; slot < GPU_TABLE_SLOTS; slot++) {
        write_sampler(gpu, samplers[slot]);
    }
    return table_count * GPU_TABLE_SLOTS;
}
