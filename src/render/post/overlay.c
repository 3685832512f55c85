#include "render/post/overlay.h"

#include "shared/post.h"

static const float empty_window_color[] = {0.1F, 0.12F, 0.15F, 1};

static const GpuAttribute attributes[] = {
    {.semantic = "POSITION", .type = GPU_FLOAT2, .offset = offsetof(OverlayVertex, x)},
    {.semantic = "TEXCOORD", .type = GPU_FLOAT2, .offset = offsetof(OverlayVertex, u)},
    {.semantic = "COLOR", .type = GPU_UNORM8X4, .offset = offsetof(OverlayVertex, color)},
    {0},
};

static void upload_image(const PassContext *context, const OverlayImage *image, FrameResource *kept)
{
    void *const mips[] = {image->picture.pixels};
    const GpuTextureDesc desc = {.label = "panels",
                                 .width = image->picture.width,
                                 .height = image->picture.height,
                                 .format = GPU_RGBA8,
                                 .mip_count = 1,
                                 .mips = mips};
    if (image->picture.pixels && pass_must_make(context, kept, image->version)) {
        kept->resource = gpu_texture_create(context->gpu, &desc);
    }
}

void overlay_prepare(OverlayPass *pass, const PassContext *context, const Overlay *overlay)
{
    for (size_t i = 0; i < OVERLAY_IMAGE_COUNT; i++) {
        upload_image(context, &overlay->images[i], &pass->images[i]);
    }

    /* With no selection, its slot must still hold a texture of integers. */
    uint32_t zero = 0;
    void *const blank_mips[] = {&zero};
    const GpuTextureDesc blank = {.label = "no selection",
                                  .width = 1,
                                  .height = 1,
                                  .format = GPU_R32U,
                                  .mip_count = 1,
                                  .mips = blank_mips};
    pass_texture(context, &pass->no_selection, &blank);
}

static void draw_triangles(const OverlayPass *pass, const PassContext *context,
                           const Overlay *overlay, GpuBindings *bindings, GpuResource *image)
{
    const PipelineRequest request = {.label = "overlay",
                                     .vertex.program = PROGRAM_OVERLAY_VERTEX,
                                     .pixel.program = PROGRAM_OVERLAY_PIXEL,
                                     .attributes = attributes,
                                     .state = {.format = GPU_BGRA8, .blend = GPU_BLEND_ALPHA}};
    const size_t vertices_size = overlay->vertices.count * sizeof(OverlayVertex);
    const size_t indices_size = overlay->indices.count * sizeof(uint16_t);
    GpuTarget target = {.color = image};
    GpuDraw draw = {.pipeline = pipelines_find(context->pipelines, &request),
                    .target = &target,
                    .bindings = bindings,
                    .vertices = gpu_transient(context->gpu, overlay->vertices.items, vertices_size),
                    .vertex_stride = sizeof(OverlayVertex),
                    .indices = gpu_transient(context->gpu, overlay->indices.items, indices_size),
                    .index_size = sizeof(uint16_t)};
    for (size_t i = 0; i < overlay->commands.count; i++) {
        const OverlayCommand *command = &overlay->commands.items[i];
        bindings->resources[SLOT_INPUT] = pass->images[command->image].resource;
        target.scissor = command->clip;
        draw.first = command->first_index;
        draw.count = command->index_count;
        draw.base_vertex = command->base_vertex;
        gpu_draw(context->gpu, &draw);
    }
}

void overlay_draw(OverlayPass *pass, const PassContext *context, const Overlay *overlay,
                  GpuResource *picture, GpuResource *selection, const WindowImage *window)
{
    const GpuRect area = overlay->picture_area;
    struct OverlayConstants constants = {
        .size = {.x = (float)window->width, .y = (float)window->height},
        .area_corner = {.x = (float)area.x, .y = (float)area.y},
        .area_size = {.x = (float)area.width, .y = (float)area.height},
        .outlines = selection != NULL};
    if (picture) {
        constants.picture_size = context->frame->camera.constants.size;
    }
    GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants)};
    if (picture) {
        bindings.resources[SLOT_INPUT] = picture;
        bindings.resources[SLOT_SECOND_INPUT] = selection ? selection : pass->no_selection.resource;
        const ScreenDraw draw = {.pixel.program = PROGRAM_PRESENT,
                                 .target.color = window->image,
                                 .state.format = GPU_BGRA8,
                                 .bindings = &bindings};
        pass_draw_screen(context, &draw);
    } else {
        gpu_clear(context->gpu, window->image, empty_window_color);
    }
    if (overlay->commands.count) {
        draw_triangles(pass, context, overlay, &bindings, window->image);
    }
}
