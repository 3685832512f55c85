/* Pipeline states, checked against the root signature through reflection. */
#include "gpu/rules.h"

#include <string.h>

enum { MAX_ATTRIBUTES = 16 };

static void destroy_pipeline(void *object)
{
    GpuPipeline *pipeline = object;
    gpu_retire(pipeline->gpu, pipeline->handle);
}

static const char *note_bindings(GpuPipeline *pipeline, const Shader *shader, ShaderStage stage)
{
    for (size_t i = 0; shader && i < shader->bindings.count; i++) {
        const ShaderBinding *b = &shader->bindings.items[i];
        const bool user = b->space == 0 && stage != STAGE_COMPUTE;
        const uint32_t user_slots[] = {1, GPU_TABLE_SLOTS, 0, FIXED_SAMPLERS};
        const uint32_t builtin_slots[] = {GPU_CONSTANT_SLOTS, GPU_RESOURCE_SLOTS, GPU_TABLE_SLOTS,
                                          GPU_TABLE_SLOTS + FIXED_SAMPLERS};
        if ((!user && b->space != BUILTIN_SPACE) ||
            b->slot >= (user ? user_slots : builtin_slots)[b->kind]) {
            return "a shader uses a register that the root signature lacks";
        }
        if (b->kind == BINDING_CONSTANTS) {
            pipeline->constants_used |= 1U << (user ? ROOT_USER_CONSTANTS + stage : b->slot);
        } else if (b->kind != BINDING_SAMPLER || (!user && b->slot < GPU_TABLE_SLOTS)) {
            const uint32_t table = b->kind == BINDING_SAMPLER    ? TABLE_SAMPLERS
                                   : b->kind == BINDING_WRITABLE ? TABLE_WRITABLE
                                   : user                        ? TABLE_USER + stage
                                                                 : b->slot / GPU_TABLE_SLOTS;
            pipeline->slots_used[table] |= (uint8_t)(1U << b->slot % GPU_TABLE_SLOTS);
            pipeline->shapes[table][b->slot % GPU_TABLE_SLOTS] = (uint8_t)b->shape;
        }
    }
    return NULL;
}

static const char *make_layout(GpuPipeline *pipeline, const GpuPipelineDesc *desc,
                               D3D12_INPUT_ELEMENT_DESC *elements, UINT *count)
{
    static const DXGI_FORMAT formats[] = {
        DXGI_FORMAT_R32G32_FLOAT,   DXGI_FORMAT_R32G32B32_FLOAT,    DXGI_FORMAT_R32G32B32A32_FLOAT,
        DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R16G16B16A16_UNORM, DXGI_FORMAT_R32G32_UINT};
    for (size_t i = 0; i < desc->vertex->inputs.count; i++) {
        const ShaderSignal *input = &desc->vertex->inputs.items[i];
        const GpuAttribute *a = desc->attributes;
        if (input->system) {
            continue;
        }
        while (a && a->semantic && strcmp(a->semantic, input->semantic) != 0) {
            a++;
        }
        if (!a || !a->semantic || input->index || *count == MAX_ATTRIBUTES) {
            return "the vertex shader has an input that the vertices lack";
        }
        elements[(*count)++] = (D3D12_INPUT_ELEMENT_DESC){
            a->semantic,
            0,
            formats[a->type],
            a->per_instance,
            a->offset,
            a->per_instance ? D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA
                            : D3D12_INPUT_CLASSIFICATION_PER_VERTEX_DATA,
            a->per_instance};
        *(a->per_instance ? &pipeline->reads_instances : &pipeline->reads_vertices) = true;
    }
    return NULL;
}

static D3D12_RENDER_TARGET_BLEND_DESC blend_desc(GpuBlend blend)
{
    const bool alpha = blend == GPU_BLEND_ALPHA;
    const D3D12_BLEND rest = alpha ? D3D12_BLEND_INV_SRC_ALPHA : D3D12_BLEND_ONE;
    return (D3D12_RENDER_TARGET_BLEND_DESC){
        .BlendEnable = alpha || blend == GPU_BLEND_ADD,
        .SrcBlend = alpha ? D3D12_BLEND_SRC_ALPHA : D3D12_BLEND_ONE,
        .DestBlend = rest,
        .BlendOp = D3D12_BLEND_OP_ADD,
        .SrcBlendAlpha = D3D12_BLEND_ONE,
        .DestBlendAlpha = rest,
        .BlendOpAlpha = D3D12_BLEND_OP_ADD,
        .LogicOp = D3D12_LOGIC_OP_NOOP,
        .RenderTargetWriteMask = blend == GPU_BLEND_KEEP ? 0 : D3D12_COLOR_WRITE_ENABLE_ALL};
}

