/* The frame, top to bottom. A pass that the scene does not use returns at once. */
#include "render/passes.h"

#include <stdlib.h>

/* The GPU works out spin in floats, which are too coarse at a late time. So it counts from the
 * nearest multiple of this, at which the rotations are worked out in doubles. */
#define EPOCH_SECONDS 512.0

GpuState target_state(Gpu *gpu, const Stage *stage, bool hdr)
{
    const GpuFormat format = hdr ? GPU_RGBA16F : GPU_RGBA8;
    return (GpuState){.format = format,
                      .samples = gpu_nearest_samples(gpu, format, stage->scene.file.render.msaa)};
}

Vec3 background_color(const Scene *scene)
{
    return color_linear(scene->file.environment.background, scene->raw);
}

GpuSlice view_constants(Renderer *renderer, const View *view)
{
    const Scene *scene = &renderer->stage->scene;
    const Moment *moment = &renderer->shot.moment;
    /* Data is never encoded later, so the sky and the guides beside it are encoded now. */
    const bool holds_levels =
        !renderer->hdr || (render_shows_data(&scene->file.render) && !renderer->shot.linear);
    const ViewConstants constants = {.clip_rows = glms_mat4_transpose(view->clip_from_relative),
                                     .eye = view->eye,
                                     .time = (float)moment->time,
                                     .forward = view->forward,
                                     .orthographic = view->orthographic,
                                     .right = glms_vec3_scale(view->right, view->half_width),
                                     .nearest = view->nearest,
                                     .up = glms_vec3_scale(view->up, view->half_height),
                                     .farthest = view->farthest,
                                     .player_offset = moment->player_offset,
                                     .player_yaw = moment->player_yaw_degrees,
                                     .size = {(float)view->width, (float)view->height},
                                     .player = scene->player ? scene->player->first : NO_ENTITY,
                                     .encodes = holds_levels && !scene->raw,
                                     .spin_time = (float)(moment->time - renderer->epoch)};
    return gpu_transient(renderer->gpu, &constants, sizeof constants);
}

void pass_bind_scene(Renderer *renderer)
{
    const Sky *sky = renderer->stage->sky;
    GpuBindings *bindings = &renderer->bindings;
    GpuResource **slots = bindings->resources;
    slots[SLOT_ENTITIES] = renderer->entities;
    slots[SLOT_PARENTS] = slots[SLOT_PARTS] = renderer->parts; /* Until there are parents. */

    slots[SLOT_PANORAMA] = resident_image(renderer, sky ? sky->panorama : NULL);
    slots[SLOT_REFLECTIONS] = resident_image(renderer, sky ? sky->reflections : NULL);
    slots[SLOT_IRRADIANCE] = resident_image(renderer, sky ? sky->irradiance : NULL);
    bindings->constants[CONSTANTS_VIEW] = view_constants(renderer, &renderer->view);
}

void pass_parents(Renderer *renderer)
{
    enum { ROW = 65536, GROUP = 64 };
    const uint32_t count = renderer->stage->scene.expansion->parent_count;
    if (!count) {
        return;
    }
    GpuBindings bindings = renderer->bindings;
    bindings.constants[CONSTANTS_PASS] = gpu_transient(renderer->gpu, &count, sizeof count);
    bindings.writable[0] = keep_buffer(renderer, KEPT_PARENTS, "parents", GPU_RGBA32F,
                                       (uint64_t)count * 3 * sizeof(Vec4));
    run_compute(renderer, (Variant){.program = PROGRAM_PARENTS}, &bindings,
                (MIN(count, ROW) + GROUP - 1) / GROUP, (count + ROW - 1) / ROW);
    renderer->bindings.resources[SLOT_PARENTS] = bindings.writable[0];
}

