#include "render/raster/occlusion.h"

enum {
    FRAMES_BETWEEN_SURVEYS = 16,
    PIXELS_IN_A_TRIANGLES_TIME = 16, /* Of building a pyramid. */
};

#define DEPTH_COST 0.75 /* Of drawing a triangle's depth alone, as a share of drawing it. */

static bool pays(const MeshPass *pass, const Tally *tally)
{
    const View *view = &pass->view->view;
    const double without = (double)tally_triangles(tally, SURVEY_IN_VIEW);
    const double with = (double)view->width * view->height / PIXELS_IN_A_TRIANGLES_TIME +
                        (double)tally_triangles(tally, SURVEY_DRAWN_ONCE) +
                        (double)tally_triangles(tally, SURVEY_DRAWN_TWICE) * (1 + DEPTH_COST);
    return with < without;
}

bool occlusion_begin(Occlusion *occlusion, const MeshPass *pass)
{
    const uint64_t layout_key = pass->context->frame->scenery->layout_key;
    if (occlusion->layout_key != layout_key) {
        occlusion->layout_key = layout_key;
        occlusion->frames_drawn = 0;
        occlusion->is_useless = false;
        occlusion->awaits_answer = false;
    }
    Tally tally;
    if (occlusion->awaits_answer &&
        gpu_try_read(pass->context->gpu, occlusion->answer.resource, &tally, sizeof tally)) {
        occlusion->awaits_answer = false;
        occlusion->is_useless = !pays(pass, &tally);
    }
    /* Not the first, which is often the only one. */
    const bool is_due = occlusion->frames_drawn % FRAMES_BETWEEN_SURVEYS == 1;
    occlusion->frames_drawn++;
    return is_due && !occlusion->awaits_answer;
}

GpuResource *occlusion_begin_survey(Occlusion *occlusion, const PassContext *context)
{
    return tally_clear(&occlusion->tally, context);
}

void occlusion_end_survey(Occlusion *occlusion, const PassContext *context)
{
    if (pass_must_make(context, &occlusion->answer, sizeof(Tally))) {
        occlusion->answer.resource = gpu_mailbox_create(context->gpu, sizeof(Tally));
    }
    gpu_post(context->gpu, occlusion->tally.resource, occlusion->answer.resource);
    occlusion->awaits_answer = true;
}
