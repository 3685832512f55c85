#include "render/raster/motion.h"

static GpuBindings bind_tables(MotionPass *pass, const PassContext *context)
{
    const size_t timers_size = context->frame->scenery->motion.timers.count * sizeof(struct Timer);
    GpuBindings bindings = {0};
    bindings.resources[SLOT_MOTION_ROWS] = context->uploads->motion_rows;
    bindings.resources[SLOT_CURVE_NUMBERS] = context->uploads->curve_numbers;
    bindings.resources[SLOT_EXTRAS] = context->uploads->extras;
    bindings.resources[SLOT_TIMERS] = pass_send(context, &pass->timers, "timers", GPU_RGBA32F,
                                                context->frame->timers, timers_size);
    return bindings;
}

static void move_entities(const PassContext *context, GpuBindings bindings, GpuResource *unkeyed,
                          GpuResource *entities)
{
    const MotionTables *motion = &context->frame->scenery->motion;
    const struct ThreadConstants threads = {.count = motion->moved_count,
                                            .first_row = motion->first_mover_row,
                                            .row_count = (uint32_t)motion->movers.count};
    bindings.resources[SLOT_ENTITIES] = unkeyed;
    bindings.writable[WRITABLE_OUTPUT] = entities;
    pass_dispatch_threads(context, PROGRAM_MOVERS, &bindings, threads);
}

/* Returns what it makes, and binds that for the next. */
static GpuResource *take_step(const PassContext *context, uint32_t step, FrameResource *kept,
                              GpuBindings *bindings)
{
    static const struct {
        const char *label;
        Program program;
        uint32_t rows; /* For each thread. */
    } steps[POSE_STEPS] = {
        [STEP_LINKS] = {.label = "links", .program = PROGRAM_POSE_LINKS, .rows = TRANSFORM_ROWS},
        [STEP_OUTPUTS] = {.label = "poses",
                          .program = PROGRAM_POSE_OUTPUTS,
                          .rows = TRANSFORM_ROWS},
        [STEP_BOXES] = {.label = "posed boxes",
                        .program = PROGRAM_POSE_BOXES,
                        .rows = POSED_BOX_ROWS},
    };
    const MotionTables *motion = &context->frame->scenery->motion;
    const struct ThreadConstants threads = {.count = motion->slot_counts.raw[step],
                                            .first_row = motion->first_actor_row,
                                            .row_count = (uint32_t)motion->actors.count,
                                            .walk_share = context->frame->moment.walk_share};
    const uint64_t size = sizeof(float4) * steps[step].rows * threads.count;
    GpuResource *made = pass_buffer(context, kept, steps[step].label, GPU_RGBA32F, size);
    bindings->writable[WRITABLE_OUTPUT] = made;
    pass_dispatch_threads(context, steps[step].program, bindings, threads);
    bindings->resources[SLOT_EARLIER] = made;
    return made;
}

Poses motion_play(MotionPass *pass, const PassContext *context, GpuResource *unkeyed,
                  GpuResource *entities)
{
    if (context->frame->scenery->motion.rows.count == 0) {
        return (Poses){0};
    }
    GpuBindings bindings = bind_tables(pass, context);
    move_entities(context, bindings, unkeyed, entities);

    Poses poses;
    take_step(context, STEP_LINKS, &pass->links, &bindings);
    poses.outputs = take_step(context, STEP_OUTPUTS, &pass->poses, &bindings);
    poses.boxes = take_step(context, STEP_BOXES, &pass->boxes, &bindings);
    return poses;
}
