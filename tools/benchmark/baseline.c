/* The benchmark's yardsticks: a grid of one spinning shape under one sun, in plain Direct3D 12,
 * with a draw for each copy or with one instanced draw. Only loading is shared with the program. */
#include "asset/picture.h"
#include "base/console.h"
#include "shader/direct3d.h"
#include "stage/cameras.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MUST(result) require(SUCCEEDED(result), #result)

enum { WARM_UP_FRAMES = 3, FRAMES_PER_SECOND = 60, MATRIX_WORDS = 16, PIXEL_SIZE = 4 };
enum { ROOT_FRAME, ROOT_WORLD, ROOT_COUNT };
enum { STREAM_VERTICES, STREAM_ENTITIES, STREAM_COUNT };
enum {
    WORD_KIND = 1,
    WORD_HLSL,
    WORD_SCENE,
    WORD_WIDTH,
    WORD_HEIGHT,
    WORD_FRAMES,
    WORD_PNG,
    WORD_COUNT
};

static const DXGI_FORMAT color_format = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;

typedef struct FrameConstants {
    Mat4 clip_from_relative;
    Vec4 eye_and_time, sun_and_shininess, ambient, diffuse, specular;
} FrameConstants;

typedef struct Baseline {
    const Stage *stage;
    bool instanced;
    uint32_t width, height;
    ID3D12Device *device;
    ID3D12CommandQueue *queue;
    ID3D12CommandAllocator *allocator;
    ID3D12GraphicsCommandList *list;
    ID3D12Fence *fence;
    uint64_t submitted;
    HANDLE event;
    ID3D12RootSignature *signature;
    ID3D12PipelineState *pipeline;
    ID3D12Resource *color;
    D3D12_CPU_DESCRIPTOR_HANDLE color_view, depth_view;
    D3D12_VERTEX_BUFFER_VIEW streams[STREAM_COUNT];
    D3D12_INDEX_BUFFER_VIEW indices;
} Baseline;

static void require(bool ok, const char *what)
{
    if (!ok) {
        console_message("the baseline failed: %s", what);
        exit(FAULT_MACHINE);
    }
}

static void submit_and_wait(Baseline *b)
{
    MUST(COM0(b->list, Close));
    COM(b->queue, ExecuteCommandLists, 1, (ID3D12CommandList **)&b->list);
    b->submitted++;
    MUST(COM(b->queue, Signal, b->fence, b->submitted));
    MUST(COM(b->fence, SetEventOnCompletion, b->submitted, b->event));
    vkd3d_wait_event(b->event, VKD3D_INFINITE);
    MUST(COM0(b->allocator, Reset));
    MUST(COM(b->list, Reset, b->allocator, NULL));
}

static void create_device(Baseline *b)
{
    const D3D12_COMMAND_LIST_TYPE type = D3D12_COMMAND_LIST_TYPE_DIRECT;
    direct3d_prepare();
    MUST(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&b->device));
    MUST(COM(b->device, CreateCommandQueue, &(D3D12_COMMAND_QUEUE_DESC){.Type = type},
             &IID_ID3D12CommandQueue, (void **)&b->queue));
    MUST(COM(b->device, CreateCommandAllocator, type, &IID_ID3D12CommandAllocator,
             (void **)&b->allocator));
    MUST(COM(b->device, CreateCommandList, 0, type, b->allocator, NULL,
             &IID_ID3D12GraphicsCommandList, (void **)&b->list));
    MUST(COM(b->device, CreateFence, 0, 0, &IID_ID3D12Fence, (void **)&b->fence));
    b->event = vkd3d_create_event();
}

static ID3D12Resource *create(Baseline *b, D3D12_HEAP_TYPE heap, D3D12_RESOURCE_DESC desc,
                              D3D12_RESOURCE_STATES state)
{
    ID3D12Resource *resource = NULL;
    desc.DepthOrArraySize = 1;
    desc.MipLevels = 1;
    desc.SampleDesc.Count = 1;
    MUST(COM(b->device, CreateCommittedResource, &(D3D12_HEAP_PROPERTIES){.Type = heap}, 0, &desc,
             state, NULL, &IID_ID3D12Resource, (void **)&resource));
    return resource;
}

