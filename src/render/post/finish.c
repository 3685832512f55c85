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

void finish_resolve_into(GpuResource *target, const PassContext *context, const LinearLight *light,
                         Edges edges)
{
    const GpuBindings bindings = bind_light(context, light, edges);
    const ScreenDraw draw = {
        .pixel = {.program = PROGRAM_RESOLVE, .features = msaa_feature(light->samples)},
        .target.color = target,
        .state.format = GPU_RGBA16F,
        .bindings = &bindings};
    pass_draw_screen(context, &draw);
}

LinearLight finish_resolve(FinishPass *pass, const PassContext *context, const LinearLight *light,
                           Edges edges)
{
    GpuResource *target = pass_full_target(context, &pass->linear, "linear", GPU_RGBA16F);
    finish_resolve_into(target, context, light, edges);
    return light_in(target);
}

static GpuResource *draw_picture(const PassContext *context, GpuTarget target, Program program,
                                 uint32_t samples, const GpuBindings *bindings)
{
    const ScreenDraw draw = {.pixel = {.program = program, .features = msaa_feature(samples)},
                             .target = target,
                             .state.format = GPU_RGBA8,
                             .bindings = bindings};
    pass_draw_screen(context, &draw);
    return target.color;
}

GpuResource *finish_tone_map(FinishPass *pass, const PassContext *context, const LinearLight *light)
{
    const GpuBindings bindings = bind_light(context, light, EDGES_EXACT);
    const GpuTarget target = {.color =
                                  pass_full_target(context, &pass->picture, "picture", GPU_RGBA8)};
    return draw_picture(context, target, PROGRAM_FINISH, light->samples, &bindings);
}

/* Where nothing was drawn there is nothing to average, and clearing is far quicker. */
static GpuTarget clear_outside_drawn_area(FinishPass *pass, const PassContext *context)
{
    const FrameData *frame = context->frame;
    const View *view = &frame->camera.view;
    GpuTextureDesc desc = {
        .label = "picture", .width = view->width, .height = view->height, .format = GPU_RGBA8};
    memcpy(desc.clear_color, frame->clear_color.raw, sizeof desc.clear_color);
    GpuTarget target = {.color = pass_texture(context, &pass->picture, &desc)};

    /* It is never less than a pixel, since a scissor of no width selects all. */
    const Box area = box_is_empty(frame->drawn_area) ? (Box){0} : frame->drawn_area;
    const int32_t left = MAX((int32_t)(area.low.x * (float)view->width) - 1, 0);
    const int32_t top = MAX((int32_t)(area.low.y * (float)view->height) - 1, 0);
    const uint32_t right = MIN((uint32_t)(area.high.x * (float)view->width) + 2, view->width);
    const uint32_t bottom = MIN((uint32_t)(area.high.y * (float)view->height) + 2, view->height);
    if (left > 0 || top > 0 || right < view->width || bottom < view->height) {
        gpu_clear(context->gpu, target.color, frame->clear_color.raw);
        target.scissor = (GpuRect){
            .x = left, .y = top, .width = (int32_t)right - left, .height = (int32_t)bottom - top};
    }
    return target;
}

/* In a shader, since ResolveSubresource would average sRGB levels and not light. */
GpuResource *finish_average(FinishPass *pass, const PassContext *context, GpuResource *levels,
                            uint32_t samples)
{
    const struct FinishConstants constants = {.sample_count = samples,
                                              .encodes = context->frame->finish.encodes};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                                  .resources[SLOT_INPUT] = levels};
    const GpuTarget target = clear_outside_drawn_area(pass, context);
    return draw_picture(context, target, PROGRAM_AVERAGE, samples, &bindings);
}
