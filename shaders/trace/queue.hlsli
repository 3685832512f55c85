// The paths that are still going, in the order of their bins.
#pragma once
#include "trace/paths.hlsli"

Buffer<uint> queue : DIORAMA_REGISTER(t, SLOT_QUEUE);
Buffer<uint> spans : DIORAMA_REGISTER(t, SLOT_SPANS);

// A path's ticket is two words: its bin or NOTHING, and its place there.
static const uint TICKET_WORDS = 2;

// The slot of a thread's path, or NOTHING.
uint queued_slot(uint span, uint thread)
{
    uint start = spans[SPAN_WORDS * span];
    uint count = spans[SPAN_WORDS * span + 1];
    return thread < count ? queue[start + min(thread, count - 1)] : NOTHING;
}

uint span_count(uint span)
{
    return spans[SPAN_WORDS * span + 1];
}

uint bin_for_next_turn()
{
    return 2 * trace.family_count;
}
