/* Builds pipelines on first use, and keeps them by the content of their shaders. */
#include "render/passes.h"

#include <string.h>

static const Shader *fetch_shader(const Stage *stage, ShaderLibrary *library, Variant variant,
                                  Error *error)
{
    return stage_shader(stage ? stage : &(Stage){.library = library}, variant, error);
}

const GpuPipeline *build_pipeline(Renderer *renderer, const Stage *stage, ShaderLibrary *library,
                                  const PipelineRequest *request, Error *error)
{
    const bool compute = !request->state.format && !request->state.depth,
               has_pixel = !compute && !request->no_pixel;
    const Shader *first = fetch_shader(stage, library, request->first, error);
    const Shader *pixel =
        first && has_pixel ? fetch_shader(stage, library, request->pixel, error) : NULL;
    const GpuPipeline *pipeline = NULL;
    if (first && (pixel || !has_pixel)) {
        const uint64_t shaders[] = {first->shared.key, pixel ? pixel->shared.key : 0};
        const uint64_t key = HASH_VALUE(HASH_VALUE(0, shaders), request->state);
        mutex_lock(renderer->mutex);
        pipeline = store_find(&renderer->pipelines, key);
        mutex_unlock(renderer->mutex);
        const GpuPipelineDesc desc = {
            request->label,         compute ? NULL : first, pixel,
            compute ? first : NULL, request->attributes,    request->state};
        if (!pipeline && (pipeline = gpu_pipeline_create(renderer->gpu, &desc, error))) {
            /* If another thread built it meanwhile, both are kept: only the drawing thread may
             * release. */
            mutex_lock(renderer->mutex);
            store_keep(&renderer->pipelines,
                       store_find(&renderer->pipelines, key) ? HASH_VALUE(key, pipeline) : key,
                       pipeline);
            mutex_unlock(renderer->mutex);
        }
    }
    shared_release(first);
    shared_release(pixel);
    return pipeline;
}

const GpuPipeline *find_pipeline(Renderer *renderer, const PipelineRequest *request)
{
    const uint64_t facts[] = {
        request->first.program, request->first.features, (uintptr_t)request->first.user_file,
        request->pixel.program, request->pixel.features, (uintptr_t)request->pixel.user_file,
        request->no_pixel};
    const uint64_t key = HASH_VALUE(HASH_VALUE(0, facts), request->state);
    const GpuPipeline *pipeline = map_get(&renderer->stage_pipelines, key);
    if (!pipeline && !renderer->error.fault &&
        (pipeline = build_pipeline(renderer, renderer->stage, renderer->library, request,
                                   &renderer->error))) {
        map_put(&renderer->stage_pipelines, key, pipeline);
    }
    return pipeline;
}

bool renderer_warm(Renderer *renderer, const Stage *stage, Error *error)
{
    const MeshPass pass = {.state = target_state(renderer->gpu, stage, stage->needs_hdr),
                           .program = stage_color_program(stage)};
    for (size_t i = 0; i < stage->batches.count; i++) {
        const PipelineRequest request = mesh_request(stage, &pass, &stage->batches.items[i]);
        if (!build_pipeline(renderer, stage, NULL, &request, error)) {
            return false;
        }
    }
    return true;
}

void run_compute(Renderer *renderer, Variant variant, const GpuBindings *bindings, uint32_t x,
                 uint32_t y)
{
    gpu_dispatch(renderer->gpu,
                 find_pipeline(renderer, &(PipelineRequest){.label = "compute", .first = variant}),
                 bindings, x, y);
}

void draw_screen(Renderer *renderer, Variant pixel, GpuState state, const GpuTarget *target,
                 const GpuBindings *bindings)
{
    const PipelineRequest request = {
        .label = "screen", .first.program = PROGRAM_SCREEN_VERTEX, .pixel = pixel, .state = state};
    gpu_draw(renderer->gpu, &(GpuDraw){.pipeline = find_pipeline(renderer, &request),
                                       .target = target,
                                       .bindings = bindings,
                                       .count = 3});
}

static const Image *find_user_texture(const UserShader *user, const char *name)
{
    for (uint32_t i = 0; i < user->texture_count; i++) {
        if (strcmp(user->textures[i].name, name) == 0) {
            return user->textures[i].image;
        }
    }
    return NULL;
}

/* Each variant drops the inputs that it does not use, so they are matched by name. The picture's
 * variant may have dropped one that this one keeps, such as a param for a Phong surface's
 * roughness. That changes nothing, and gets its default or white. */
void bind_user_shader(Renderer *renderer, const UserShader *user, Variant variant,
                      GpuUserBindings *out)
{
    const Shader *shader =
        user->file ? stage_shader(renderer->stage, variant, &renderer->error) : NULL;
    if (!shader) {
        return;
    }
    if (user->params_size) {
        out->constants = gpu_transient(renderer->gpu, user->params, user->params_size);
    } else {
        out->constants = gpu_transient(renderer->gpu, shader->param_defaults, shader->params_size);
    }
    for (size_t i = 0; i < shader->bindings.count; i++) {
        const ShaderBinding *binding = &shader->bindings.items[i];
        if (binding->kind == BINDING_RESOURCE && binding->space == 0 &&
            binding->slot < GPU_TABLE_SLOTS) {
            out->textures[binding->slot] =
                resident_image(renderer, find_user_texture(user, binding->name));
        }
    }
    shared_release(shader);
}
