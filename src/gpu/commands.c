/* Records clears, draws and dispatches. */
#include "gpu/rules.h"

enum { VERTEX_STREAM_ALIGNMENT = 4, ARGUMENT_ALIGNMENT = 4 };

void gpu_clear(Gpu *gpu, GpuResource *target, const float color[4])
{
    static const float zero[4] = {0};
    const bool is_depth = target->format == GPU_DEPTH;
    color = color && !is_depth ? color : zero;
    gpu_rule(gpu, rule_clear(target, color), target->label);
    gpu_use(gpu, target,
            is_depth ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET);
    if (gpu->error.fault) {
        return;
    }
    if (is_depth) {
        COM(gpu->list, ClearDepthStencilView, target->view, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 0, NULL);
    } else {
        COM(gpu->list, ClearRenderTargetView, target->view, color, 0, NULL);
    }
}

static D3D12_RECT native_rect(GpuRect rect)
{
    return (D3D12_RECT){.left = rect.x,
                        .top = rect.y,
                        .right = rect.x + rect.width,
                        .bottom = rect.y + rect.height};
}

void gpu_clear_depth_in(Gpu *gpu, GpuResource *target, GpuRect area)
{
    gpu_use(gpu, target, D3D12_RESOURCE_STATE_DEPTH_WRITE);
    const D3D12_RECT rect = native_rect(area);
    if (!gpu->error.fault) {
        COM(gpu->list, ClearDepthStencilView, target->view, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 1, &rect);
    }
}

static void bind_images(Gpu *gpu, const GpuTarget *target, GpuDepthMode depth_mode)
{
    const D3D12_CPU_DESCRIPTOR_HANDLE *color_view = NULL;
    const D3D12_CPU_DESCRIPTOR_HANDLE *depth_view = NULL;
    uint64_t color_key = 0;
    uint64_t depth_key = 0;
    if (target->color) {
        gpu_use(gpu, target->color, D3D12_RESOURCE_STATE_RENDER_TARGET);
        color_view = &target->color->view;
        color_key = target->color->shared.key;
    }
    if (target->depth && depth_mode == GPU_DEPTH_WRITE) {
        gpu_use(gpu, target->depth, D3D12_RESOURCE_STATE_DEPTH_WRITE);
        depth_view = &target->depth->view;
        depth_key = target->depth->shared.key;
    } else if (target->depth) {
        gpu_use(gpu, target->depth, D3D12_RESOURCE_STATE_DEPTH_READ);
        depth_view = &target->depth->read_only_view;
        depth_key = ~target->depth->shared.key; /* Another view, so another key. */
    }
    const bool is_bound = color_key == gpu->bound.color_key && depth_key == gpu->bound.depth_key;
    if (!is_bound && !gpu->error.fault) {
        COM(gpu->list, OMSetRenderTargets, color_view ? 1 : 0, color_view, FALSE, depth_view);
        gpu->bound.color_key = color_key;
        gpu->bound.depth_key = depth_key;
    }
}

