/* A cache of shared objects by key, from one load to the next. What falls out of use is let go. */
#ifndef BASE_STORE_H
#define BASE_STORE_H

#include "base/map.h"
#include "base/memory.h"

/* Zeroed is empty. For one thread at a time. */
typedef struct Store {
    Map current;  /* What has been used since the last sweep. */
    Map previous; /* What was used before it. Each map has a reference of its own. */
} Store;

/* Null if there is none. It is borrowed until the second sweep from now. */
const void *store_find(Store *store, uint64_t key);
/* Takes over the caller's reference, and returns the object. It replaces any that has the key. */
const void *store_keep(Store *store, uint64_t key, const void *object);
void store_sweep(Store *store); /* Releases what was not found or kept since the last sweep. */
void store_release(Store *store);

#endif
