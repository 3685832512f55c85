#include "render/post/bloom.h"

#include "shared/post.h"

typedef struct Level {
    GpuResource *image;
    uint32_t width, height;
    float threshold; /* For reading it: light up to this is left out. */
} Level;

static void blur(const PassContext *context, Program program, GpuBlend blend, const Level *from,
                 const Level *to)
{
    const struct BloomConstants constants = {
        .source_texel = {.x = 1 / (float)from->width, .y = 1 / (float)from->height},
        .threshold = from->threshold};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants),
                                  .resources[SLOT_INPUT] = from->image};
    const ScreenDraw draw = {.pixel.program = program,
                             .target.color = to->image,
                             .state = {.format = GPU_RGBA16F, .blend = blend},
                             .bindings = &bindings};
    pass_draw_screen(context, &draw);
}

static Level half_of(const PassContext *context, const Level *larger, FrameResource *kept)
{
    const GpuTextureDesc desc = {.label = "bloom",
                                 .width = MAX(larger->width / 2, 1),
                                 .height = MAX(larger->height / 2, 1),
                                 .format = GPU_RGBA16F};
    return (Level){
        .image = pass_texture(context, kept, &desc), .width = desc.width, .height = desc.height};
}

GpuResource *bloom_spread(BloomPass *pass, const PassContext *context, GpuResource *light)
{
    const View *view = &context->frame->camera.view;
    const Level full = {
        .image = light, .width = view->width, .height = view->height, .threshold = 1};
    Level levels[BLOOM_LEVELS];
    for (size_t i = 0; i < BLOOM_LEVELS; i++) {
        const Level *larger = i == 0 ? &full : &levels[i - 1];
        levels[i] = half_of(context, larger, &pass->levels[i]);
        blur(context, PROGRAM_BLOOM_DOWN, GPU_BLEND_NONE, larger, &levels[i]);
    }
    for (size_t i = BLOOM_LEVELS - 1; i > 0; i--) {
        blur(context, PROGRAM_BLOOM_UP, GPU_BLEND_ADD, &levels[i], &levels[i - 1]);
    }
    return levels[0].image;
}
