#include "render/trace/film.h"

#include <assert.h>

/* Primes. No count of blocks is a multiple of both, and either times that count fits a word. */
enum { BLOCK_STRIDE = 2039, OTHER_BLOCK_STRIDE = 2029 };

static_assert(BLOCK_SIDE * BLOCK_SIDE == TRACE_GROUP, "a block is a group of threads");

void film_load(Film *film, const struct TraceConstants *constants)
{
    const uint32_t blocks =
        groups_for(constants->size.x, BLOCK_SIDE) * groups_for(constants->size.y, BLOCK_SIDE);
    film->constants = *constants;
    film->constants.block_stride = blocks % BLOCK_STRIDE != 0 ? BLOCK_STRIDE : OTHER_BLOCK_STRIDE;
    film->pixel_count = blocks * TRACE_GROUP;
    film->samples = 0;
    film->goal = 0;
    film->next_pixel = 0;
}

uint32_t film_strip_end(const Film *film, uint32_t pixel)
{
    return MIN((pixel / STRIP_PIXELS + 1) * STRIP_PIXELS, film->pixel_count);
}

GpuResource *film_strip(Film *film, const PassContext *context, uint32_t pixel)
{
    const uint32_t index = pixel / STRIP_PIXELS;
    const uint64_t count = film_strip_end(film, pixel) - index * STRIP_PIXELS;
    return pass_buffer(context, &film->strips[index], "film", GPU_R32F,
                       count * film->constants.tally_rows * sizeof(Vec4));
}

GpuBindings film_bindings(const Film *film, const PassContext *context, struct WaveRange wave)
{
    struct TraceConstants constants = film->constants;
    constants.wave = wave;
    return (GpuBindings){.constants[CONSTANTS_VIEW] =
                             PASS_CONSTANTS(context, context->frame->trace.view),
                         .constants[CONSTANTS_TRACE] = PASS_CONSTANTS(context, constants)};
}

/* `bindings` has the images to write. */
static void mix_strips(Film *film, const PassContext *context, Program program,
                       GpuBindings bindings)
{
    const FrameTrace *trace = &context->frame->trace;
    struct FilmConstants constants = {.colors[0] = VEC4(1, 1, 1, 0),
                                      .behind_tint = trace->view.behind_tint};
    for (uint32_t layer = 1; TALLY_LAYERS + layer < film->constants.tally_rows; layer++) {
        constants.colors[layer] = trace->light_colors.items[layer - 1];
    }
    bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
    for (uint32_t first = 0; first < film->pixel_count; first += STRIP_PIXELS) {
        struct TraceConstants of_strip = film->constants;
        of_strip.wave.first_pixel = first;
        bindings.constants[CONSTANTS_TRACE] = PASS_CONSTANTS(context, of_strip);
        bindings.resources[SLOT_INPUT] = film_strip(film, context, first);
        pass_dispatch(context, (Variant){.program = program}, &bindings,
                      (film_strip_end(film, first) - first) / TRACE_GROUP, 1);
    }
}

static void filter(const Film *film, const PassContext *context, Program program,
                   const GpuBindings *bindings)
{
    pass_dispatch(context, (Variant){.program = program}, bindings,
                  groups_for(film->constants.size.x, BLOCK_SIDE),
                  groups_for(film->constants.size.y, BLOCK_SIDE));
}

GpuResource *film_develop(Film *film, DevelopPass *pass, const PassContext *context)
{
    assert(film->samples > 0);
    GpuResource *light = pass_full_image(context, &pass->light, "traced light", GPU_RGBA16F);
    GpuBindings bindings = film_bindings(film, context, (struct WaveRange){0});
    if (!context->frame->trace.denoises) {
        bindings.writable[WRITABLE_OUTPUT] = light;
        mix_strips(film, context, PROGRAM_TRACE_DEVELOP, bindings);
        return light;
    }

    GpuResource *noisy[] = {pass_full_image(context, &pass->noisy[0], "noisy light", GPU_RGBA32F),
                            pass_full_image(context, &pass->noisy[1], "noisy light", GPU_RGBA32F)};
    bindings.writable[WRITABLE_OUTPUT] = noisy[0];
    bindings.writable[WRITABLE_ALBEDO] =
        pass_full_image(context, &pass->albedo, "albedo", GPU_RGBA32F);
    bindings.writable[WRITABLE_NORMALS] =
        pass_full_image(context, &pass->normals, "normals", GPU_RGBA32F);
    mix_strips(film, context, PROGRAM_TRACE_SEPARATE, bindings);

    bindings.resources[SLOT_SECOND_INPUT] = pass->albedo.resource;
    bindings.resources[SLOT_THIRD_INPUT] = pass->normals.resource;
    /* The last smooths away the grid that the wide ones leave. They set DENOISER_REACH. */
    const uint32_t strides[] = {1, 2, 4, 8, 1};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        const struct FilmConstants constants = {.stride = strides[i]};
        bindings.constants[CONSTANTS_PASS] = PASS_CONSTANTS(context, constants);
        bindings.resources[SLOT_INPUT] = noisy[i % 2];
        bindings.writable[WRITABLE_OUTPUT] = noisy[(i + 1) % 2];
        filter(film, context, PROGRAM_TRACE_DENOISE, &bindings);
    }
    bindings.resources[SLOT_INPUT] = noisy[COUNT_OF(strides) % 2];
    bindings.writable[WRITABLE_OUTPUT] = light;
    filter(film, context, PROGRAM_TRACE_REJOIN, &bindings);
    return light;
}
