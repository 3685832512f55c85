/* Puts the picture in a window, with the selection's outline and the inspector over it. */
#include "render/passes.h"

/* Marks the pixels that the entities cover, hidden or not. */
static GpuResource *draw_selection(Renderer *renderer, EntityRange range)
{
    GpuResource *mask = keep_target(renderer, KEPT_SELECTION,
                                    &(GpuTextureDesc){.label = "selection",
                                                      .width = renderer->shot.width,
                                                      .height = renderer->shot.height,
                                                      .format = GPU_R32U});
    pass_bind_scene(renderer);
    pass_parents(renderer);
    gpu_clear(renderer->gpu, mask, NULL);
    MeshPass pass = {.view = &renderer->view,
                     .target.color = mask,
                     .state.format = GPU_R32U,
                     .program = PROGRAM_MESH_IDENTITY,
                     .bindings = renderer->bindings};
    pass.bindings.constants[CONSTANTS_INSPECT] =
        gpu_transient(renderer->gpu, &(uint32_t){0}, sizeof(uint32_t));
    for (size_t i = 0; i < renderer->stage->batches.count; i++) {
        const Batch *batch = &renderer->stage->batches.items[i];
        uint32_t before = 0;
        for (const InstanceRange *run = batch->first_range; run;
             before += run->entity_count * run->part_count, run = run->next) {
            const uint32_t first = MAX(run->first_entity, range.first),
                           end = MIN(run->first_entity + run->entity_count,
                                     range.first + range.count);
            if (first < end) {
                const PipelineRequest request = mesh_request(renderer->stage, &pass, batch);
                GpuDraw draw = mesh_draw(renderer, &pass, batch, &request);
                draw.first_instance = before + (first - run->first_entity) * run->part_count;
                draw.instance_count = (end - first) * run->part_count;
                gpu_draw(renderer->gpu, &draw);
            }
        }
    }
    return mask;
}

static void draw_triangles(Renderer *renderer, GpuResource *image, const GpuBindings *bindings,
                           const Overlay *overlay)
{
    static const GpuAttribute attributes[] = {
        {"POSITION", GPU_FLOAT2, offsetof(OverlayVertex, x), false},
        {"TEXCOORD", GPU_FLOAT2, offsetof(OverlayVertex, u), false},
        {"COLOR", GPU_UNORM8X4, offsetof(OverlayVertex, color), false},
        {0}};
    const PipelineRequest request = {.label = "overlay",
                                     .first.program = PROGRAM_OVERLAY_VERTEX,
                                     .pixel.program = PROGRAM_OVERLAY_PIXEL,
                                     .attributes = attributes,
                                     .state = {.format = GPU_BGRA8, .blend = GPU_BLEND_ALPHA}};
    GpuTarget target = {.color = image};
    GpuDraw draw = {.pipeline = find_pipeline(renderer, &request),
                    .target = &target,
                    .bindings = bindings,
                    .vertex_stride = sizeof(OverlayVertex),
                    .index_size = sizeof(uint16_t),
                    .vertices = gpu_transient(renderer->gpu, overlay->vertices.items,
                                              overlay->vertices.count * sizeof(OverlayVertex)),
                    .indices = gpu_transient(renderer->gpu, overlay->indices.items,
                                             overlay->indices.count * sizeof(uint16_t))};
    for (size_t i = 0; i < overlay->commands.count; i++) {
        const OverlayCommand *command = &overlay->commands.items[i];
        target.scissor = command->clip;
        draw.first = command->first_index;
        draw.count = command->index_count;
        draw.base_vertex = command->base_vertex;
        gpu_draw(renderer->gpu, &draw);
    }
}

void renderer_forget_picture(Renderer *renderer)
{
    renderer->result = NULL;
}

bool renderer_present(Renderer *renderer, ShaderLibrary *library, GpuResource *image,
                      uint32_t width, uint32_t height, const Overlay *overlay, Error *error)
{
    renderer->library = library;
    const Picture *glyphs = &overlay->font;
    GpuResource *font = keep_target(renderer, KEPT_FONT,
                                    &(GpuTextureDesc){"font", glyphs->width, glyphs->height, 1,
                                                      GPU_RGBA8, 1, (void *[]){glyphs->pixels}});
    const bool has_picture =
        renderer->result && renderer->shot.width == width && renderer->shot.height == height;
    const struct {
        float spare[4], size[2];
        uint32_t outlines;
    } constants = {{0}, {(float)width, (float)height}, has_picture && overlay->outlined.count};
    GpuBindings bindings = {0};
    bindings.resources[SLOT_SECOND_INPUT] =
        constants.outlines ? draw_selection(renderer, overlay->outlined)
                           : keep_target(renderer, KEPT_BLANK,
                                         &(GpuTextureDesc){"blank", 1, 1, 1, GPU_R32U, 1,
                                                           (void *[]){&(uint32_t){0}}});
    bindings.constants[CONSTANTS_PASS] = gpu_transient(renderer->gpu, &constants, sizeof constants);
    bindings.resources[SLOT_INPUT] = renderer->result;
    if (has_picture) {
        draw_screen(renderer, (Variant){.program = PROGRAM_PRESENT},
                    (GpuState){.format = GPU_BGRA8}, &(GpuTarget){.color = image}, &bindings);
    } else {
        gpu_clear(renderer->gpu, image, (const float[]){0.1F, 0.12F, 0.15F, 1});
    }
    bindings.resources[SLOT_INPUT] = font;
    if (overlay->commands.count) {
        draw_triangles(renderer, image, &bindings, overlay);
    }
    return renderer_result(renderer, error);
}