static D3D12_SHADER_BYTECODE bytecode(const Shader *shader)
{
    return (D3D12_SHADER_BYTECODE){shader ? shader->code : NULL, shader ? shader->size : 0};
}

static HRESULT create_graphics(GpuPipeline *pipeline, const GpuPipelineDesc *desc,
                               D3D12_INPUT_LAYOUT_DESC layout)
{
    static const D3D12_CULL_MODE culls[] = {D3D12_CULL_MODE_NONE, D3D12_CULL_MODE_BACK,
                                            D3D12_CULL_MODE_FRONT};
    const GpuState *state = &pipeline->state;
    const D3D12_DEPTH_STENCILOP_DESC keep = {D3D12_STENCIL_OP_KEEP, D3D12_STENCIL_OP_KEEP,
                                             D3D12_STENCIL_OP_KEEP, D3D12_COMPARISON_FUNC_ALWAYS};
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC native = {
        .pRootSignature = pipeline->gpu->root,
        .VS = bytecode(desc->vertex),
        .PS = bytecode(desc->pixel),
        .BlendState.RenderTarget[0] = blend_desc(state->blend),
        .SampleMask = UINT32_MAX,
        .RasterizerState = {.FillMode = state->wireframe ? D3D12_FILL_MODE_WIREFRAME
                                                         : D3D12_FILL_MODE_SOLID,
                            .CullMode = culls[state->cull],
                            .FrontCounterClockwise = state->counter_clockwise,
                            .DepthClipEnable = TRUE,
                            .MultisampleEnable = state->samples > 1},
        .DepthStencilState = {.DepthEnable = state->depth >= GPU_DEPTH_TEST,
                              .DepthWriteMask = state->depth == GPU_DEPTH_WRITE
                                                    ? D3D12_DEPTH_WRITE_MASK_ALL
                                                    : D3D12_DEPTH_WRITE_MASK_ZERO,
                              .DepthFunc = D3D12_COMPARISON_FUNC_GREATER_EQUAL,
                              .FrontFace = keep,
                              .BackFace = keep},
        .InputLayout = layout,
        .PrimitiveTopologyType = state->lines ? D3D12_PRIMITIVE_TOPOLOGY_TYPE_LINE
                                              : D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = state->format != GPU_NO_FORMAT,
        .RTVFormats[0] = gpu_native_format(state->format),
        .DSVFormat = state->depth == GPU_DEPTH_NONE ? DXGI_FORMAT_UNKNOWN : DXGI_FORMAT_D32_FLOAT,
        .SampleDesc.Count = state->samples,
    };
    return COM(pipeline->gpu->device, CreateGraphicsPipelineState, &native,
               &IID_ID3D12PipelineState, (void **)&pipeline->handle);
}

GpuPipeline *gpu_pipeline_create(Gpu *gpu, const GpuPipelineDesc *desc, Error *error)
{
    GpuPipeline draft = {
        .gpu = gpu, .label = desc->label, .state = desc->state, .compute = desc->compute};
    draft.state.samples = MAX(draft.state.samples, 1);
    D3D12_INPUT_ELEMENT_DESC elements[MAX_ATTRIBUTES];
    UINT count = 0;
    const char *const broken[] = {note_bindings(&draft, desc->vertex, STAGE_VERTEX),
                                  note_bindings(&draft, desc->pixel, STAGE_PIXEL),
                                  note_bindings(&draft, desc->compute, STAGE_COMPUTE),
                                  desc->vertex ? make_layout(&draft, desc, elements, &count) : NULL,
                                  desc->vertex ? rule_linkage(desc->vertex, desc->pixel) : NULL};
    for (size_t i = 0; i < COUNT_OF(broken); i++) {
        if (broken[i]) {
            error_fill(error, FAULT_INPUT, "the shaders of \"%s\" cannot be used: %s", desc->label,
                       broken[i]);
            return NULL;
        }
    }
    const HRESULT result =
        desc->compute ? COM(gpu->device, CreateComputePipelineState,
                            &(D3D12_COMPUTE_PIPELINE_STATE_DESC){.pRootSignature = gpu->root,
                                                                 .CS = bytecode(desc->compute)},
                            &IID_ID3D12PipelineState, (void **)&draft.handle)
                      : create_graphics(&draft, desc, (D3D12_INPUT_LAYOUT_DESC){elements, count});
    if (FAILED(result)) {
        error_fill(error, FAULT_MACHINE, "the device refused the pipeline \"%s\" (0x%08x)",
                   desc->label, (unsigned)result);
        return NULL;
    }
    gpu_label(draft.handle, desc->label);
    GpuPipeline *pipeline = shared_create(sizeof *pipeline, 0, destroy_pipeline);
    draft.shared = pipeline->shared;
    *pipeline = draft;
    return pipeline;
}
