/* Makes buffers and textures, and counts their memory. */
#include "gpu/device.h"

#include <assert.h>
#include <stdio.h>

enum { SMALLEST_BUFFER = 16 }; /* So that an empty one still has an element to bind. */

static const struct {
    DXGI_FORMAT native;
    uint32_t size;
} formats[] = {
    [GPU_NO_FORMAT] = {DXGI_FORMAT_UNKNOWN, 1},
    [GPU_RGBA8] = {DXGI_FORMAT_R8G8B8A8_UNORM, 4},
    [GPU_RGBA8_SRGB] = {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4},
    [GPU_BGRA8] = {DXGI_FORMAT_B8G8R8A8_UNORM, 4},
    [GPU_RGBA16F] = {DXGI_FORMAT_R16G16B16A16_FLOAT, 8},
    [GPU_RGBA32F] = {DXGI_FORMAT_R32G32B32A32_FLOAT, 16},
    [GPU_RGBA32U] = {DXGI_FORMAT_R32G32B32A32_UINT, 16},
    [GPU_R32U] = {DXGI_FORMAT_R32_UINT, 4},
    [GPU_R32F] = {DXGI_FORMAT_R32_FLOAT, 4},
    [GPU_DEPTH] = {DXGI_FORMAT_R32_FLOAT, 4}, /* As a shader reads it. */
};
static_assert(COUNT_OF(formats) == GPU_FORMAT_COUNT, "every format has a row");

static const struct {
    D3D12_HEAP_TYPE heap;
    D3D12_RESOURCE_STATES first_state; /* Of a buffer. */
} memories[] = {
    [MEMORY_DEVICE] = {D3D12_HEAP_TYPE_DEFAULT, D3D12_RESOURCE_STATE_COMMON},
    [MEMORY_UPLOAD] = {D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ},
    [MEMORY_READBACK] = {D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST},
};

DXGI_FORMAT gpu_native_format(GpuFormat format)
{
    return formats[format].native;
}

uint32_t gpu_format_size(GpuFormat format)
{
    return formats[format].size;
}

static void destroy_resource(void *object)
{
    GpuResource *resource = object;
    if (resource->memory == MEMORY_DEVICE) {
        resource->gpu->memory_in_use -= resource->size;
    }
    gpu_retire(resource->gpu, resource->handle);
    gpu_retire(resource->gpu, resource->target_view);
}

/* A shared copy of `facts`, with a key that no other resource ever has. */
static GpuResource *create_record(Gpu *gpu, GpuResource facts)
{
    gpu->resource_serial++;
    const uint64_t key = HASH_VALUE(0, gpu->resource_serial);
    GpuResource *resource = shared_create(sizeof *resource, key, destroy_resource);
    facts.shared = resource->shared;
    facts.gpu = gpu;
    *resource = facts;
    if (resource->memory == MEMORY_DEVICE) {
        gpu->memory_in_use += resource->size;
    }
    return resource;
}

uint64_t gpu_promised_size(uint64_t adapter_memory)
{
    return CLAMP(adapter_memory / 4, 128 * BYTES_PER_MIB, 2048 * BYTES_PER_MIB);
}

static void refuse_as_too_large(const GpuResource *resource)
{
    Gpu *gpu = resource->gpu;
    error_fill(&gpu->error, FAULT_MACHINE,
               "the scene is too large for %s: \"%s\" needs %llu MiB in one piece, and only %llu "
               "MiB is sure to fit; "
               "make that smaller, or pick another --adapter",
               gpu->adapter.name, resource->label,
               (unsigned long long)(resource->size / BYTES_PER_MIB),
               (unsigned long long)(gpu_promised_size(gpu->adapter.memory) / BYTES_PER_MIB));
}

