#include "viewer/window/refining.h"

#include "base/system.h"

/* Starting anew may mean building trees, which would make a drag stutter. */
#define REST_SECONDS 0.3

/* Input waits for a step. On the CPU, showing a frame takes so long that short ones would waste it.
 */
#define GPU_STEP_SECONDS 0.02
#define SOFTWARE_STEP_SECONDS 0.1

static bool show_new_samples(Refining *refining, Renderer *renderer, Error *error)
{
    const uint32_t samples = renderer_trace_progress(renderer).samples;
    if (samples == refining->shown_samples) {
        return true;
    }
    refining->shown_samples = samples;
    refining->showings++;
    return renderer_show_traced(renderer, error);
}

bool refining_restart(Refining *refining, Renderer *renderer, Error *error)
{
    refining->drawn_at = system_seconds();
    refining->shown_samples = 0;
    refining->has_failed = false;
    return show_new_samples(refining, renderer, error);
}

bool refining_is_due(const Refining *refining, const Renderer *renderer)
{
    const TraceProgress progress = renderer_trace_progress(renderer);
    return progress.samples < progress.wanted && !refining->has_failed;
}

bool refining_advance(Refining *refining, Renderer *renderer, const Gpu *gpu, Error *error)
{
    if (!refining_is_due(refining, renderer) ||
        system_seconds() - refining->drawn_at < REST_SECONDS) {
        return true;
    }
    const double seconds = gpu_adapter(gpu)->software ? SOFTWARE_STEP_SECONDS : GPU_STEP_SECONDS;
    refining->has_failed =
        !renderer_trace(renderer, seconds, error) || !show_new_samples(refining, renderer, error);
    return !refining->has_failed;
}
