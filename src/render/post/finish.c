#include "render/post/finish.h"

#include "shared/post.h"

LinearLight light_in(GpuResource *image)
{
    return (LinearLight){.image = image, .samples = 1, .exposure = 1};
}

static GpuBindings bind_light(const PassContext *context, const LinearLight *light, Edges edges)
{
    const FrameFinish *finish = &context->frame->finish;
    const struct FinishConstants constants = {.background = light->background,
                                              .exposure = light->exposure,
                                              .sample_count = light->samples,
                                              .bloom_strength = light->glow_strength,
                                              .softens_edges = edges == EDGES_SOFTENED,
                                              .tone_map = finish->tone_map,
                                              .transparent = finish->transparent,
                                              .encodes = finish->encodes};
    /* With no glow, its strength is 0, and any texture will do. */
    GpuResource *glow = light->glow ? light->glow : uploads_image(context->uploads, NULL);
    return (GpuBindings){.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                         .resources[SLOT_INPUT] = light->image,
                         .resources[SLOT_SECOND_INPUT] = glow};
}

LinearLight finish_resolve(FinishPass *pass, const PassContext *context, const LinearLight *light,
                           Edges edges)
{
    const GpuBindings bindings = bind_light(context, light, edges);
    const ScreenDraw draw = {
        .pixel = {.program = PROGRAM_RESOLVE, .features = msaa_feature(light->samples)},
        .target.color = pass_full_target(context, &pass->linear, "linear", GPU_RGBA16F),
        .state.format = GPU_RGBA16F,
        .bindings = &bindings};
    pass_draw_screen(context, &draw);
    return light_in(draw.target.color);
}

static GpuResource *draw_picture(FinishPass *pass, const PassContext *context, Program program,
                                 uint32_t samples, const GpuBindings *bindings)
{
    const ScreenDraw draw = {.pixel = {.program = program, .features = msaa_feature(samples)},
                             .target.color =
                                 pass_full_target(context, &pass->picture, "picture", GPU_RGBA8),
                             .state.format = GPU_RGBA8,
                             .bindings = bindings};
    pass_draw_screen(context, &draw);
    return draw.target.color;
}

GpuResource *finish_tone_map(FinishPass *pass, const PassContext *context, const LinearLight *light)
{
    const GpuBindings bindings = bind_light(context, light, EDGES_EXACT);
    return draw_picture(pass, context, PROGRAM_FINISH, light->samples, &bindings);
}

/* In a shader, since ResolveSubresource would average sRGB levels and not light. */
GpuResource *finish_average(FinishPass *pass, const PassContext *context, GpuResource *levels,
                            uint32_t samples)
{
    const struct FinishConstants constants = {.sample_count = samples,
                                              .encodes = context->frame->finish.encodes};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                                  .resources[SLOT_INPUT] = levels};
    return draw_picture(pass, context, PROGRAM_AVERAGE, samples, &bindings);
}
