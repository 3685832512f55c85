/* Prints the assembly of each shader in the cache entries that it is given, by vkd3d's
 * disassembler. That fails on a wrong checksum, as Windows does. */
#include "base/file.h"

#include <stdlib.h>
#include <vkd3d_shader.h>

enum { MAX_ENTRY_MIB = 64, CONTAINER_SIZE_AT = 24 };

static bool print_assembly(const Text *entry)
{
    uint32_t size = 0; /* An entry has more after its DXBC container. */
    memcpy(&size, entry->data + CONTAINER_SIZE_AT, sizeof size);
    const struct vkd3d_shader_compile_info info = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
        .source = {.code = entry->data, .size = size},
        .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
        .target_type = VKD3D_SHADER_TARGET_D3D_ASM,
    };
    struct vkd3d_shader_code assembly;
    if (vkd3d_shader_compile(&info, &assembly, NULL) != VKD3D_OK) {
        return false;
    }
    printf("%.*s\f", (int)assembly.size, (const char *)assembly.code);
    vkd3d_shader_free_shader_code(&assembly);
    return true;
}

int main(int count, char **arguments)
{
    bool ok = true;
    for (int i = 1; i < count && ok; i++) {
        Text entry = {0};
        Error ignored;
        ok = file_read(arguments[i], MAX_ENTRY_MIB, &entry, &ignored) && print_assembly(&entry);
        text_release(&entry);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
