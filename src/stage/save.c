#include "stage/save.h"

/* Of several writers one wins each round, so this many attempts serve as many writers. */
enum { MAX_ATTEMPTS = 200 };
#define RETRY_SECONDS 0.01

static WriteResult attempt(Loader *loader, const SaveDesc *save, Diagnostics *diagnostics,
                           Error *error)
{
    Drafts drafts = {0};
    const Stage *stage = NULL;
    if (save->make(save->context, &drafts, diagnostics)) {
        const DocumentDesc desc = drafts_describe(&drafts, save->path);
        stage = loader_load(loader, &desc, NULL, NULL, diagnostics);
    }
    WriteResult result = DRAFTS_FAILED;
    if (stage) {
        result =
            save->write ? save->write(save->context, &drafts, error) : drafts_write(&drafts, error);
    } else {
        error_fill(error, diagnostics->blames_machine ? FAULT_MACHINE : FAULT_INPUT,
                   "%s was not changed", save->path);
        result = drafts_were_disturbed(&drafts) ? DRAFTS_OUTDATED : DRAFTS_FAILED;
    }
    shared_release(stage);
    drafts_release(&drafts);
    return result;
}

bool save_scene(Loader *loader, const SaveDesc *desc, Diagnostics *diagnostics, Error *error)
{
    if (model_has_extension(desc->path)) {
        return FAIL(error, FAULT_INPUT,
                    "%s is a model; name it in a scene file to change how it looks", desc->path);
    }
    WriteResult result = attempt(loader, desc, diagnostics, error);
    for (int count = 1; result == DRAFTS_OUTDATED && count < MAX_ATTEMPTS; count++) {
        system_sleep(RETRY_SECONDS);
        diagnostics_release(diagnostics);
        result = attempt(loader, desc, diagnostics, error);
    }
    return result == DRAFTS_WRITTEN;
}
