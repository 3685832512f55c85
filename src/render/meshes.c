/* Draws batches: the opaque pass, and what every other pass over meshes shares with it. */
#include "render/passes.h"

static const GpuAttribute mesh_attributes[] = {
    {"POSITION", GPU_FLOAT3, offsetof(Vertex, position), false},
    {"NORMAL", GPU_FLOAT3, offsetof(Vertex, normal), false},
    {"TEXCOORD", GPU_FLOAT4, offsetof(Vertex, uv), false},
    {"TANGENT", GPU_FLOAT4, offsetof(Vertex, tangent), false},
    {"COLOR", GPU_UNORM16X4, offsetof(Vertex, color), false},
    {"INSTANCE", GPU_UINT2, 0, true},
    {0}};

PipelineRequest mesh_request(const Stage *stage, const MeshPass *pass, const Batch *batch)
{
    const Material *material = &batch->material->values;
    const bool colors = pass->program == PROGRAM_MESH_COLOR || pass->program == PROGRAM_MESH_TERM;
    const bool blends = colors && material->alpha_mode == ALPHA_BLEND;
    PipelineRequest request = {.label = "mesh",
                               .pixel = batch_pixel_variant(stage, batch, pass->program),
                               .no_pixel = pass->shadow && !look_cuts_out(batch->material),
                               .attributes = mesh_attributes,
                               .state = pass->state};
    request.first =
        batch_vertex_variant(batch, pass->program != PROGRAM_MESH_COLOR && !request.no_pixel);
    GpuState *state = &request.state;
    state->lines = batch->mesh->lines;
    state->wireframe = !state->lines && (material->wireframe || stage->scene.file.render.wireframe);
    /* A sheet casts a shadow from either side. */
    state->cull = pass->shadow || material->double_sided || state->wireframe || state->lines
                      ? GPU_CULL_NONE
                      : GPU_CULL_BACK;
    state->counter_clockwise = batch->mirrored;
    state->blend = blends ? GPU_BLEND_ALPHA : state->blend;
    state->depth = !pass->target.depth && pass->view        ? GPU_DEPTH_NONE
                   : !material->depth_test && !pass->shadow ? GPU_DEPTH_IGNORE
                   : blends                                 ? GPU_DEPTH_TEST
                                                            : GPU_DEPTH_WRITE;
    return request;
}

GpuDraw mesh_draw(Renderer *renderer, MeshPass *pass, const Batch *batch,
                  const PipelineRequest *request)
{
    const GpuMaterial *look = batch->material;
    GpuBindings *bindings = &pass->bindings;
    if (pass->bound_look != look) {
        bindings->constants[CONSTANTS_PASS] = (GpuSlice){
            renderer->looks, (uint64_t)look->index * LOOK_STRIDE, sizeof(MaterialConstants), 0};
        for (int map = 0; map < MAP_COUNT; map++) {
            const MapSampling *sampling = &look->sampling[map];
            bindings->resources[SLOT_MAPS + map] = resident_image(renderer, look->maps[map]);
            bindings->samplers[map] =
                look->maps[map] ? (GpuSampler){(uint8_t)sampling->filter, (uint8_t)sampling->wrap_u,
                                               (uint8_t)sampling->wrap_v}
                                : (GpuSampler){.filter = GPU_FILTER_POINT};
        }
        bind_user_shader(renderer, &look->deform, request->first, &bindings->user[STAGE_VERTEX]);
        bind_user_shader(renderer, &look->surface, request->pixel, &bindings->user[STAGE_PIXEL]);
        pass->bound_look = look;
    }
    GpuResource *mesh = resident_mesh(renderer, batch->mesh);
    const uint64_t vertices = batch->mesh->vertices.count * sizeof(Vertex),
                   indices = batch->mesh->indices.count * sizeof(uint32_t);
    renderer->counts.draw_calls++;
    return (GpuDraw){.pipeline = find_pipeline(renderer, request),
                     .target = &pass->target,
                     .bindings = bindings,
                     .vertices = {mesh, indices, vertices, 0},
                     .indices = {mesh, 0, indices, 0},
                     .instances = {renderer->instances,
                                   (uint64_t)batch->first_instance * sizeof(Instance),
                                   (uint64_t)batch->instance_count * sizeof(Instance), 0},
                     .vertex_stride = sizeof(Vertex),
                     .instance_stride = sizeof(Instance),
                     .index_size = sizeof(uint32_t),
                     .count = batch->mesh->levels[0].index_count,
                     .instance_count = batch->instance_count};
}

void draw_batch(Renderer *renderer, MeshPass *pass, const Batch *batch, uint32_t *occluders)
{
    if (renderer->stage->scene.file.render.culling && !batch->unbounded &&
        !view_sees(pass->view, batch->bounds)) {
        return;
    }
    if (batch_is_large(batch)) {
        draw_large_batch(renderer, pass, batch, occluders);
        return;
    }
    const PipelineRequest request = mesh_request(renderer->stage, pass, batch);
    const GpuDraw draw = mesh_draw(renderer, pass, batch, &request);
    gpu_draw(renderer->gpu, &draw);
    renderer->counts.drawn += occluders ? batch->instance_count : 0;
}

MeshPass color_pass(Renderer *renderer)
{
    return (MeshPass){.view = &renderer->view,
                      .target = renderer->target,
                      .state = renderer->state,
                      .program = stage_color_program(renderer->stage),
                      .bindings = renderer->bindings};
}

void pass_opaque(Renderer *renderer, bool depth_tested)
{
    MeshPass pass = color_pass(renderer);
    uint32_t occluders = 0;
    for (size_t i = 0; i < renderer->stage->batches.count; i++) {
        const Batch *batch = &renderer->stage->batches.items[i];
        const Material *material = &batch->material->values;
        if (material->depth_test == depth_tested &&
            (material->alpha_mode != ALPHA_BLEND || !depth_tested)) {
            draw_batch(renderer, &pass, batch, &occluders);
        }
    }
}
