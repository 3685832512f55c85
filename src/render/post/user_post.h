/* Runs the user's post shader over the linear light. */
#ifndef RENDER_POST_USER_POST_H
#define RENDER_POST_USER_POST_H

#include "render/pass.h"

typedef struct UserPostPass {
    FrameResource result;
} UserPostPass;

/* `light` has one sample a pixel, and so has the result. */
GpuResource *user_post_run(UserPostPass *pass, const PassContext *context, GpuResource *light);

#endif