static D3D12_RESOURCE_DESC buffer_of(uint64_t size)
{
    return (D3D12_RESOURCE_DESC){.Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
                                 .Width = size,
                                 .Height = 1,
                                 .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR};
}

static void transition(Baseline *b, ID3D12Resource *resource, D3D12_RESOURCE_STATES from,
                       D3D12_RESOURCE_STATES to)
{
    const D3D12_RESOURCE_BARRIER barrier = {
        .Transition = {.pResource = resource,
                       .Subresource = D3D12_RESOURCE_BARRIER_ALL_SUBRESOURCES,
                       .StateBefore = from,
                       .StateAfter = to}};
    COM(b->list, ResourceBarrier, 1, &barrier);
}

/* Copies to the GPU's own memory. */
static D3D12_GPU_VIRTUAL_ADDRESS upload(Baseline *b, const void *data, uint64_t size)
{
    ID3D12Resource *staging =
        create(b, D3D12_HEAP_TYPE_UPLOAD, buffer_of(size), D3D12_RESOURCE_STATE_GENERIC_READ);
    ID3D12Resource *buffer =
        create(b, D3D12_HEAP_TYPE_DEFAULT, buffer_of(size), D3D12_RESOURCE_STATE_COPY_DEST);
    void *mapped;
    MUST(COM(staging, Map, 0, NULL, &mapped));
    memcpy(mapped, data, size);
    COM(staging, Unmap, 0, NULL);
    COM(b->list, CopyBufferRegion, buffer, 0, staging, 0, size);
    transition(b, buffer, D3D12_RESOURCE_STATE_COPY_DEST, D3D12_RESOURCE_STATE_GENERIC_READ);
    submit_and_wait(b);
    direct3d_release(staging);
    return COM0(buffer, GetGPUVirtualAddress);
}

static D3D12_VERTEX_BUFFER_VIEW upload_stream(Baseline *b, const void *items, size_t count,
                                              size_t stride)
{
    return (D3D12_VERTEX_BUFFER_VIEW){.BufferLocation = upload(b, items, count * stride),
                                      .SizeInBytes = count * stride,
                                      .StrideInBytes = stride};
}

static void upload_scene(Baseline *b)
{
    const Mesh *mesh = b->stage->batches.items[0].mesh;
    const Expansion *all = b->stage->scene.expansion;
    b->streams[STREAM_VERTICES] =
        upload_stream(b, mesh->vertices.items, mesh->vertices.count, sizeof(Vertex));
    b->streams[STREAM_ENTITIES] = upload_stream(b, all->entities, all->count, sizeof(Entity));
    const uint32_t size = mesh->levels[0].index_count * sizeof(uint32_t);
    b->indices = (D3D12_INDEX_BUFFER_VIEW){.BufferLocation = upload(b, mesh->indices.items, size),
                                           .SizeInBytes = size,
                                           .Format = DXGI_FORMAT_R32_UINT};
}

static D3D12_CPU_DESCRIPTOR_HANDLE create_view(Baseline *b, D3D12_DESCRIPTOR_HEAP_TYPE type)
{
    ID3D12DescriptorHeap *heap;
    D3D12_CPU_DESCRIPTOR_HANDLE handle;
    MUST(COM(b->device, CreateDescriptorHeap,
             &(D3D12_DESCRIPTOR_HEAP_DESC){.Type = type, .NumDescriptors = 1},
             &IID_ID3D12DescriptorHeap, (void **)&heap));
    COM(heap, GetCPUDescriptorHandleForHeapStart, &handle);
    return handle;
}

