/* A libFuzzer target for the scene loader. "tools/test fuzz" runs it. */
#include "scene/scene.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const Draft draft = {.path = "fuzz.json", .text = (const char *)data, .size = size};
    Scene scene;
    Diagnostics diagnostics = {0};
    scene_init(&scene, &(DocumentDesc){.path = draft.path, .drafts = &draft, .draft_count = 1},
               NULL, &diagnostics);
    scene_release(&scene);
    diagnostics_release(&diagnostics);
    return 0;
}
