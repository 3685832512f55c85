/* Buffers and textures: their creation, states, uploads and read-back. */
#include "gpu/rules.h"

#include <assert.h>
#include <string.h>

enum { UPLOAD_BLOCK = 4 << 20, UPLOAD_BEFORE_SUBMIT = 16 << 20, UPLOAD_ALIGNMENT = 512 };

static const struct {
    DXGI_FORMAT native;
    uint32_t size;
} formats[] = {{DXGI_FORMAT_UNKNOWN, 1},
               {DXGI_FORMAT_R8G8B8A8_UNORM, 4},
               {DXGI_FORMAT_R8G8B8A8_UNORM_SRGB, 4},
               {DXGI_FORMAT_B8G8R8A8_UNORM, 4},
               {DXGI_FORMAT_R16G16B16A16_FLOAT, 8},
               {DXGI_FORMAT_R32G32B32A32_FLOAT, 16},
               {DXGI_FORMAT_R32G32B32A32_UINT, 16},
               {DXGI_FORMAT_R32G32_UINT, 8},
               {DXGI_FORMAT_R32_UINT, 4},
               {DXGI_FORMAT_R32_FLOAT, 4},
               {DXGI_FORMAT_R32_FLOAT, 4}};
static_assert(COUNT_OF(formats) == GPU_FORMAT_COUNT, "every format has a row");

DXGI_FORMAT gpu_native_format(GpuFormat format)
{
    return formats[format].native;
}

uint32_t gpu_format_size(GpuFormat format)
{
    return formats[format].size;
}

static uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

static void destroy_resource(void *object)
{
    GpuResource *resource = object;
    resource->gpu->memory_in_use -= resource->memory == MEMORY_DEVICE ? resource->size : 0;
    gpu_retire(resource->gpu, resource->handle);
    gpu_retire(resource->gpu, resource->target_view);
}

static GpuResource *create_record(Gpu *gpu, const GpuResource *facts)
{
    gpu->resource_serial++;
    GpuResource *resource =
        shared_create(sizeof *resource, HASH_VALUE(0, gpu->resource_serial), destroy_resource);
    const Shared shared = resource->shared;
    *resource = *facts;
    resource->shared = shared;
    resource->gpu = gpu;
    gpu->memory_in_use += facts->memory == MEMORY_DEVICE ? facts->size : 0;
    return resource;
}

static bool commit(GpuResource *resource, const D3D12_RESOURCE_DESC *desc,
                   const D3D12_CLEAR_VALUE *clear)
{
    static const D3D12_HEAP_TYPE heaps[] = {D3D12_HEAP_TYPE_DEFAULT, D3D12_HEAP_TYPE_UPLOAD,
                                            D3D12_HEAP_TYPE_READBACK};
    Gpu *gpu = resource->gpu;
    char action[128];
    snprintf(action, sizeof action, "create \"%s\" (%u MiB)", resource->label,
             (unsigned)(resource->size >> 20));
    if (gpu->error.fault ||
        !gpu_check(gpu,
                   COM(gpu->device, CreateCommittedResource,
                       &(D3D12_HEAP_PROPERTIES){.Type = heaps[resource->memory]},
                       D3D12_HEAP_FLAG_NONE, desc, resource->state, clear, &IID_ID3D12Resource,
                       (void **)&resource->handle),
                   action)) {
        return false;
    }
    gpu_label(resource->handle, resource->label);
    return true;
}

GpuResource *gpu_buffer_in(Gpu *gpu, Memory memory, const GpuBufferDesc *desc)
{
    static const D3D12_RESOURCE_STATES states[] = {D3D12_RESOURCE_STATE_COMMON,
                                                   D3D12_RESOURCE_STATE_GENERIC_READ,
                                                   D3D12_RESOURCE_STATE_COPY_DEST};
    GpuResource *buffer = create_record(gpu, &(GpuResource){.label = desc->label,
                                                            .memory = memory,
                                                            .format = desc->format,
                                                            .shape = SHAPE_BUFFER,
                                                            .size = MAX(desc->size, 16),
                                                            .writable = desc->writable,
                                                            .state = states[memory]});
    const D3D12_RESOURCE_DESC native = {.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                        .Width = buffer->size,
                                        .Height = 1,
                                        .DepthOrArraySize = 1,
                                        .MipLevels = 1,
                                        .SampleDesc.Count = 1,
                                        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
                                        .Flags = desc->writable
                                                     ? D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS
                                                     : D3D12_RESOURCE_FLAG_NONE};
    if (commit(buffer, &native, NULL)) {
        buffer->address = COM0(buffer->handle, GetGPUVirtualAddress);
        if (memory == MEMORY_UPLOAD) {
            gpu_check(gpu,
                      COM(buffer->handle, Map, 0, &(D3D12_RANGE){0, 0}, (void **)&buffer->mapped),
                      "map upload memory");
        }
    }
    return buffer;
}

