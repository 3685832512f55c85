/* Moves bytes to the GPU through upload memory, and reads them back. */
#include "gpu/rules.h"

#include <string.h>

enum {
    UPLOAD_BLOCK = 4 << 20,
    UPLOAD_BEFORE_SUBMIT = 16 << 20, /* It bounds the memory that a large load holds. */
    UPLOAD_ALIGNMENT = D3D12_TEXTURE_DATA_PLACEMENT_ALIGNMENT, /* The strictest use. */
};

static uint64_t align_up(uint64_t value, uint64_t alignment)
{
    return (value + alignment - 1) / alignment * alignment;
}

/* Only write to the result: reading upload memory is very slow. Null after a failure. */
static uint8_t *reserve_upload(Gpu *gpu, uint64_t size, GpuSlice *out)
{
    GpuFrame *frame = gpu_frame(gpu);
    size = align_up(size, UPLOAD_ALIGNMENT);
    while (frame->upload_index < frame->uploads.count &&
           frame->upload_used + size > frame->uploads.items[frame->upload_index]->size) {
        frame->upload_index++;
        frame->upload_used = 0;
    }
    if (frame->upload_index == frame->uploads.count) {
        const GpuBufferDesc block = {.label = "upload", .size = MAX(size, UPLOAD_BLOCK)};
        ARRAY_PUSH(frame->uploads, gpu_buffer_in(gpu, MEMORY_UPLOAD, &block));
    }
    *out = (GpuSlice){.buffer = frame->uploads.items[frame->upload_index],
                      .offset = frame->upload_used,
                      .size = size,
                      .submission = gpu->submission};
    frame->upload_used += size;
    frame->upload_total += size;
    return gpu->error.fault ? NULL : out->buffer->mapped + out->offset;
}

GpuSlice gpu_transient(Gpu *gpu, const void *bytes, size_t size)
{
    GpuSlice slice = {0};
    if (size && !gpu->error.fault) {
        uint8_t *memory = reserve_upload(gpu, size, &slice);
        if (memory) {
            memcpy(memory, bytes, size);
        }
    }
    slice.size = size;
    return slice;
}

static void submit_if_full(Gpu *gpu)
{
    if (gpu_frame(gpu)->upload_total >= UPLOAD_BEFORE_SUBMIT) {
        Error ignored; /* It sticks, so the caller's own submit reports it. */
        gpu_submit(gpu, &ignored);
    }
}

void gpu_upload(Gpu *gpu, GpuResource *buffer, uint64_t offset, const void *bytes, uint64_t size)
{
    const GpuSlice destination = {.buffer = buffer, .offset = offset, .size = size};
    if (!gpu_rule(gpu, rule_slice(gpu, destination, 1), buffer->label)) {
        return;
    }
    /* A writable buffer is filled within a frame, whose transient slices a submit would end. */
    const bool is_fixed = !buffer->writable;
    for (uint64_t done = 0; done < size && !gpu->error.fault; done += UPLOAD_BLOCK) {
        if (is_fixed) {
            submit_if_full(gpu);
        }
        const size_t piece_size = (size_t)MIN(size - done, UPLOAD_BLOCK);
        const GpuSlice piece = gpu_transient(gpu, (const char *)bytes + done, piece_size);
        gpu_use(gpu, buffer, D3D12_RESOURCE_STATE_COPY_DEST);
        if (!gpu->error.fault) {
            COM(gpu->list, CopyBufferRegion, buffer->handle, offset + done, piece.buffer->handle,
                piece.offset, piece.size);
        }
        if (is_fixed) {
            gpu_use(gpu, buffer, D3D12_RESOURCE_STATE_GENERIC_READ);
        }
    }
}

/* The distance between a texture's rows while they are in a buffer. */
static uint32_t row_pitch(GpuFormat format, uint32_t width)
{
    const uint64_t row_size = (uint64_t)width * gpu_format_size(format);
    return (uint32_t)align_up(row_size, D3D12_TEXTURE_DATA_PITCH_ALIGNMENT);
}

static D3D12_TEXTURE_COPY_LOCATION rows_in_buffer(GpuSlice slice, GpuFormat format, uint32_t width,
                                                  uint32_t rows)
{
    const D3D12_SUBRESOURCE_FOOTPRINT footprint = {.Format = gpu_native_format(format),
                                                   .Width = width,
                                                   .Height = rows,
                                                   .Depth = 1,
                                                   .RowPitch = row_pitch(format, width)};
    return (D3D12_TEXTURE_COPY_LOCATION){
        .pResource = slice.buffer->handle,
        .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
        .PlacedFootprint = {.Offset = slice.offset, .Footprint = footprint}};
}

