#include "base/store.h"

const void *store_find(Store *store, uint64_t key)
{
    const void *object = map_get(&store->current, key);
    if (object) {
        return object;
    }
    object = map_get(&store->previous, key);
    if (object) {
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

static void release_all(Map *objects)
{
    for (size_t i = 0; i < objects->capacity; i++) {
        shared_release(objects->slots[i].value);
    }
    map_release(objects);
}

void store_sweep(Store *store)
{
    release_all(&store->previous);
    *store = (Store){.previous = store->current};
}

void store_release(Store *store)
{
    release_all(&store->previous);
    release_all(&store->current);
}