GpuResource *gpu_buffer_create(Gpu *gpu, const GpuBufferDesc *desc)
{
    return gpu_buffer_in(gpu, MEMORY_DEVICE, desc);
}

static void barrier(Gpu *gpu, GpuResource *resource, D3D12_RESOURCE_STATES after)
{
    if (gpu_rule(gpu, rule_transition(resource, after), resource->label)) {
        const D3D12_RESOURCE_BARRIER transition = {
            .Type = D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
            .Transition = {resource->handle, D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                           resource->state, after}};
        COM(gpu->list, ResourceBarrier, 1, &transition);
        resource->state = after;
    }
}

static void order_writes(Gpu *gpu, const GpuResource *resource)
{
    COM(gpu->list, ResourceBarrier, 1,
        &(D3D12_RESOURCE_BARRIER){.Type = D3D12_RESOURCE_BARRIER_TYPE_UAV,
                                  .UAV = {resource->handle}});
}

/* A buffer decays to COMMON after each submission. A fixed one is then only read, and promotes by
 * itself. Textures are always moved by barriers, so they never promote or decay. */
void gpu_use(Gpu *gpu, GpuResource *resource, D3D12_RESOURCE_STATES state)
{
    if (gpu->error.fault || resource->memory == MEMORY_UPLOAD) {
        return;
    }
    const bool first = resource->used_in != gpu->submission,
               buffer = resource->shape == SHAPE_BUFFER;
    const bool reads =
        state != D3D12_RESOURCE_STATE_COPY_DEST && state != D3D12_RESOURCE_STATE_UNORDERED_ACCESS;
    resource->used_in = gpu->submission;
    if (buffer && !resource->writable && reads) {
        resource->state = first ? D3D12_RESOURCE_STATE_GENERIC_READ : resource->state;
        state = D3D12_RESOURCE_STATE_GENERIC_READ;
    } else if (buffer && first) {
        resource->state = D3D12_RESOURCE_STATE_COMMON;
        if (resource->writable) {
            ARRAY_PUSH(gpu->writable_in_use, shared_retain(resource));
            order_writes(gpu, &(GpuResource){0});
        }
    }
    if (resource->state != state) {
        barrier(gpu, resource, state);
    } else if (state == D3D12_RESOURCE_STATE_UNORDERED_ACCESS) {
        order_writes(gpu, resource);
    }
}

/* Only write to the result: reading upload memory is very slow. Null after a failure. */
static uint8_t *reserve_upload(Gpu *gpu, uint64_t size, GpuSlice *out)
{
    Frame *frame = gpu_frame(gpu);
    size = align_up(size, UPLOAD_ALIGNMENT);
    while (frame->upload_index < frame->uploads.count &&
           frame->upload_used + size > frame->uploads.items[frame->upload_index]->size) {
        frame->upload_index++;
        frame->upload_used = 0;
    }
    if (frame->upload_index == frame->uploads.count) {
        ARRAY_PUSH(
            frame->uploads,
            gpu_buffer_in(gpu, MEMORY_UPLOAD,
                          &(GpuBufferDesc){.label = "upload", .size = MAX(size, UPLOAD_BLOCK)}));
    }
    *out = (GpuSlice){frame->uploads.items[frame->upload_index], frame->upload_used, size,
                      gpu->submission};
    frame->upload_used += size;
    frame->upload_total += size;
    return gpu->error.fault ? NULL : out->buffer->mapped + out->offset;
}

GpuSlice gpu_transient(Gpu *gpu, const void *bytes, size_t size)
{
    GpuSlice slice = {0};
    uint8_t *memory = size && !gpu->error.fault ? reserve_upload(gpu, size, &slice) : NULL;
    if (memory) {
        memcpy(memory, bytes, size);
    }
    slice.size = size;
    return slice;
}

static void submit_if_full(Gpu *gpu)
{
    Error sticks;
    if (gpu_frame(gpu)->upload_total >= UPLOAD_BEFORE_SUBMIT) {
        gpu_submit(gpu, &sticks);
    }
}

