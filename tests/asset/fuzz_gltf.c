/* A libFuzzer target for the glTF reader. "tools/test fuzz" runs it. */
#include "asset/gltf/gltf.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text file = {0};
    text_add_bytes(&file, (const char *)data, size);
    Model *model = model_create();
    gltf_read(model, "fuzz.gltf", &file);
    shared_release(model);
    text_release(&file);
    return 0;
}
