#include "load/save.h"

#include "scene/edit.h"

bool save_changes(Loader *loader, const char *path, const Override *changes, size_t count,
                  bool at_source, Diagnostics *diagnostics, Error *error)
{
    if (model_has_extension(path)) {
        return FAIL(error, FAULT_INPUT,
                    "%s is a model; name it in a scene file to change how it looks", path);
    }
    Edit edit;
    bool ok = edit_plan(&edit, path, changes, count, at_source, diagnostics);
    const Stage *stage = ok ? loader_load(loader,
                                          &(DocumentDesc){.path = path,
                                                          .drafts = edit.drafts.items,
                                                          .draft_count = edit.drafts.count},
                                          NULL, NULL, diagnostics)
                            : NULL;
    ok = stage ? edit_write(&edit, error) : FAIL(error, FAULT_INPUT, "%s was not changed", path);
    shared_release(stage);
    edit_release(&edit);
    return ok;
}