void gpu_upload(Gpu *gpu, GpuResource *buffer, uint64_t offset, const void *bytes, uint64_t size)
{
    for (uint64_t done = 0;
         done < size &&
         gpu_rule(gpu, rule_slice(gpu, (GpuSlice){buffer, offset, size, 0}, 1), buffer->label);
         done += UPLOAD_BLOCK) {
        if (!buffer->writable) {
            submit_if_full(gpu);
        }
        const GpuSlice piece =
            gpu_transient(gpu, (const char *)bytes + done, (size_t)MIN(size - done, UPLOAD_BLOCK));
        gpu_use(gpu, buffer, D3D12_RESOURCE_STATE_COPY_DEST);
        if (!gpu->error.fault) {
            COM(gpu->list, CopyBufferRegion, buffer->handle, offset + done, piece.buffer->handle,
                piece.offset, piece.size);
        }
        if (!buffer->writable) {
            gpu_use(gpu, buffer, D3D12_RESOURCE_STATE_GENERIC_READ);
        }
    }
}

static D3D12_TEXTURE_COPY_LOCATION rows_in_buffer(const GpuResource *texture, uint32_t width,
                                                  uint32_t rows)
{
    const uint32_t pitch = (uint32_t)align_up((uint64_t)width * formats[texture->format].size,
                                              D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
    return (D3D12_TEXTURE_COPY_LOCATION){
        .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
        .PlacedFootprint.Footprint = {formats[texture->format].native, width, rows, 1, pitch}};
}

static void upload_mip(Gpu *gpu, GpuResource *texture, uint32_t mip, const uint8_t *texels)
{
    const uint32_t width = MAX(texture->width >> mip, 1), height = MAX(texture->height >> mip, 1);
    const size_t row_size = (size_t)width * formats[texture->format].size,
                 pitch = rows_in_buffer(texture, width, 1).PlacedFootprint.Footprint.RowPitch;
    for (uint32_t top = 0, rows = 0; top < height; top += rows) {
        submit_if_full(gpu);
        rows = MIN(height - top, (uint32_t)(UPLOAD_BLOCK / pitch));
        GpuSlice slice;
        uint8_t *memory = reserve_upload(gpu, pitch * rows, &slice);
        D3D12_TEXTURE_COPY_LOCATION from = rows_in_buffer(texture, width, rows);
        from.pResource = slice.buffer->handle;
        from.PlacedFootprint.Offset = slice.offset;
        if (!memory || !gpu_rule(gpu, rule_footprint(&from.PlacedFootprint), texture->label)) {
            return;
        }
        for (size_t y = 0; y < rows; y++) {
            memcpy(memory + y * pitch, texels + (top + y) * row_size, row_size);
        }
        COM(gpu->list, CopyTextureRegion,
            &(D3D12_TEXTURE_COPY_LOCATION){.pResource = texture->handle, .SubresourceIndex = mip},
            0, top, 0, &from, NULL);
    }
}

static void create_target_view(Gpu *gpu, GpuResource *target)
{
    const bool depth = target->format == GPU_DEPTH;
    Heap heap = {0};
    if (!heap_init(gpu, &heap,
                   depth ? D3D12_DESCRIPTOR_HEAP_TYPE_DSV : D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 2)) {
        return;
    }
    target->target_view = heap.handle;
    target->view = heap.cpu;
    target->read_only_view.ptr = heap.cpu.ptr + heap.stride;
    D3D12_DEPTH_STENCIL_VIEW_DESC view = {.Format = DXGI_FORMAT_D32_FLOAT,
                                          .ViewDimension = target->samples > 1
                                                               ? D3D12_DSV_DIMENSION_TEXTURE2DMS
                                                               : D3D12_DSV_DIMENSION_TEXTURE2D};
    if (depth) {
        COM(gpu->device, CreateDepthStencilView, target->handle, &view, heap.cpu);
        view.Flags = D3D12_DSV_FLAG_READ_ONLY_DEPTH;
        COM(gpu->device, CreateDepthStencilView, target->handle, &view, target->read_only_view);
    } else {
        COM(gpu->device, CreateRenderTargetView, target->handle, NULL, heap.cpu);
    }
}

GpuResource *gpu_texture_create(Gpu *gpu, const GpuTextureDesc *desc)
{
    const bool target = !desc->mips, depth = desc->format == GPU_DEPTH;
    const uint32_t samples = MAX(desc->samples, 1);
    GpuResource *texture =
        create_record(gpu, &(GpuResource){.label = desc->label,
                                          .format = desc->format,
                                          .shape = samples > 1 ? SHAPE_MULTISAMPLED : SHAPE_TEXTURE,
                                          .width = desc->width,
                                          .height = desc->height,
                                          .samples = samples,
                                          .mip_count = MAX(desc->mip_count, 1),
                                          .size = (uint64_t)desc->width * desc->height * samples *
                                                  formats[desc->format].size,
                                          .is_target = target,
                                          .state = !target ? D3D12_RESOURCE_STATE_COPY_DEST
                                                   : depth ? D3D12_RESOURCE_STATE_DEPTH_WRITE
                                                           : D3D12_RESOURCE_STATE_RENDER_TARGET});
    const D3D12_RESOURCE_DESC native = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                        .Width = desc->width,
                                        .Height = desc->height,
                                        .DepthOrArraySize = 1,
                                        .MipLevels = (UINT16)texture->mip_count,
                                        .Format = depth ? DXGI_FORMAT_R32_TYPELESS
                                                        : formats[desc->format].native,
                                        .SampleDesc.Count = samples,
                                        .Flags = !target ? D3D12_RESOURCE_FLAG_NONE
                                                 : depth ? D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL
                                                         : D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    const D3D12_CLEAR_VALUE clear = {.Format = depth ? DXGI_FORMAT_D32_FLOAT : native.Format};
    if (!commit(texture, &native, target ? &clear : NULL)) {
        return texture;
    }
    if (target) {
        create_target_view(gpu, texture);
    } else {
        for (uint32_t mip = 0; mip < texture->mip_count; mip++) {
            upload_mip(gpu, texture, mip, desc->mips[mip]);
        }
        gpu_use(gpu, texture, SHADER_READ_STATE);
    }
    return texture;
}

GpuResource *gpu_wrap_back_buffer(Gpu *gpu, ID3D12Resource *handle, uint32_t width, uint32_t height)
{
    GpuResource *image = create_record(gpu, &(GpuResource){.handle = handle,
                                                           .label = "back buffer",
                                                           .format = GPU_BGRA8,
                                                           .shape = SHAPE_TEXTURE,
                                                           .width = width,
                                                           .height = height,
                                                           .samples = 1,
                                                           .mip_count = 1,
                                                           .is_target = true,
                                                           .state = D3D12_RESOURCE_STATE_PRESENT});
    create_target_view(gpu, image);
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

bool gpu_read(Gpu *gpu, GpuResource *resource, void *out, size_t size, Error *error)
{
    const bool buffer = resource->shape == SHAPE_BUFFER;
    D3D12_TEXTURE_COPY_LOCATION to = rows_in_buffer(resource, resource->width, resource->height);
    const size_t rows = buffer ? 1 : resource->height,
                 pitch = buffer ? size : to.PlacedFootprint.Footprint.RowPitch;
    GpuResource *copy = gpu_buffer_in(gpu, MEMORY_READBACK,
                                      &(GpuBufferDesc){.label = "read-back", .size = rows * pitch});
    to.pResource = copy->handle;
    gpu_use(gpu, resource, D3D12_RESOURCE_STATE_COPY_SOURCE);
    if (gpu_rule(gpu, rule_slice(gpu, (GpuSlice){resource, 0, size, 0}, 1), resource->label)) {
        if (buffer) {
            COM(gpu->list, CopyBufferRegion, copy->handle, 0, resource->handle, 0, size);
        } else {
            COM(gpu->list, CopyTextureRegion, &to, 0, 0, 0,
                &(D3D12_TEXTURE_COPY_LOCATION){.pResource = resource->handle}, NULL);
        }
    }
    const uint8_t *mapped = NULL;
    if (gpu_finish(gpu, error) &&
        gpu_check(gpu, COM(copy->handle, Map, 0, &(D3D12_RANGE){0, rows * pitch}, (void **)&mapped),
                  "map read-back memory")) {
        for (size_t y = 0; y < rows; y++) {
            memcpy((uint8_t *)out + y * (size / rows), mapped + y * pitch, size / rows);
        }
        COM(copy->handle, Unmap, 0, &(D3D12_RANGE){0, 0});
    }
    shared_release(copy);
    *error = gpu->error.fault ? gpu->error : *error;
    return !gpu->error.fault;
}
