/* Keeps shared objects by key from one load to the next, and lets go of those that fall out of use.
 */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include "base/map.h"
#include "base/memory.h"

/* Zeroed is empty. For one thread at a time. */
typedef struct Store {
    Map current, previous;
} Store;

const void *store_find(Store *store, uint64_t key); /* Borrowed until the second sweep from now. */
const void *store_keep(Store *store, uint64_t key, const void *object); /* Takes the reference. */
void store_sweep(Store *store); /* Releases what was not found or kept since the last sweep. */
void store_release(Store *store);

#endif
