/* What a scene's tracks and clips amount to in time. */
#ifndef FORMAT_SCHEDULE_H
#define FORMAT_SCHEDULE_H

#include "shared/words.h"

#include <stdbool.h>
#include <stdint.h>

/* Zeroed has none. */
typedef struct Schedule {
    bool has_any;
    bool comes_to_rest; /* One of them plays only once. */
    double end;         /* The last key, or end of a clip; but never before 0. */
} Schedule;

static inline void schedule_add(Schedule *schedule, double end, uint32_t repeat)
{
    schedule->has_any = true;
    schedule->comes_to_rest = schedule->comes_to_rest || repeat == REPEAT_ONCE;
    schedule->end = end > schedule->end ? end : schedule->end;
}

#endif
