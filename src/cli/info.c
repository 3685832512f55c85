/* diorama info: adapters and versions. */
#include "cli/commands.h"
#include "shader/shader.h"
#include "syntax/writer.h"

enum { SCENE_FORMAT = 1 };

static void write_text(const GpuAdapter *adapters, size_t count, Text *out)
{
    text_format(out, "diorama %s, scene format %d, Direct3D 12 from %s\n", DIORAMA_VERSION,
                SCENE_FORMAT, shader_provider());
    for (size_t i = 0; i < count; i++) {
        text_format(out, "adapter %zu: %s%s\n", i, adapters[i].name,
                    adapters[i].software ? " (software)" : "");
    }
}

static void write_json(const GpuAdapter *adapters, size_t count, Text *out)
{
    JsonWriter json = {.out = out};
    json_begin_object(&json, NULL, JSON_INLINE);
    json_write_string(&json, "version", DIORAMA_VERSION);
    json_write_integer(&json, "scene_format", SCENE_FORMAT);
    json_write_string(&json, "direct3d", shader_provider());
    json_begin_list(&json, "adapters", JSON_INLINE);
    for (size_t i = 0; i < count; i++) {
        json_begin_object(&json, NULL, JSON_INLINE);
        json_write_integer(&json, "index", (int64_t)i);
        json_write_bool(&json, "software", adapters[i].software);
        json_write_string(&json, "name", adapters[i].name);
        json_end_object(&json);
    }
    json_end_list(&json);
    json_end_object(&json);
    json_finish(&json);
}

/* With no adapter it still prints the versions, and then fails with the reason. */
bool command_info(Options *options, Error *error)
{
    GpuAdapter adapters[GPU_MAX_ADAPTERS];
    const size_t count = gpu_adapters(adapters, error);
    Text out = {0};
    if (options->json) {
        write_json(adapters, count, &out);
    } else {
        write_text(adapters, count, &out);
    }
    return command_print(&out, error) && count > 0;
}
