/* Learns whether occlusion culling pays in a view. Over an open field it hides next to nothing, and
 * is not free. Every so often the GPU counts what it would hide, and a later frame hears of that.
 * The answer changes how long a picture takes, and never a pixel. */
#ifndef RENDER_RASTER_OCCLUSION_H
#define RENDER_RASTER_OCCLUSION_H

#include "render/raster/cull.h"

/* What one view keeps from frame to frame. Zeroed takes it that occlusion pays. */
typedef struct Occlusion {
    FrameResource history, tally, answer;
    uint64_t layout_key; /* Of the scenery that the rest was learnt from. */
    uint32_t frames_drawn;
    bool is_useless;
    bool awaits_answer;
} Occlusion;

/* The accounts of a survey's tally: all that is in view, and what of that is not hidden. With
 * occlusion, some of that is drawn first for its depth alone. */
enum { SURVEY_IN_VIEW, SURVEY_DRAWN_ONCE, SURVEY_DRAWN_TWICE };

/* Call once for each drawing of the view. It takes in the last survey's answer if that has come,
 * and returns whether this drawing is to end with a survey. */
bool occlusion_begin(Occlusion *occlusion, const MeshPass *pass);

/* Between these two, cull each section with this tally, with and without the pyramid. */
GpuResource *occlusion_begin_survey(Occlusion *occlusion, const PassContext *context);
void occlusion_end_survey(Occlusion *occlusion, const PassContext *context);

#endif
