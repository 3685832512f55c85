/* From the scene's target to the result: resolve, bloom, the user's post shader, and tone mapping.
 */
#include "render/passes.h"

static GpuResource *full_target(Renderer *renderer, Kept which, const char *label, GpuFormat format)
{
    return keep_target(renderer, which,
                       &(GpuTextureDesc){.label = label,
                                         .width = renderer->shot.width,
                                         .height = renderer->shot.height,
                                         .format = format});
}

typedef struct Finishing {
    FinishConstants constants;
    GpuBindings bindings;
} Finishing;

static GpuResource *run(Renderer *renderer, Finishing *finishing, Program program, GpuResource *to)
{
    finishing->bindings.constants[CONSTANTS_PASS] =
        gpu_transient(renderer->gpu, &finishing->constants, sizeof finishing->constants);
    const Variant variant = {program, finishing->constants.sample_count > 1 ? FEATURE_MSAA : 0,
                             NULL};
    draw_screen(renderer, variant,
                (GpuState){.format = program == PROGRAM_RESOLVE ? GPU_RGBA16F : GPU_RGBA8},
                &(GpuTarget){.color = to}, &finishing->bindings);
    return to;
}

static void blur(Renderer *renderer, Program program, GpuResource *from, uint32_t from_level,
                 GpuResource *to)
{
    const float constants[] = {1 / (float)MAX(renderer->shot.width >> from_level, 1),
                               1 / (float)MAX(renderer->shot.height >> from_level, 1),
                               from_level ? 0.0F : 1.0F};
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] =
                                      gpu_transient(renderer->gpu, constants, sizeof constants),
                                  .resources[SLOT_INPUT] = from};
    const GpuState state = {.format = GPU_RGBA16F,
                            .blend = program == PROGRAM_BLOOM_UP ? GPU_BLEND_ADD : GPU_BLEND_NONE};
    draw_screen(renderer, (Variant){.program = program}, state, &(GpuTarget){.color = to},
                &bindings);
}

static GpuResource *make_bloom(Renderer *renderer, GpuResource *linear)
{
    GpuResource *levels[BLOOM_LEVELS + 1] = {linear};
    for (uint32_t i = 1; i <= BLOOM_LEVELS; i++) {
        levels[i] = keep_target(renderer, KEPT_BLOOM + i - 1,
                                &(GpuTextureDesc){.label = "bloom",
                                                  .width = MAX(renderer->shot.width >> i, 1),
                                                  .height = MAX(renderer->shot.height >> i, 1),
                                                  .format = GPU_RGBA16F});
        blur(renderer, PROGRAM_BLOOM_DOWN, levels[i - 1], i - 1, levels[i]);
    }
    for (uint32_t i = BLOOM_LEVELS; i > 1; i--) {
        blur(renderer, PROGRAM_BLOOM_UP, levels[i], i, levels[i - 1]);
    }
    return levels[1];
}

static GpuResource *run_user_post(Renderer *renderer, GpuResource *linear)
{
    const Variant variant = {PROGRAM_USER_POST, 0, renderer->stage->post.file};
    GpuBindings bindings = renderer->bindings;
    bindings.resources[SLOT_INPUT] = linear;
    bind_user_shader(renderer, &renderer->stage->post, variant, &bindings.user[STAGE_PIXEL]);
    GpuResource *posted = full_target(renderer, KEPT_POSTED, "post shader", GPU_RGBA16F);
    draw_screen(renderer, variant, (GpuState){.format = GPU_RGBA16F}, &(GpuTarget){.color = posted},
                &bindings);
    return posted;
}

static GpuResource *finish_hdr(Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    const RenderSettings *render = &scene->file.render;
    Finishing f = {
        .constants = {.background = render->transparent ? VEC3(0, 0, 0) : background_color(scene),
                      .exposure = exp2f(render->exposure),
                      .sample_count = renderer->state.samples,
                      .tone_kind = render->tone_map,
                      .transparent = render->transparent,
                      .encodes = !scene->raw},
        .bindings.resources = {[SLOT_INPUT] = renderer->target.color,
                               [SLOT_SECOND_INPUT] = resident_image(renderer, NULL)}};
    if (render->bloom > 0) {
        f.bindings.resources[SLOT_SECOND_INPUT] =
            make_bloom(renderer, run(renderer, &f, PROGRAM_RESOLVE,
                                     full_target(renderer, KEPT_LINEAR, "linear", GPU_RGBA16F)));
        f.constants.bloom_strength = render->bloom / BLOOM_LEVELS;
    }
    if (renderer->stage->post.file || renderer->shot.linear) {
        f.constants.softens_edges = !renderer->shot.linear;
        GpuResource *linear = run(renderer, &f, PROGRAM_RESOLVE,
                                  full_target(renderer, KEPT_LINEAR, "linear", GPU_RGBA16F));
        linear = renderer->stage->post.file ? run_user_post(renderer, linear) : linear;
        if (renderer->shot.linear) {
            return linear;
        }
        f.bindings.resources[SLOT_INPUT] = linear;
        f.constants = (FinishConstants){.exposure = 1,
                                        .sample_count = 1,
                                        .tone_kind = render->tone_map,
                                        .transparent = render->transparent,
                                        .encodes = !scene->raw};
    }
    return run(renderer, &f, PROGRAM_FINISH,
               full_target(renderer, KEPT_PICTURE, "picture", GPU_RGBA8));
}

/* Normals, coordinates and depth are written as they are: unexposed, unmapped and unencoded. */
static GpuResource *finish_data(Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    const bool transparent = scene->file.render.transparent;
    Finishing f = {
        .constants = {.background = transparent ? VEC3(0, 0, 0) : background_color(scene),
                      .exposure = 1,
                      .sample_count = renderer->state.samples,
                      .transparent = transparent},
        .bindings.resources = {[SLOT_INPUT] = renderer->target.color,
                               [SLOT_SECOND_INPUT] = resident_image(renderer, NULL)}};
    if (renderer->shot.linear) {
        return run(renderer, &f, PROGRAM_RESOLVE,
                   full_target(renderer, KEPT_LINEAR, "linear", GPU_RGBA16F));
    }
    return run(renderer, &f, PROGRAM_FINISH,
               full_target(renderer, KEPT_PICTURE, "picture", GPU_RGBA8));
}

/* In a shader, since ResolveSubresource would average sRGB levels and not light. */
static GpuResource *finish_levels(Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    Finishing f = {.constants = {.sample_count = renderer->state.samples,
                                 .encodes = !scene->raw && !render_shows_data(&scene->file.render)},
                   .bindings.resources[SLOT_INPUT] = renderer->target.color};
    return run(renderer, &f, PROGRAM_AVERAGE,
               full_target(renderer, KEPT_PICTURE, "picture", GPU_RGBA8));
}

void pass_finish(Renderer *renderer)
{
    const Stage *stage = renderer->stage;
    if (renderer->hdr && render_shows_data(&stage->scene.file.render)) {
        renderer->result = finish_data(renderer);
    } else if (renderer->hdr) {
        renderer->result = finish_hdr(renderer);
    } else if (renderer->state.samples > 1 || stage->marks_nans) {
        renderer->result = finish_levels(renderer);
    } else {
        renderer->result = renderer->target.color;
    }
}