/* Most drivers give more than is promised, so a larger resource is tried before it is refused. */
static bool commit(GpuResource *resource, const D3D12_RESOURCE_DESC *desc,
                   const D3D12_CLEAR_VALUE *clear)
{
    Gpu *gpu = resource->gpu;
    if (gpu->error.fault) {
        return false;
    }
    if (resource->shape == SHAPE_BUFFER && resource->size > UINT32_MAX) { /* No view reaches. */
        refuse_as_too_large(resource);
        return false;
    }
    const D3D12_HEAP_PROPERTIES heap = {.Type = memories[resource->memory].heap};
    const HRESULT result =
        COM(gpu->device, CreateCommittedResource, &heap, D3D12_HEAP_FLAG_NONE, desc,
            resource->state, clear, &IID_ID3D12Resource, (void **)&resource->handle);
    char action[128];
    snprintf(action, sizeof action, "create \"%s\" (%u MiB)", resource->label,
             (unsigned)(resource->size / BYTES_PER_MIB));
    if (gpu_check(gpu, result, action)) {
        gpu_label(resource->handle, resource->label);
        return true;
    }
    if (!gpu->lost && resource->size > gpu_promised_size(gpu->adapter.memory)) {
        refuse_as_too_large(resource);
    }
    return false;
}

/* Mesa's software driver compiles a shader again whenever the size of a buffer that it reads
 * becomes a power of two, or stops being one. So none is. */
static uint64_t padded_size(const GpuResource *buffer)
{
    const bool is_power_of_two = (buffer->size & (buffer->size - 1)) == 0;
    return is_power_of_two && buffer->format != GPU_NO_FORMAT ? buffer->size + sizeof(uint32_t)
                                                              : buffer->size;
}

GpuResource *gpu_buffer_in(Gpu *gpu, Memory memory, const GpuBufferDesc *desc)
{
    const GpuResource facts = {.label = desc->label,
                               .memory = memory,
                               .format = desc->format,
                               .shape = SHAPE_BUFFER,
                               .size = MAX(desc->size, SMALLEST_BUFFER),
                               .writable = desc->writable,
                               .state = memories[memory].first_state};
    D3D12_RESOURCE_DESC native = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                  .Width = padded_size(&facts),
                                  .Height = 1,
                                  .DepthOrArraySize = 1,
                                  .MipLevels = 1,
                                  .SampleDesc.Count = 1,
                                  .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
    if (desc->writable) {
        native.Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    }
    GpuResource *buffer = create_record(gpu, facts);
    if (!commit(buffer, &native, NULL)) {
        return buffer;
    }
    buffer->address = COM0(buffer->handle, GetGPUVirtualAddress);
    if (memory == MEMORY_UPLOAD) {
        const D3D12_RANGE nothing_read = {0};
        const HRESULT result = COM(buffer->handle, Map, 0, &nothing_read, (void **)&buffer->mapped);
        gpu_check(gpu, result, "map upload memory");
    }
    return buffer;
}

GpuResource *gpu_buffer_create(Gpu *gpu, const GpuBufferDesc *desc)
{
    return gpu_buffer_in(gpu, MEMORY_DEVICE, desc);
}

static void create_color_view(Gpu *gpu, GpuResource *target)
{
    Heap heap = {0};
    if (heap_init(gpu, &heap, D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1)) {
        target->target_view = heap.handle;
        target->view = heap.cpu;
        COM(gpu->device, CreateRenderTargetView, target->handle, NULL, target->view);
    }
}

static void create_depth_views(Gpu *gpu, GpuResource *target)
{
    Heap heap = {0};
    if (!heap_init(gpu, &heap, D3D12_DESCRIPTOR_HEAP_TYPE_DSV, 2)) {
        return;
    }
    target->target_view = heap.handle;
    target->view = heap.cpu;
    target->read_only_view.ptr = heap.cpu.ptr + heap.stride;
    D3D12_DEPTH_STENCIL_VIEW_DESC view = {.Format = DXGI_FORMAT_D32_FLOAT,
                                          .ViewDimension = target->samples > 1
                                                               ? D3D12_DSV_DIMENSION_TEXTURE2DMS
                                                               : D3D12_DSV_DIMENSION_TEXTURE2D};
    COM(gpu->device, CreateDepthStencilView, target->handle, &view, target->view);
    view.Flags = D3D12_DSV_FLAG_READ_ONLY_DEPTH;
    COM(gpu->device, CreateDepthStencilView, target->handle, &view, target->read_only_view);
}

