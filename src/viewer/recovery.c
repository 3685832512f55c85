#include "viewer/recovery.h"

static uint32_t streak_length(const Streak *streak, double now)
{
    return now - streak->last_at > RELATED_FAILURE_SECONDS ? 0 : streak->count;
}

static void extend_streak(Streak *streak, double now)
{
    *streak = (Streak){.count = streak_length(streak, now) + 1, .last_at = now};
}

Remedy recovery_choose(Recovery *recovery, Failure failure, const Stage *drawn, double now)
{
    extend_streak(&recovery->failures, now);
    bool is_first = recovery->failures.count == 1;
    if (failure == FAILURE_LOSS) {
        extend_streak(&recovery->losses, now);
        is_first = is_first && recovery->losses.count == 1;
    }
    if (is_first) {
        return REMEDY_RESTART;
    }
    return drawn ? REMEDY_RESTART_WITHOUT_SCENE : REMEDY_NONE;
}

bool recovery_admit_stage(Recovery *recovery, double now)
{
    recovery->failures = (Streak){0};
    return streak_length(&recovery->losses, now) < MOST_RELATED_LOSSES;
}