static bool rects_are_equal(GpuRect a, GpuRect b)
{
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

static void bind_rects(Gpu *gpu, const GpuTarget *target)
{
    const GpuResource *image = target->color ? target->color : target->depth;
    const GpuRect whole = {.width = (int32_t)image->width, .height = (int32_t)image->height};
    const GpuRect viewport = target->viewport.width ? target->viewport : whole;
    const GpuRect scissor = target->scissor.width ? target->scissor : whole;
    if (rects_are_equal(viewport, gpu->bound.viewport) &&
        rects_are_equal(scissor, gpu->bound.scissor)) {
        return;
    }
    const D3D12_VIEWPORT native_viewport = {.TopLeftX = (float)viewport.x,
                                            .TopLeftY = (float)viewport.y,
                                            .Width = (float)viewport.width,
                                            .Height = (float)viewport.height,
                                            .MaxDepth = 1};
    const D3D12_RECT native_scissor = native_rect(scissor);
    COM(gpu->list, RSSetViewports, 1, &native_viewport);
    COM(gpu->list, RSSetScissorRects, 1, &native_scissor);
    gpu->bound.viewport = viewport;
    gpu->bound.scissor = scissor;
}

static bool bind_target(Gpu *gpu, const GpuPipeline *pipeline, const GpuTarget *target)
{
    if (!gpu_rule(gpu, rule_target(pipeline, target), pipeline->label)) {
        return false;
    }
    bind_images(gpu, target, pipeline->state.depth);
    if (gpu->error.fault) {
        return false;
    }
    bind_rects(gpu, target);
    return true;
}

static void bind_stream(Gpu *gpu, UINT stream, GpuSlice slice, uint32_t stride)
{
    if (!gpu_use_slice(gpu, slice, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER,
                       VERTEX_STREAM_ALIGNMENT)) {
        return;
    }
    const D3D12_VERTEX_BUFFER_VIEW view = {.BufferLocation = slice.buffer->address + slice.offset,
                                           .SizeInBytes = (UINT)slice.size,
                                           .StrideInBytes = stride};
    COM(gpu->list, IASetVertexBuffers, stream, 1, &view);
}

static void bind_indices(Gpu *gpu, GpuSlice slice, uint32_t index_size)
{
    if (!gpu_use_slice(gpu, slice, D3D12_RESOURCE_STATE_INDEX_BUFFER, index_size)) {
        return;
    }
    const D3D12_INDEX_BUFFER_VIEW view = {
        .BufferLocation = slice.buffer->address + slice.offset,
        .SizeInBytes = (UINT)slice.size,
        .Format = index_size == sizeof(uint16_t) ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT};
    COM(gpu->list, IASetIndexBuffer, &view);
}

static uint64_t first_argument_byte(const GpuDraw *draw)
{
    return draw->first * sizeof(D3D12_DRAW_INDEXED_ARGUMENTS);
}

static bool bind_geometry(Gpu *gpu, const GpuDraw *draw)
{
    if (draw->pipeline->reads_vertices) {
        bind_stream(gpu, STREAM_VERTICES, draw->vertices, draw->vertex_stride);
    }
    if (draw->pipeline->reads_instances) {
        bind_stream(gpu, STREAM_INSTANCES, draw->instances, draw->instance_stride);
    }
    if (draw->index_size) {
        bind_indices(gpu, draw->indices, draw->index_size);
    }
    if (draw->arguments) {
        const GpuSlice arguments = {.buffer = draw->arguments,
                                    .offset = first_argument_byte(draw),
                                    .size = draw->count * sizeof(D3D12_DRAW_INDEXED_ARGUMENTS)};
        gpu_use_slice(gpu, arguments, D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT, ARGUMENT_ALIGNMENT);
    }
    return !gpu->error.fault;
}

void gpu_draw(Gpu *gpu, const GpuDraw *draw)
{
    const GpuPipeline *pipeline = draw->pipeline;
    if (!pipeline || !bind_target(gpu, pipeline, draw->target) ||
        !gpu_bind(gpu, pipeline, draw->bindings, draw->target) || !bind_geometry(gpu, draw)) {
        return;
    }
    if (gpu->lose_at_label && strcmp(gpu->lose_at_label, pipeline->label) == 0) {
        gpu->lose_at_submit = (uint32_t)gpu->submission;
    }
    const uint32_t instance_count = MAX(draw->instance_count, 1);
    if (draw->arguments) {
        COM(gpu->list, ExecuteIndirect, gpu->indirect_draw, draw->count, draw->arguments->handle,
            first_argument_byte(draw), NULL, 0);
    } else if (draw->index_size) {
        COM(gpu->list, DrawIndexedInstanced, draw->count, instance_count, draw->first,
            (INT)draw->base_vertex, draw->first_instance);
    } else {
        COM(gpu->list, DrawInstanced, draw->count, instance_count, draw->first,
            draw->first_instance);
    }
}

void gpu_dispatch(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings,
                  uint32_t groups_x, uint32_t groups_y)
{
    if (pipeline && gpu_rule(gpu, rule_dispatch(groups_x, groups_y), pipeline->label) &&
        gpu_bind(gpu, pipeline, bindings, NULL)) {
        COM(gpu->list, Dispatch, groups_x, groups_y, 1);
    }
}

void gpu_dispatch_indirect(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings,
                           GpuResource *arguments, uint32_t index)
{
    const GpuSlice slice = {.buffer = arguments,
                            .offset = index * sizeof(D3D12_DISPATCH_ARGUMENTS),
                            .size = sizeof(D3D12_DISPATCH_ARGUMENTS)};
    if (pipeline && gpu_bind(gpu, pipeline, bindings, NULL) &&
        gpu_use_slice(gpu, slice, D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT, ARGUMENT_ALIGNMENT)) {
        COM(gpu->list, ExecuteIndirect, gpu->indirect_dispatch, 1, arguments->handle, slice.offset,
            NULL, 0);
    }
}