static void create_targets(Baseline *b)
{
    D3D12_RESOURCE_DESC desc = {.Dimension = D3D12_RESOURCE_DIMENSION_TEXTURE2D,
                                .Width = b->width,
                                .Height = b->height,
                                .Format = color_format,
                                .Flags = D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET};
    b->color = create(b, D3D12_HEAP_TYPE_DEFAULT, desc, D3D12_RESOURCE_STATE_RENDER_TARGET);
    b->color_view = create_view(b, D3D12_DESCRIPTOR_HEAP_TYPE_RTV);
    COM(b->device, CreateRenderTargetView, b->color, NULL, b->color_view);
    desc.Format = DXGI_FORMAT_D32_FLOAT;
    desc.Flags = D3D12_RESOURCE_FLAG_ALLOW_DEPTH_STENCIL;
    b->depth_view = create_view(b, D3D12_DESCRIPTOR_HEAP_TYPE_DSV);
    COM(b->device, CreateDepthStencilView,
        create(b, D3D12_HEAP_TYPE_DEFAULT, desc, D3D12_RESOURCE_STATE_DEPTH_WRITE), NULL,
        b->depth_view);
}

static D3D12_SHADER_BYTECODE compile(const Text *source, const char *entry, const char *target)
{
    ID3DBlob *code = NULL;
    MUST(
        D3DCompile(source->data, source->size, NULL, NULL, NULL, entry, target, 0, 0, &code, NULL));
    return (D3D12_SHADER_BYTECODE){.pShaderBytecode = COM0(code, GetBufferPointer),
                                   .BytecodeLength = COM0(code, GetBufferSize)};
}

static void create_signature(Baseline *b)
{
    const D3D12_ROOT_PARAMETER parameters[ROOT_COUNT] = {
        [ROOT_FRAME] = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_CBV},
        [ROOT_WORLD] = {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS,
                        .Constants = {.ShaderRegister = 1, .Num32BitValues = MATRIX_WORDS}}};
    const D3D12_ROOT_SIGNATURE_DESC desc = {
        .NumParameters = ROOT_COUNT,
        .pParameters = parameters,
        .Flags = D3D12_ROOT_SIGNATURE_FLAG_ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT};
    ID3DBlob *blob = NULL;
    MUST(D3D12SerializeRootSignature(&desc, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL));
    MUST(COM(b->device, CreateRootSignature, 0, COM0(blob, GetBufferPointer),
             COM0(blob, GetBufferSize), &IID_ID3D12RootSignature, (void **)&b->signature));
}

static D3D12_INPUT_ELEMENT_DESC vector_input(const char *semantic, uint32_t stream, size_t offset)
{
    D3D12_INPUT_ELEMENT_DESC input = {.SemanticName = semantic,
                                      .Format = DXGI_FORMAT_R32G32B32_FLOAT,
                                      .InputSlot = stream,
                                      .AlignedByteOffset = offset};
    if (stream == STREAM_ENTITIES) {
        input.InputSlotClass = D3D12_INPUT_CLASSIFICATION_PER_INSTANCE_DATA;
        input.InstanceDataStepRate = 1;
    }
    return input;
}

static void create_pipeline(Baseline *b, const Text *source)
{
    enum { VERTEX_INPUTS = 2 };
    const D3D12_INPUT_ELEMENT_DESC inputs[] = {
        vector_input("POSITION", STREAM_VERTICES, offsetof(Vertex, position)),
        vector_input("NORMAL", STREAM_VERTICES, offsetof(Vertex, normal)),
        vector_input("PLACE", STREAM_ENTITIES, offsetof(Entity, position)),
        vector_input("SPIN", STREAM_ENTITIES, offsetof(Entity, spin))};
    const D3D12_GRAPHICS_PIPELINE_STATE_DESC desc = {
        .pRootSignature = b->signature,
        .VS = compile(source, b->instanced ? "instanced_main" : "each_main", "vs_5_0"),
        .PS = compile(source, "pixel_main", "ps_5_0"),
        .BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL,
        .SampleMask = UINT32_MAX,
        .RasterizerState = {.FillMode = D3D12_FILL_MODE_SOLID,
                            .CullMode = D3D12_CULL_MODE_BACK,
                            .DepthClipEnable = true},
        .DepthStencilState = {.DepthEnable = true,
                              .DepthWriteMask = D3D12_DEPTH_WRITE_MASK_ALL,
                              .DepthFunc = D3D12_COMPARISON_FUNC_GREATER},
        .InputLayout = {.pInputElementDescs = inputs,
                        .NumElements = b->instanced ? COUNT_OF(inputs) : VERTEX_INPUTS},
        .PrimitiveTopologyType = D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        .NumRenderTargets = 1,
        .RTVFormats = {color_format},
        .DSVFormat = DXGI_FORMAT_D32_FLOAT,
        .SampleDesc.Count = 1};
    MUST(COM(b->device, CreateGraphicsPipelineState, &desc, &IID_ID3D12PipelineState,
             (void **)&b->pipeline));
}

