/* A libFuzzer target for the scene loader, as it reads a file and a text that is being typed.
 * "tools/test fuzz" runs it. */
#include "scene/scene.h"

static void load(const DocumentDesc *desc)
{
    Scene scene;
    Diagnostics diagnostics = {0};
    scene_init(&scene, desc, NULL, &diagnostics);
    scene_release(&scene);
    diagnostics_release(&diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Draft draft = {.path = "fuzz.json", .text = (const char *)data, .size = size};
    DocumentDesc desc = {.path = draft.path, .drafts = &draft, .draft_count = 1};
    load(&desc);
    desc.salvages = true;
    load(&desc);
    return 0;
}
