/* Copies what D3DReflect says of some bytecode into plain data. */
#include "shader/shader.h"

#include "shader/direct3d.h"

#include <stdlib.h>
#include <string.h>

static void destroy_shader(void *object)
{
    Shader *shader = object;
    free(shader->bindings.items);
    free(shader->inputs.items);
    free(shader->outputs.items);
    free(shader->params.items);
    map_release(&shader->user_words);
    arena_release(&shader->arena);
}

static ShaderSignal make_signal(Arena *arena, const D3D12_SIGNATURE_PARAMETER_DESC *desc)
{
    const bool system =
        desc->SystemValueType != D3D_NAME_UNDEFINED && desc->SystemValueType != D3D_NAME_POSITION;
    return (ShaderSignal){arena_copy_string(arena, desc->SemanticName), desc->SemanticIndex,
                          desc->Register, desc->Mask, system};
}

static ShaderBinding make_binding(Arena *arena, const D3D12_SHADER_INPUT_BIND_DESC *desc)
{
    ShaderBinding binding = {arena_copy_string(arena, desc->Name), BINDING_WRITABLE, SHAPE_OTHER,
                             desc->BindPoint, desc->Space};
    if (desc->Type == D3D_SIT_CBUFFER) {
        binding.kind = BINDING_CONSTANTS;
    } else if (desc->Type == D3D_SIT_SAMPLER) {
        binding.kind = BINDING_SAMPLER;
    } else if (desc->Type == D3D_SIT_TEXTURE || desc->Type == D3D_SIT_TBUFFER ||
               desc->Type == D3D_SIT_STRUCTURED || desc->Type == D3D_SIT_BYTEADDRESS) {
        binding.kind = BINDING_RESOURCE;
    }
    if (desc->Dimension == D3D_SRV_DIMENSION_BUFFER) {
        binding.shape = SHAPE_BUFFER;
    } else if (desc->Dimension == D3D_SRV_DIMENSION_TEXTURE2D) {
        binding.shape = SHAPE_TEXTURE;
    } else if (desc->Dimension == D3D_SRV_DIMENSION_TEXTURE2DMS) {
        binding.shape = SHAPE_MULTISAMPLED;
    }
    return binding;
}

static ScalarType scalar_type(const D3D12_SHADER_TYPE_DESC *type)
{
    if (type->Class != D3D_SVC_SCALAR && type->Class != D3D_SVC_VECTOR) {
        return SCALAR_OTHER;
    }
    return type->Type == D3D_SVT_FLOAT  ? SCALAR_FLOAT
           : type->Type == D3D_SVT_INT  ? SCALAR_INT
           : type->Type == D3D_SVT_UINT ? SCALAR_UINT
           : type->Type == D3D_SVT_BOOL ? SCALAR_BOOL
                                        : SCALAR_OTHER;
}

static void reflect_params(Shader *shader, ID3D12ShaderReflectionConstantBuffer *buffer)
{
    D3D12_SHADER_BUFFER_DESC desc;
    if (FAILED(COM(buffer, GetDesc, &desc)) || strcmp(desc.Name, "Params") != 0) {
        return;
    }
    shader->params_size = desc.Size;
    shader->param_defaults = ARENA_NEW(&shader->arena, uint8_t, desc.Size);
    for (UINT i = 0; i < desc.Variables; i++) {
        ID3D12ShaderReflectionVariable *variable = COM(buffer, GetVariableByIndex, i);
        ID3D12ShaderReflectionType *reflected = COM0(variable, GetType);
        D3D12_SHADER_VARIABLE_DESC member;
        D3D12_SHADER_TYPE_DESC type;
        if (FAILED(COM(variable, GetDesc, &member)) || FAILED(COM(reflected, GetDesc, &type))) {
            continue;
        }
        if (member.DefaultValue) {
            memcpy(shader->param_defaults + member.StartOffset, member.DefaultValue, member.Size);
        }
        ARRAY_PUSH(shader->params,
                   (ShaderParam){arena_copy_string(&shader->arena, member.Name), scalar_type(&type),
                                 member.StartOffset, type.Columns, type.Elements});
    }
}

Shader *shader_reflect(uint64_t key, const void *code, size_t size)
{
    ID3D12ShaderReflection *reflection = NULL;
    D3D12_SHADER_DESC desc;
    if (FAILED(D3DReflect(code, size, &IID_ID3D12ShaderReflection, (void **)&reflection)) ||
        FAILED(COM(reflection, GetDesc, &desc))) {
        direct3d_release(reflection);
        return NULL;
    }
    Shader *shader = shared_create(sizeof *shader, key, destroy_shader);
    shader->code = arena_copy(&shader->arena, code, size);
    shader->size = size;
    D3D12_SIGNATURE_PARAMETER_DESC signal;
    for (UINT i = 0;
         i < desc.InputParameters && SUCCEEDED(COM(reflection, GetInputParameterDesc, i, &signal));
         i++) {
        ARRAY_PUSH(shader->inputs, make_signal(&shader->arena, &signal));
    }
    for (UINT i = 0; i < desc.OutputParameters &&
                     SUCCEEDED(COM(reflection, GetOutputParameterDesc, i, &signal));
         i++) {
        ARRAY_PUSH(shader->outputs, make_signal(&shader->arena, &signal));
    }
    D3D12_SHADER_INPUT_BIND_DESC binding;
    for (UINT i = 0;
         i < desc.BoundResources && SUCCEEDED(COM(reflection, GetResourceBindingDesc, i, &binding));
         i++) {
        ARRAY_PUSH(shader->bindings, make_binding(&shader->arena, &binding));
    }
    for (UINT i = 0; i < desc.ConstantBuffers; i++) {
        reflect_params(shader, COM(reflection, GetConstantBufferByIndex, i));
    }
    direct3d_release(reflection);
    return shader;
}
