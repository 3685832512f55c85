#include "studio/testing/causes.h"

#include "studio/values/stored.h"

#include <stdlib.h>

static ResolvedTree resolve_trial(const Trial *trial, const Test *test)
{
    ResolvedTree tree = {0};
    resolved_add_values(&tree, trial->studio->stage, RESOLVE_PICTURE);
    resolved_add_shot(&tree, test);
    resolved_add_files(&tree, trial->studio->stage);
    return tree;
}

void causes_list_values(const Trial *trial, const Test *test, Text *out)
{
    ResolvedTree tree = resolve_trial(trial, test);
    stored_values_write(&tree, out);
    resolved_release(&tree);
}

static void keep_changes(Trial *trial, const ResolvedTree *before, const Test *test)
{
    ResolvedTree now = resolve_trial(trial, test);
    const ValueChanges found = values_compare(trial->arena, before, &now);
    ValueChange *kept = ARENA_NEW(trial->arena, ValueChange, found.count);
    for (size_t i = 0; i < found.count; i++) {
        kept[i] = found.items[i];
    }
    trial->result.changes = kept;
    trial->result.change_count = found.count;
    free(found.items);
    resolved_release(&now);
}

void causes_find(Trial *trial, const Test *test, const PictureNotes *reference)
{
    ResolvedTree before = {0};
    if (!stored_values_read(&reference->values, &before)) {
        text_add(&trial->failure, "the reference does not say which values made it\n");
    } else {
        keep_changes(trial, &before, test);
        if (trial->result.change_count == 0) {
            text_format(&trial->failure,
                        "no value or asset has changed since the reference was drawn, on %s\n",
                        text_string(&reference->adapter));
        }
    }
    resolved_release(&before);
}