static void begin_frame(Renderer *renderer, const Shot *shot)
{
    const Stage *stage = renderer->stage;
    renderer->shot = *shot;
    upload_entities(renderer, round(shot->moment.time / EPOCH_SECONDS) * EPOCH_SECONDS);
    renderer->view = view_make(stage, &shot->camera, shot->width, shot->height, &shot->moment);
    renderer->hdr = stage->needs_hdr || shot->linear;
    renderer->state = target_state(renderer->gpu, stage, renderer->hdr);
    renderer->counts = (FrameCounts){0};
    GpuTextureDesc desc = {.label = "color",
                           .width = shot->width,
                           .height = shot->height,
                           .samples = renderer->state.samples,
                           .format = renderer->state.format};
    renderer->target.color = keep_target(renderer, KEPT_COLOR, &desc);
    desc.label = "depth";
    desc.format = GPU_DEPTH;
    renderer->target.depth = keep_target(renderer, KEPT_DEPTH, &desc);
    if (renderer->largest_batch) {
        gpu_upload(renderer->gpu, keep_buffer(renderer, KEPT_TALLY, "tally", GPU_R32U, 4), 0,
                   &(uint32_t){0}, 4);
    }
    pass_bind_scene(renderer);
}

static void pass_clear(Renderer *renderer)
{
    const Scene *scene = &renderer->stage->scene;
    Vec4 color = glms_vec4(background_color(scene), 1);
    for (int i = 0; i < 3 && !scene->raw; i++) {
        color.raw[i] = srgb_encode(color.raw[i]);
    }
    gpu_clear(renderer->gpu, renderer->target.color, renderer->hdr ? NULL : color.raw);
    gpu_clear(renderer->gpu, renderer->target.depth, NULL);
}

void pass_sky(Renderer *renderer)
{
    const SceneFile *file = &renderer->stage->scene.file;
    if (renderer->stage->sky && file->environment.sky_visible && !file->render.transparent) {
        GpuState state = renderer->state;
        state.depth = GPU_DEPTH_TEST;
        draw_screen(renderer, (Variant){.program = PROGRAM_SKY}, state, &renderer->target,
                    &renderer->bindings);
    }
}

bool renderer_draw(Renderer *renderer, const Shot *shot, Error *error)
{
    begin_frame(renderer, shot);
    pass_parents(renderer);
    pass_lights(renderer, false); /* And their shadows. */
    pass_clear(renderer);
    pass_opaque(renderer, true); /* It culls each large batch as it comes to it. */
    pass_sky(renderer);
    pass_guides(renderer);
    pass_transparent(renderer);
    pass_opaque(renderer, false);
    pass_finish(renderer);
    return renderer_result(renderer, error);
}

bool renderer_result(Renderer *renderer, Error *error)
{
    const bool ok = !renderer->error.fault;
    *error = ok ? *error : renderer->error;
    renderer->error.fault = FAULT_NONE;
    return ok;
}

bool renderer_read(Renderer *renderer, Picture *out, Error *error)
{
    const Picture picture = picture_create(renderer->shot.width, renderer->shot.height);
    const bool ok = gpu_read(renderer->gpu, renderer->result, picture.pixels,
                             (size_t)picture.width * picture.height * 4, error);
    if (ok) {
        *out = picture;
    } else {
        free(picture.pixels);
    }
    return ok;
}

bool renderer_read_linear(Renderer *renderer, FloatImage *out, Error *error)
{
    Image *image = image_create(0, IMAGE_HALF, renderer->shot.width, renderer->shot.height);
    const size_t size = (size_t)image->width * image->height * 4 * sizeof(uint16_t);
    image->mips[image->mip_count++] = memory_alloc(size, 1);
    const bool ok = gpu_read(renderer->gpu, renderer->result, image->mips[0], size, error);
    if (ok) {
        *out = image_to_floats(image, 0);
        for (size_t i = 0; i < (size_t)out->width * out->height * 4; i++) {
            out->texels[i] = fmaxf(out->texels[i], 0); /* A NaN's mark is negative. */
        }
    }
    shared_release(image);
    return ok;
}

bool renderer_counts(Renderer *renderer, FrameCounts *out, Error *error)
{
    uint32_t tally = 0;
    if (renderer->largest_batch && !gpu_read(renderer->gpu, renderer->kept[KEPT_TALLY].resource,
                                             &tally, sizeof tally, error)) {
        return false;
    }
    *out = (FrameCounts){renderer->counts.drawn + tally, renderer->counts.draw_calls};
    return true;
}
