/* Records clears, draws and dispatches. */
#include "gpu/rules.h"

#include <string.h>

void gpu_clear(Gpu *gpu, GpuResource *target, const float color[4])
{
    const bool depth = target->format == GPU_DEPTH;
    gpu_use(gpu, target,
            depth ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_RENDER_TARGET);
    if (gpu->error.fault) {
        return;
    }
    if (depth) {
        COM(gpu->list, ClearDepthStencilView, target->view, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 0, NULL);
    } else {
        COM(gpu->list, ClearRenderTargetView, target->view, color ? color : (const float[4]){0}, 0,
            NULL);
    }
}

static bool bind_target(Gpu *gpu, const GpuPipeline *pipeline, const GpuTarget *target)
{
    if (!gpu_rule(gpu, rule_target(pipeline, target), pipeline->label)) {
        return false;
    }
    GpuResource *color = target->color, *depth = target->depth;
    const bool writes = pipeline->state.depth == GPU_DEPTH_WRITE;
    if (color) {
        gpu_use(gpu, color, D3D12_RESOURCE_STATE_RENDER_TARGET);
    }
    if (depth) {
        gpu_use(gpu, depth,
                writes ? D3D12_RESOURCE_STATE_DEPTH_WRITE : D3D12_RESOURCE_STATE_DEPTH_READ);
    }
    if (gpu->error.fault) {
        return false;
    }
    const uint64_t keys[] = {color ? color->shared.key : 0, depth ? depth->shared.key + writes : 0};
    if (memcmp(keys, gpu->bound.targets, sizeof keys) != 0) {
        COM(gpu->list, OMSetRenderTargets, color != NULL, color ? &color->view : NULL, FALSE,
            !depth   ? NULL
            : writes ? &depth->view
                     : &depth->read_only_view);
        memcpy(gpu->bound.targets, keys, sizeof keys);
    }
    const GpuResource *any = color ? color : depth;
    const GpuRect whole = {0, 0, (int32_t)any->width, (int32_t)any->height};
    const GpuRect rects[] = {target->viewport.width ? target->viewport : whole,
                             target->scissor.width ? target->scissor : whole};
    if (memcmp(rects, gpu->bound.rects, sizeof rects) != 0) {
        const GpuRect v = rects[0], s = rects[1];
        COM(gpu->list, RSSetViewports, 1,
            &(D3D12_VIEWPORT){(float)v.x, (float)v.y, (float)v.width, (float)v.height, 0, 1});
        COM(gpu->list, RSSetScissorRects, 1,
            &(D3D12_RECT){s.x, s.y, s.x + s.width, s.y + s.height});
        memcpy(gpu->bound.rects, rects, sizeof rects);
    }
    return true;
}

static void bind_stream(Gpu *gpu, UINT slot, GpuSlice slice, uint32_t stride)
{
    if (gpu_use_slice(gpu, slice, D3D12_RESOURCE_STATE_VERTEX_AND_CONSTANT_BUFFER, 4)) {
        COM(gpu->list, IASetVertexBuffers, slot, 1,
            &(D3D12_VERTEX_BUFFER_VIEW){slice.buffer->address + slice.offset, (UINT)slice.size,
                                        stride});
    }
}

void gpu_draw(Gpu *gpu, const GpuDraw *draw)
{
    const GpuPipeline *pipeline = draw->pipeline;
    if (!pipeline || !bind_target(gpu, pipeline, draw->target) ||
        !gpu_bind(gpu, pipeline, draw->bindings, draw->target)) {
        return;
    }
    if (pipeline->reads_vertices) {
        bind_stream(gpu, 0, draw->vertices, draw->vertex_stride);
    }
    if (pipeline->reads_instances) {
        bind_stream(gpu, 1, draw->instances, draw->instance_stride);
    }
    const GpuSlice indices = draw->indices;
    if (draw->index_size &&
        gpu_use_slice(gpu, indices, D3D12_RESOURCE_STATE_INDEX_BUFFER, draw->index_size)) {
        COM(gpu->list, IASetIndexBuffer,
            &(D3D12_INDEX_BUFFER_VIEW){indices.buffer->address + indices.offset, (UINT)indices.size,
                                       draw->index_size == 2 ? DXGI_FORMAT_R16_UINT
                                                             : DXGI_FORMAT_R32_UINT});
    }
    if (draw->arguments) {
        gpu_use_slice(
            gpu,
            (GpuSlice){draw->arguments, 0, draw->count * sizeof(D3D12_DRAW_INDEXED_ARGUMENTS), 0},
            D3D12_RESOURCE_STATE_INDIRECT_ARGUMENT, 4);
    }
    if (gpu->error.fault) {
        return;
    }
    if (draw->arguments) {
        COM(gpu->list, ExecuteIndirect, gpu->indirect, draw->count, draw->arguments->handle, 0,
            NULL, 0);
    } else if (draw->index_size) {
        COM(gpu->list, DrawIndexedInstanced, draw->count, MAX(draw->instance_count, 1), draw->first,
            (INT)draw->base_vertex, draw->first_instance);
    } else {
        COM(gpu->list, DrawInstanced, draw->count, MAX(draw->instance_count, 1), draw->first,
            draw->first_instance);
    }
}

void gpu_dispatch(Gpu *gpu, const GpuPipeline *pipeline, const GpuBindings *bindings, uint32_t x,
                  uint32_t y)
{
    if (pipeline && gpu_rule(gpu, rule_dispatch(x, y), pipeline->label) &&
        gpu_bind(gpu, pipeline, bindings, NULL)) {
        COM(gpu->list, Dispatch, x, y, 1);
    }
}