static Vec4 under_light(const Scene *scene, Color color, Vec3 light)
{
    return glms_vec4(glms_vec3_mul(color_linear(color, scene->raw), light), 0);
}

static FrameConstants describe_frame(const Baseline *b, const Moment *moment)
{
    const Scene *scene = &b->stage->scene;
    const Material *material = &b->stage->batches.items[0].material->values;
    const Light *sun = &scene->lights.items[0];
    const View view = view_make(b->stage, &scene->file.camera, b->width, b->height, moment);
    const Vec3 to_sun = glms_vec3_negate(vec3_direction(sun->direction));
    const Vec3 ambient = color_linear(scene->file.environment.ambient, scene->raw);
    return (FrameConstants){.clip_from_relative = glms_mat4_transpose(view.clip_from_relative),
                            .eye_and_time = glms_vec4(view.eye, (float)moment->time),
                            .sun_and_shininess = glms_vec4(to_sun, material->shininess),
                            .ambient = under_light(scene, material->ambient, ambient),
                            .diffuse = under_light(scene, material->diffuse, sun->color),
                            .specular = under_light(scene, material->specular, sun->color)};
}

static void draw(Baseline *b, ID3D12Resource *constants, const Moment *moment)
{
    const Scene *scene = &b->stage->scene;
    const uint32_t index_count = b->indices.SizeInBytes / sizeof(uint32_t);
    const FrameConstants frame = describe_frame(b, moment);
    const Vec4 background =
        glms_vec4(color_linear(scene->file.environment.background, scene->raw), 1);
    ID3D12GraphicsCommandList *list = b->list;
    void *mapped;
    MUST(COM(constants, Map, 0, NULL, &mapped));
    memcpy(mapped, &frame, sizeof frame);
    COM(constants, Unmap, 0, NULL);
    COM(list, ClearRenderTargetView, b->color_view, background.raw, 0, NULL);
    COM(list, ClearDepthStencilView, b->depth_view, D3D12_CLEAR_FLAG_DEPTH, 0, 0, 0, NULL);
    COM(list, OMSetRenderTargets, 1, &b->color_view, false, &b->depth_view);
    COM(list, RSSetViewports, 1,
        &(D3D12_VIEWPORT){.Width = (float)b->width, .Height = (float)b->height, .MaxDepth = 1});
    COM(list, RSSetScissorRects, 1,
        &(D3D12_RECT){.right = (LONG)b->width, .bottom = (LONG)b->height});
    COM(list, SetGraphicsRootSignature, b->signature);
    COM(list, SetPipelineState, b->pipeline);
    COM(list, SetGraphicsRootConstantBufferView, ROOT_FRAME, COM0(constants, GetGPUVirtualAddress));
    COM(list, IASetPrimitiveTopology, D3D_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    COM(list, IASetVertexBuffers, 0, STREAM_COUNT, b->streams);
    COM(list, IASetIndexBuffer, &b->indices);
    if (b->instanced) {
        COM(list, DrawIndexedInstanced, index_count, scene->expansion->count, 0, 0, 0);
    }
    for (uint32_t i = 0; !b->instanced && i < scene->expansion->count; i++) {
        const Mat4 world = glms_mat4_transpose(entity_transform(scene, i, moment));
        COM(list, SetGraphicsRoot32BitConstants, ROOT_WORLD, MATRIX_WORDS, &world, 0);
        COM(list, DrawIndexedInstanced, index_count, 1, 0, 0, 0);
    }
    submit_and_wait(b);
}

static void write_picture(Baseline *b, const char *path)
{
    const uint32_t step = D3D12_TEXTURE_DATA_PITCH_ALIGNMENT;
    const uint32_t pitch = (b->width * PIXEL_SIZE + step - 1) / step * step;
    ID3D12Resource *buffer =
        create(b, D3D12_HEAP_TYPE_READBACK, buffer_of((uint64_t)pitch * b->height),
               D3D12_RESOURCE_STATE_COPY_DEST);
    const D3D12_SUBRESOURCE_FOOTPRINT rows = {.Format = color_format,
                                              .Width = b->width,
                                              .Height = b->height,
                                              .Depth = 1,
                                              .RowPitch = pitch};
    const D3D12_TEXTURE_COPY_LOCATION from = {.pResource = b->color};
    const D3D12_TEXTURE_COPY_LOCATION to = {.pResource = buffer,
                                            .Type = D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
                                            .PlacedFootprint.Footprint = rows};
    transition(b, b->color, D3D12_RESOURCE_STATE_RENDER_TARGET, D3D12_RESOURCE_STATE_COPY_SOURCE);
    COM(b->list, CopyTextureRegion, &to, 0, 0, 0, &from, NULL);
    submit_and_wait(b);
    const Picture picture = picture_create(b->width, b->height);
    uint8_t *mapped;
    Error error;
    MUST(COM(buffer, Map, 0, NULL, (void **)&mapped));
    for (uint32_t y = 0; y < b->height; y++) {
        memcpy(picture_at(&picture, 0, y), mapped + (size_t)y * pitch,
               (size_t)b->width * PIXEL_SIZE);
    }
    require(picture_write_png(&picture, NULL, path, &error), error.message);
    free(picture.pixels);
}

/* Prints each frame's milliseconds, and then draws time 1 to the picture. */
int main(int count, char **words)
{
    if (count != WORD_COUNT) {
        console_message(
            "usage: diorama-baseline each|instanced HLSL SCENE WIDTH HEIGHT FRAMES PNG");
        return FAULT_USAGE;
    }
    Baseline b = {.instanced = strcmp(words[WORD_KIND], "instanced") == 0,
                  .width = strtoul(words[WORD_WIDTH], NULL, 10),
                  .height = strtoul(words[WORD_HEIGHT], NULL, 10)};
    Diagnostics diagnostics = {0};
    Text source = {0};
    Error error;
    require(file_read(words[WORD_HLSL], 1, &source, &error), error.message);
    b.stage = loader_load(loader_create(NULL, NULL), &(DocumentDesc){.path = words[WORD_SCENE]},
                          NULL, NULL, &diagnostics);
    console_diagnostics(&diagnostics);
    require(b.stage && b.stage->batches.count == 1 && b.stage->scene.lights.count == 1,
            "a scene of one shape and one light");
    create_device(&b);
    create_targets(&b);
    create_signature(&b);
    create_pipeline(&b, &source);
    upload_scene(&b);
    ID3D12Resource *constants = create(&b, D3D12_HEAP_TYPE_UPLOAD,
                                       buffer_of(D3D12_CONSTANT_BUFFER_DATA_PLACEMENT_ALIGNMENT),
                                       D3D12_RESOURCE_STATE_GENERIC_READ);
    for (long i = 0; i < WARM_UP_FRAMES + strtol(words[WORD_FRAMES], NULL, 10); i++) {
        const double begin = system_seconds();
        draw(&b, constants, &(Moment){.time = 1 + (double)i / FRAMES_PER_SECOND});
        if (i >= WARM_UP_FRAMES) {
            printf("%.3f\n", (system_seconds() - begin) * 1000);
        }
    }
    draw(&b, constants, &(Moment){.time = 1});
    write_picture(&b, words[WORD_PNG]);
    return FAULT_NONE;
}
