#include "viewer/recovery.h"

Remedy recovery_choose(Recovery *recovery, const Stage *drawn, double now)
{
    if (now - recovery->failed_at > RELATED_FAILURE_SECONDS) {
        recovery->failures = 0;
    }
    recovery->failed_at = now;
    recovery->failures++;
    if (recovery->failures == 1) {
        return REMEDY_RESTART;
    }
    return drawn ? REMEDY_RESTART_WITHOUT_SCENE : REMEDY_NONE;
}
