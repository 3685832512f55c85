#include "render/post/user_post.h"

#include <assert.h>

static_assert(SLOT_INPUT == 33, "as surface.hlsli has it");

GpuResource *user_post_run(UserPostPass *pass, const PassContext *context, GpuResource *light)
{
    const UserShader *shader = context->frame->finish.post;
    const Variant variant = {.program = PROGRAM_USER_POST, .user_file = shader->file};
    GpuBindings bindings = pass_bindings(context, &context->frame->camera);
    bindings.resources[SLOT_INPUT] = light;
    bindings.user[STAGE_PIXEL] = pass_user_bindings(context, shader, variant);
    const ScreenDraw draw = {
        .pixel = variant,
        .target.color = pass_full_target(context, &pass->result, "post shader", GPU_RGBA16F),
        .state.format = GPU_RGBA16F,
        .bindings = &bindings};
    pass_draw_screen(context, &draw);
    return draw.target.color;
}
