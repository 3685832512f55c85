/* Hands out shaders, compiling each only when a file that it read has changed. For any thread. */
#ifndef STAGE_SHADER_LIBRARY_H
#define STAGE_SHADER_LIBRARY_H

#include "base/error.h"
#include "shader/programs.h"

typedef struct ShaderLibrary ShaderLibrary;

/* The folder of the installed or built shaders and scenes, found from the program's own path. */
const char *data_folder(Arena *arena);

ShaderLibrary *shader_library_create(const char *folder); /* Null selects the built-in shaders. */
void shader_library_destroy(ShaderLibrary *library);
/* It keeps a reference, and reads them in place of files from now on. Accepts null. */
void shader_library_use_buffers(ShaderLibrary *library, const Buffers *buffers);
const char *shader_library_folder(const ShaderLibrary *library);

/* Returns a new reference, or null after reporting why. `watch` may be null. */
const Shader *shader_library_get(ShaderLibrary *library, Variant variant, Watch *watch,
                                 Diagnostics *diagnostics);

/* The shaders that one stage draws with. */
typedef struct ShaderSet {
    ShaderLibrary *library; /* Borrowed. */
    Map loaded;             /* By variant. */
    uint64_t key;           /* Equal for equal contents. */
    bool has_program[PROGRAM_COUNT];
} ShaderSet;

/* Returns a new reference: to the shader as it was at load, or else to the library's. */
const Shader *shader_set_get(const ShaderSet *set, Variant variant, Error *error);

#endif
