// Puts the paths in the queue by their tickets. The order within a bin is left to chance, and
// changes no path.
#include "trace/queue.hlsli"

RWBuffer<uint> counters : DIORAMA_REGISTER(u, WRITABLE_COUNTERS);
RWBuffer<uint> out_spans : DIORAMA_REGISTER(u, WRITABLE_SPANS);
RWBuffer<uint> out_dispatches : DIORAMA_REGISTER(u, WRITABLE_DISPATCHES);
RWBuffer<uint> tickets : DIORAMA_REGISTER(u, WRITABLE_TICKETS);
RWBuffer<uint> out_queue : DIORAMA_REGISTER(u, WRITABLE_QUEUE);

void write_span(uint span, uint start, uint count, uint thread_count)
{
    out_spans[SPAN_WORDS * span] = start;
    out_spans[SPAN_WORDS * span + 1] = count;
    out_dispatches[DISPATCH_WORDS * span] = (thread_count + TRACE_GROUP - 1) / TRACE_GROUP;
    out_dispatches[DISPATCH_WORDS * span + 1] = 1;
    out_dispatches[DISPATCH_WORDS * span + 2] = 1;
}

// Gives the bins from `first` up to `end` their spans, and leaves their counters ready for the next
// round. The bin of a family's shadow rays must not have been given its own yet.
void plan_bins(uint first, uint end, inout uint total)
{
    [loop] for (uint bin = first; bin < end; bin++) {
        uint count = counters[COUNTER_BINS + bin];
        uint shadow_bin = trace.family_count + bin;
        uint of_shadows = bin < trace.family_count ? counters[COUNTER_BINS + shadow_bin] : 0;
        counters[COUNTER_BINS + bin] = 0;
        write_span(SPAN_BINS + bin, total, count, count + of_shadows);
        total += count;
    }
}

[numthreads(1, 1, 1)]
void plan_main()
{
    uint total = 0;
    [unroll] for (uint kind = 0; kind < KIND_COUNT; kind++) {
        uint start = total;
        plan_bins(trace.kind_starts[kind], trace.kind_starts[kind + 1], total);
        write_span(SPAN_KINDS + kind, start, total - start, total - start);
    }
    plan_bins(trace.family_count, bin_for_next_turn() + 1, total);
    write_span(SPAN_WHOLE, 0, total, total);
    out_spans[SPAN_WORDS * SPAN_WHOLE + 2] = counters[COUNTER_CUT_SHORT];
}

[numthreads(TRACE_GROUP, 1, 1)]
void line_up_main(uint3 id : SV_DispatchThreadID)
{
    uint bin = tickets[TICKET_WORDS * id.x];
    if (bin != NOTHING) {
        uint start = spans[SPAN_WORDS * (SPAN_BINS + bin)];
        out_queue[start + tickets[TICKET_WORDS * id.x + 1]] = id.x;
    }
}