static void init_color_target(GpuResource *target, D3D12_RESOURCE_DESC native)
{
    D3D12_CLEAR_VALUE clear = {.Format = native.Format};
    memcpy(clear.Color, target->clear_color, sizeof clear.Color);
    native.Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET;
    if (target->writable) {
        native.Flags |= D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS;
    }
    target->state = D3D12_RESOURCE_STATE_RENDER_TARGET;
    if (commit(target, &native, &clear)) {
        create_color_view(target->gpu, target);
    }
}

static void init_depth_target(GpuResource *target, D3D12_RESOURCE_DESC native)
{
    const D3D12_CLEAR_VALUE clear = {.Format = DXGI_FORMAT_D32_FLOAT};
    native.Format = DXGI_FORMAT_R32_TYPELESS; /* So that shaders can read it too. */
    native.Flags = D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL;
    target->state = D3D12_RESOURCE_STATE_DEPTH_WRITE;
    if (commit(target, &native, &clear)) {
        create_depth_views(target->gpu, target);
    }
}

static void init_filled_texture(GpuResource *texture, D3D12_RESOURCE_DESC native, void *const *mips)
{
    texture->state = D3D12_RESOURCE_STATE_COPY_DEST;
    if (!commit(texture, &native, NULL)) {
        return;
    }
    for (uint32_t mip = 0; mip < texture->mip_count; mip++) {
        gpu_upload_mip(texture->gpu, texture, mip, mips[mip]);
    }
    gpu_use(texture->gpu, texture, SHADER_READ_STATE);
}

static BindingShape texture_shape(const GpuTextureDesc *desc)
{
    if (desc->layer_count > 0) {
        return SHAPE_LAYERED;
    }
    return desc->samples > 1 ? SHAPE_MULTISAMPLED : SHAPE_TEXTURE;
}

GpuResource *gpu_texture_create(Gpu *gpu, const GpuTextureDesc *desc)
{
    const uint32_t samples = MAX(desc->samples, 1);
    const uint32_t layers = MAX(desc->layer_count, 1);
    const uint64_t sample_total = (uint64_t)desc->width * desc->height * samples * layers;
    const GpuResource facts = {.label = desc->label,
                               .format = desc->format,
                               .shape = texture_shape(desc),
                               .width = desc->width,
                               .height = desc->height,
                               .samples = samples,
                               .mip_count = MAX(desc->mip_count, 1),
                               .layer_count = layers,
                               .size = sample_total * formats[desc->format].size,
                               .writable = desc->writable,
                               .is_target = !desc->mips};
    const D3D12_RESOURCE_DESC native = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                        .Width = desc->width,
                                        .Height = desc->height,
                                        .DepthOrArraySize = (UINT16)layers,
                                        .MipLevels = (UINT16)facts.mip_count,
                                        .Format = formats[desc->format].native,
                                        .SampleDesc.Count = samples};
    GpuResource *texture = create_record(gpu, facts);
    if (desc->mips) {
        init_filled_texture(texture, native, desc->mips);
    } else if (desc->format == GPU_DEPTH) {
        init_depth_target(texture, native);
    } else {
        memcpy(texture->clear_color, desc->clear_color, sizeof texture->clear_color);
        init_color_target(texture, native);
    }
    return texture;
}

GpuResource *gpu_wrap_back_buffer(Gpu *gpu, ID3D12Resource *handle, uint32_t width, uint32_t height)
{
    const GpuResource facts = {.handle = handle,
                               .label = "back buffer",
                               .format = GPU_BGRA8,
                               .shape = SHAPE_TEXTURE,
                               .width = width,
                               .height = height,
                               .samples = 1,
                               .mip_count = 1,
                               .is_target = true,
                               .is_back_buffer = true,
                               .state = D3D12_RESOURCE_STATE_PRESENT};
    GpuResource *image = create_record(gpu, facts);
    create_color_view(gpu, image);
    return image;
}

void gpu_release_back_buffer(GpuResource *resource)
{
    if (resource) {
        direct3d_release(resource->handle);
        resource->handle = NULL;
    }
    shared_release(resource);
}
