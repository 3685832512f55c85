/* diorama info: adapters and versions. */
#include "cli/options.h"

Fault command_info(Options *options)
{
    GpuAdapter adapters[GPU_MAX_ADAPTERS];
    Error error;
    const size_t count = gpu_adapters(adapters, &error);
    Text out = {0};
    text_format(
        &out,
        options->json
            ? "{\"version\": \"%s\", \"scene_format\": 1, \"direct3d\": \"%s\", \"adapters\": ["
            : "diorama %s, scene format 1, Direct3D 12 from %s\n",
        DIORAMA_VERSION, shader_provider());
    for (size_t i = 0; i < count; i++) {
        if (options->json) {
            text_format(&out, "%s{\"index\": %zu, \"software\": %s, \"name\": ", i ? ", " : "", i,
                        adapters[i].software ? "true" : "false");
            text_add_json(&out, adapters[i].name);
            text_add(&out, "}");
        } else {
            text_format(&out, "adapter %zu: %s%s\n", i, adapters[i].name,
                        adapters[i].software ? " (software)" : "");
        }
    }
    text_add(&out, options->json ? "]}\n" : "");
    return !console_result(&out) ? FAULT_MACHINE : count ? FAULT_NONE : console_error(&error);
}
