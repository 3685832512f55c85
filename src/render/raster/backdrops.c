#include "render/raster/backdrops.h"

#include "render/post/finish.h"

#define BLUR_TEXELS 0.75F /* Of the larger level. Four taps this far out make a smooth tent. */

static void draw_blurred(const PassContext *context, GpuResource *source, float2 reach,
                         GpuTarget target)
{
    const struct BackdropConstants constants = {.reach = reach};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                                  .resources[SLOT_INPUT] = source};
    const ScreenDraw draw = {.pixel.program = PROGRAM_BACKDROP,
                             .target = target,
                             .state.format = GPU_RGBA16F,
                             .bindings = &bindings};
    pass_draw_screen(context, &draw);
}

static GpuTextureDesc describe_level(const View *view, uint32_t level)
{
    return (GpuTextureDesc){.label = "backdrop level",
                            .width = MAX(view->width >> level, 1),
                            .height = MAX(view->height >> level, 1),
                            .format = GPU_RGBA16F};
}

/* A pass cannot read the texture that it draws in, so each level is made apart and then copied. */
static void blur(BackdropsPass *pass, const PassContext *context, GpuResource *sharp,
                 FrameResource *kept)
{
    const View *view = &context->frame->camera.view;
    GpuTextureDesc whole = describe_level(view, 1);
    whole.width = view->width + BLURRED_LEVELS;
    GpuResource *all_levels = pass_texture(context, kept, &whole);
    /* A tap at a level's edge gives the texel beyond it no weight, but a NaN there would spread. */
    gpu_clear(context->gpu, all_levels, NULL);
    GpuResource *larger = sharp;
    for (uint32_t level = 1; level <= BLURRED_LEVELS; level++) {
        const GpuTextureDesc from = describe_level(view, level - 1);
        const GpuTextureDesc to = describe_level(view, level);
        const float2 reach = {.x = BLUR_TEXELS / (float)from.width,
                              .y = BLUR_TEXELS / (float)from.height};
        GpuResource *smaller = pass_texture(context, &pass->levels[level - 1], &to);
        draw_blurred(context, larger, reach, (GpuTarget){.color = smaller});

        const uint32_t left = view->width - (view->width >> (level - 1)) + (level - 1);
        const GpuRect place = {
            .x = (int32_t)left, .width = (int32_t)to.width, .height = (int32_t)to.height};
        draw_blurred(context, smaller, (float2){0},
                     (GpuTarget){.color = all_levels, .viewport = place, .scissor = place});
        larger = smaller;
    }
}

void backdrops_copy(BackdropsPass *pass, const PassContext *context, const SceneTarget *target,
                    uint32_t number)
{
    const LinearLight with_no_background = {
        .image = target->images.color, .samples = target->state.samples, .exposure = 1};
    GpuResource *sharp = pass_full_image(context, &pass->sharp[number], "backdrop", GPU_RGBA16F);
    finish_resolve_into(sharp, context, &with_no_background, EDGES_SOFTENED);
    if (context->frame->scenery->has_rough_glass) {
        blur(pass, context, sharp, &pass->blurred[number]);
    }
}

void backdrops_bind(const BackdropsPass *pass, const PassContext *context, uint32_t number,
                    GpuBindings *bindings)
{
    GpuResource *white = uploads_image(context->uploads, NULL);
    GpuResource *sharp = pass->sharp[number].resource;
    GpuResource *blurred = pass->blurred[number].resource;
    bindings->resources[SLOT_BACKDROP] = sharp ? sharp : white;
    bindings->resources[SLOT_BLURRED_BACKDROP] = blurred ? blurred : white;
}
