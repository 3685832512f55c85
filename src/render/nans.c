/* Finds the pixels where a user's shader gave NaN, from the marks that view.hlsli describes. */
#include "render/passes.h"

enum { GROUP_SIDE = 8, COORDINATE_BITS = 14, COORDINATE_MASK = (1 << COORDINATE_BITS) - 1 };

/* As nans.hlsl writes it. */
typedef struct NanTally {
    uint32_t count;
    uint32_t first; /* Its y and x; a pixel that is only partly marked has a higher bit too. */
} NanTally;

static bool count_marks(Renderer *renderer, GpuResource *image, uint32_t samples, NanTally *out,
                        Error *error)
{
    const uint32_t width = renderer->shot.width;
    const uint32_t height = renderer->shot.height;
    const NanConstants constants = {
        .size = {width, height}, .sample_count = samples, .is_float = renderer->hdr};
    GpuResource *tally = keep_buffer(renderer, KEPT_NANS, "NaN tally", GPU_R32U, sizeof *out);
    gpu_upload(renderer->gpu, tally, 0, &(NanTally){.first = UINT32_MAX}, sizeof *out);
    const GpuBindings bindings = {.constants[CONSTANTS_PASS] =
                                      gpu_transient(renderer->gpu, &constants, sizeof constants),
                                  .resources[SLOT_INPUT] = image,
                                  .writable[0] = tally};
    const Variant variant = {.program = PROGRAM_NANS, .features = samples > 1 ? FEATURE_MSAA : 0};
    run_compute(renderer, variant, &bindings, (width + GROUP_SIDE - 1) / GROUP_SIDE,
                (height + GROUP_SIDE - 1) / GROUP_SIDE);
    return renderer_result(renderer, error) &&
           gpu_read(renderer->gpu, tally, out, sizeof *out, error);
}

static GpuRect first_pixel(NanTally tally)
{
    return (GpuRect){.x = (int32_t)(tally.first & COORDINATE_MASK),
                     .y = (int32_t)(tally.first >> COORDINATE_BITS & COORDINATE_MASK),
                     .width = 1,
                     .height = 1};
}

/* Where the scene names the surface shader, if all that is drawn with one has the same. */
static const Node *only_surface_shader(const Stage *stage)
{
    const Node *found = NULL;
    for (size_t i = 0; i < stage->batches.count; i++) {
        const Node *named = stage->batches.items[i].material->values.shader.node;
        if (named && found && named != found) {
            return NULL;
        }
        found = named ? named : found;
    }
    return found;
}

/* `shader` is null if it is not known which one it was. */
static void warn(const Stage *stage, const Node *shader, NanTally tally, Diagnostics *diagnostics)
{
    const GpuRect pixel = first_pixel(tally);
    char message[160];
    snprintf(message, sizeof message,
             "%s shader gives NaN (not a number) at %u %s, such as %d,%d; look for 0/0, or a root "
             "or power of a negative",
             shader ? "this" : "a", tally.count, tally.count == 1 ? "pixel" : "pixels", pixel.x,
             pixel.y);
    if (shader) {
        node_warning(diagnostics, shader, "%s", message);
    } else {
        const Place scene = {.file = stage->scene.document.root->source->name};
        diagnostics_add(diagnostics, DIAGNOSTIC_WARNING, scene, "%s", message);
    }
}

static bool check_surfaces(Renderer *renderer, Diagnostics *diagnostics, Error *error)
{
    const Stage *stage = renderer->stage;
    NanTally tally;
    if (!count_marks(renderer, renderer->target.color, renderer->state.samples, &tally, error)) {
        return false;
    }
    if (!tally.count) {
        return true;
    }
    const Node *shader = only_surface_shader(stage);
    if (!shader && stage->is_inspectable) {
        const GpuMaterial *look = NULL;
        if (!find_look_at(renderer, first_pixel(tally), &look, error)) {
            return false;
        }
        shader = look ? look->values.shader.node : NULL;
    }
    warn(stage, shader, tally, diagnostics);
    return true;
}

bool renderer_warn_of_nans(Renderer *renderer, Diagnostics *diagnostics, Error *error)
{
    const Stage *stage = renderer->stage;
    const RenderSettings *render = &stage->scene.file.render;
    if (stage->marks_nans && !check_surfaces(renderer, diagnostics, error)) {
        return false;
    }
    if (!stage->post.file || render_shows_data(render)) {
        return true;
    }
    NanTally tally;
    if (!count_marks(renderer, renderer->kept[KEPT_POSTED].resource, 1, &tally, error)) {
        return false;
    }
    if (tally.count) {
        warn(stage, render->post_shader.node, tally, diagnostics);
    }
    return true;
}
