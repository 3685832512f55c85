#include "base/store.h"

const void *store_find(Store *store, uint64_t key)
{
    const void *object = map_get(&store->current, key);
    if (!object && (object = map_get(&store->previous, key))) {
        map_put(&store->current, key, shared_retain(object));
    }
    return object;
}

const void *store_keep(Store *store, uint64_t key, const void *object)
{
    shared_release(map_get(&store->current, key));
    map_put(&store->current, key, object);
    return object;
}

void store_sweep(Store *store)
{
    for (size_t i = 0; i < store->previous.capacity; i++) {
        shared_release(store->previous.slots[i].value);
    }
    map_release(&store->previous);
    *store = (Store){.previous = store->current};
}

void store_release(Store *store)
{
    store_sweep(store);
    store_sweep(store);
}
