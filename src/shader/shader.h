/* Compiled HLSL, and what reflection says of it. Needs no device. */
#ifndef SHADER_SHADER_H
#define SHADER_SHADER_H

#include "base/diagnostics.h"
#include "base/file.h"

typedef enum ShaderStage { STAGE_VERTEX, STAGE_PIXEL, STAGE_COMPUTE } ShaderStage;
typedef enum BindingKind {
    BINDING_CONSTANTS,
    BINDING_RESOURCE,
    BINDING_WRITABLE,
    BINDING_SAMPLER
} BindingKind;
typedef enum BindingShape {
    SHAPE_OTHER,
    SHAPE_BUFFER,
    SHAPE_TEXTURE,
    SHAPE_MULTISAMPLED
} BindingShape;
typedef enum ScalarType {
    SCALAR_OTHER,
    SCALAR_FLOAT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_BOOL
} ScalarType;

/* Diorama's own bindings are in this register space, which leaves space 0 to a user's shader. */
enum { BUILTIN_SPACE = 1 };

typedef struct ShaderBinding {
    const char *name;
    BindingKind kind;
    BindingShape shape;
    uint32_t slot, space;
} ShaderBinding;

typedef struct ShaderSignal {
    const char *semantic;
    uint32_t index, slot, mask;
    bool system; /* Made by the pipeline, as SV_VertexID is. */
} ShaderSignal;

/* A member of the cbuffer named Params. */
typedef struct ShaderParam {
    const char *name;
    ScalarType type;
    uint32_t offset, components, elements; /* Array elements are 16 bytes apart; 0 is no array. */
} ShaderParam;

typedef struct Shader {
    Shared shared;
    Arena arena;
    const void *code;
    size_t size;
    ARRAY(ShaderBinding) bindings;
    ARRAY(ShaderSignal) inputs, outputs;
    ARRAY(ShaderParam) params;
    uint8_t *param_defaults;
    uint32_t params_size;
    Map user_words; /* The hash of each word in the user's file; reflection omits what is unused. */
} Shader;

typedef struct ShaderDesc {
    const char *folder; /* Of the built-in shaders. */
    const char *file, *entry;
    ShaderStage stage;
    const char *defines;        /* Names, each followed by a space; or null. */
    const char *user_file;      /* Compiled ahead of `file`; or null. */
    const char *user_signature; /* Of the function that it has to define. */
    /* With these, `file` compiles by itself. Null if it never does. */
    const char *defines_without_user;
    const char
        *caches[2]; /* Folders of compiled code. New code goes in the last. Each may be null. */
} ShaderDesc;

/* Call once, before starting threads. */
void shader_prepare(void);
const char *shader_provider(void);

/* Reports errors and warnings at their true file and line, and returns null after an error. Only
 * what is in no cache starts a process. `watch` gets the files read. */
Shader *shader_load(const ShaderDesc *desc, Watch *watch, Diagnostics *diagnostics);

Shader *shader_reflect(uint64_t key, const void *code,
                       size_t size); /* Null if it is not bytecode. */

#endif
