/* Times a submission on the GPU, as a whole and in named spans. */
#include "gpu/device.h"

static void write_timestamp(Gpu *gpu, uint32_t index)
{
    COM(gpu->list, EndQuery, gpu->timestamps, D3D12_QUERY_TYPE_TIMESTAMP, index);
}

void gpu_start_clock(Gpu *gpu)
{
    gpu->open_spans.count = 0;
    write_timestamp(gpu, TIMESTAMP_START);
}

void gpu_stop_clock(Gpu *gpu)
{
    write_timestamp(gpu, TIMESTAMP_END);
    COM(gpu->list, ResolveQueryData, gpu->timestamps, D3D12_QUERY_TYPE_TIMESTAMP, 0,
        TIMESTAMP_FIRST_SPAN + gpu->open_spans.count, gpu->timestamp_buffer->handle, 0);
    gpu->submitted_spans = gpu->open_spans;
}

void gpu_time_spans(Gpu *gpu)
{
    gpu->times_spans = true;
}

void gpu_end_span(Gpu *gpu, const char *name)
{
    SpanNames *spans = &gpu->open_spans;
    if (!gpu->times_spans || gpu->error.fault || spans->count == GPU_MAX_SPANS) {
        return;
    }
    write_timestamp(gpu, TIMESTAMP_FIRST_SPAN + spans->count);
    spans->names[spans->count] = name;
    spans->count++;
}

GpuTimes gpu_last_times(Gpu *gpu)
{
    UINT64 frequency = 0;
    uint64_t *ticks = NULL;
    ID3D12Resource *buffer = gpu->timestamp_buffer->handle;
    const D3D12_RANGE read = {.End = sizeof(uint64_t[TIMESTAMP_COUNT])};
    if (!gpu_check(gpu, COM(gpu->queue, GetTimestampFrequency, &frequency), "read the clock") ||
        !gpu_check(gpu, COM(buffer, Map, 0, &read, (void **)&ticks), "read the clock")) {
        return (GpuTimes){0};
    }
    uint64_t start = ticks[TIMESTAMP_START];
    GpuTimes times = {.seconds = (double)(ticks[TIMESTAMP_END] - start) / (double)frequency,
                      .span_count = gpu->submitted_spans.count};
    for (uint32_t i = 0; i < times.span_count; i++) {
        const uint64_t end = MAX(ticks[TIMESTAMP_FIRST_SPAN + i], start);
        times.spans[i] = (GpuSpan){.name = gpu->submitted_spans.names[i],
                                   .seconds = (double)(end - start) / (double)frequency};
        start = end;
    }
    const D3D12_RANGE nothing_written = {0};
    COM(buffer, Unmap, 0, &nothing_written);
    return times;
}
