/* Spreads independent jobs over the processors. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>

/* Calls `job` once for each index below `count`, and returns when all have finished. If a thread
 * cannot start, the others do its share. */
void parallel_for(size_t count, void (*job)(void *context, size_t index), void *context);

#endif