void gpu_upload_mip(Gpu *gpu, GpuResource *texture, uint32_t mip, const uint8_t *texels)
{
    const uint32_t width = MAX(texture->width >> mip, 1);
    const uint32_t height = MAX(texture->height >> mip, 1);
    const size_t row_size = (size_t)width * gpu_format_size(texture->format);
    const size_t pitch = row_pitch(texture->format, width);
    const uint32_t rows_in_a_block = (uint32_t)(UPLOAD_BLOCK / pitch);
    const D3D12_TEXTURE_COPY_LOCATION to = {.pResource = texture->handle, .SubresourceIndex = mip};

    for (uint32_t top = 0; top < height; top += rows_in_a_block) {
        submit_if_full(gpu);
        const uint32_t rows = MIN(height - top, rows_in_a_block);
        GpuSlice slice;
        uint8_t *memory = reserve_upload(gpu, pitch * rows, &slice);
        const D3D12_TEXTURE_COPY_LOCATION from =
            rows_in_buffer(slice, texture->format, width, rows);
        if (!memory || !gpu_rule(gpu, rule_footprint(&from.PlacedFootprint), texture->label)) {
            return;
        }
        for (size_t y = 0; y < rows; y++) {
            memcpy(memory + y * pitch, texels + (top + y) * row_size, row_size);
        }
        COM(gpu->list, CopyTextureRegion, &to, 0, top, 0, &from, NULL);
    }
}

static void record_read(Gpu *gpu, GpuResource *resource, size_t size, GpuResource *copy)
{
    gpu_use(gpu, resource, D3D12_RESOURCE_STATE_COPY_SOURCE);
    const GpuSlice source = {.buffer = resource, .size = size};
    if (!gpu_rule(gpu, rule_slice(gpu, source, 1), resource->label)) {
        return;
    }
    if (resource->shape == SHAPE_BUFFER) {
        COM(gpu->list, CopyBufferRegion, copy->handle, 0, resource->handle, 0, size);
        return;
    }
    const D3D12_TEXTURE_COPY_LOCATION from = {.pResource = resource->handle};
    const D3D12_TEXTURE_COPY_LOCATION to = rows_in_buffer(
        (GpuSlice){.buffer = copy}, resource->format, resource->width, resource->height);
    COM(gpu->list, CopyTextureRegion, &to, 0, 0, 0, &from, NULL);
}

/* The GPU must be done with the copy. */
static bool take_rows(Gpu *gpu, GpuResource *copy, size_t rows, size_t pitch, void *out,
                      size_t size)
{
    const size_t row_size = size / rows;
    void *mapped = NULL;
    const D3D12_RANGE read = {.End = rows * pitch};
    if (!gpu_check(gpu, COM(copy->handle, Map, 0, &read, &mapped), "map read-back memory")) {
        return false;
    }
    for (size_t y = 0; y < rows; y++) {
        memcpy((uint8_t *)out + y * row_size, (uint8_t *)mapped + y * pitch, row_size);
    }
    const D3D12_RANGE nothing_written = {0};
    COM(copy->handle, Unmap, 0, &nothing_written);
    return true;
}

GpuResource *gpu_mailbox_create(Gpu *gpu, uint64_t size)
{
    const GpuBufferDesc desc = {.label = "read-back", .size = size};
    return gpu_buffer_in(gpu, MEMORY_READBACK, &desc);
}

bool gpu_read(Gpu *gpu, GpuResource *resource, void *out, size_t size, Error *error)
{
    const bool is_buffer = resource->shape == SHAPE_BUFFER; /* It is read as one long row. */
    const size_t rows = is_buffer ? 1 : resource->height;
    const size_t pitch = is_buffer ? size : row_pitch(resource->format, resource->width);
    GpuResource *copy = gpu_mailbox_create(gpu, rows * pitch);
    record_read(gpu, resource, size, copy);
    if (gpu_finish(gpu, error)) {
        take_rows(gpu, copy, rows, pitch, out, size);
    }
    shared_release(copy);
    return gpu_report(gpu, error);
}

void gpu_post(Gpu *gpu, GpuResource *buffer, GpuResource *mailbox)
{
    record_read(gpu, buffer, (size_t)mailbox->size, mailbox);
    mailbox->used_in = gpu->submission;
}

bool gpu_try_read(Gpu *gpu, GpuResource *mailbox, void *out, size_t size)
{
    const bool has_come =
        !gpu->error.fault && COM0(gpu->fence, GetCompletedValue) >= mailbox->used_in;
    return has_come && take_rows(gpu, mailbox, 1, size, out, size);
}
