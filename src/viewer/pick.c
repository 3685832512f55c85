#include "viewer/pick.h"

#include "viewer/notices.h"

void pick_request(Pick *pick, uint32_t x, uint32_t y, uint32_t sign_frames)
{
    pick->is_waiting = true;
    pick->x = x;
    pick->y = y;
    pick->frames_to_wait = pick_needs_sign(pick) ? sign_frames : 0;
}

bool pick_needs_sign(const Pick *pick)
{
    return pick->is_waiting && !pick->last_was_quick;
}

bool pick_count_frame(Pick *pick)
{
    if (pick->frames_to_wait > 0) {
        pick->frames_to_wait--;
    }
    return pick->is_waiting && pick->frames_to_wait == 0;
}

void pick_finish(Pick *pick, double seconds_taken)
{
    pick->is_waiting = false;
    pick->last_was_quick = seconds_taken < QUICK_SECONDS;
}

void pick_cancel(Pick *pick)
{
    pick->is_waiting = false;
}
