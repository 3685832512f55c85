#include "cli/render_job.h"

#include "base/console.h"
#include "cli/output_names.h"
#include "studio/outputs.h"
#include "studio/scouting.h"
#include "studio/video.h"

#include <math.h>
#include <stdlib.h>

/* The frames of one camera. */
typedef struct Sequence {
    const char *camera; /* Null for the scene's own. */
    const char *label;  /* For {camera}. */
    Shot shot;
    uint32_t frame_count;
} Sequence;

static const char *output_path(const RenderJob *job, Arena *arena, const Sequence *sequence,
                               OutputPass pass, uint32_t frame)
{
    const char *const *given = job->options->given;
    const bool is_sequence = given[OPTION_FRAMES] || given[OPTION_START] || given[OPTION_TURNTABLE];
    const OutputFacts facts = {.name = job->name,
                               .camera = sequence->label,
                               .pass = output_pass_words[pass],
                               .is_numbered = is_sequence && !path_is_video(given[OPTION_OUTPUT]),
                               .frame = frame};
    return pattern_fill(arena, given[OPTION_OUTPUT], &facts);
}

/* Makes its folder, unless it would take the place of an input or of an earlier output. */
static bool claim_path(RenderJob *job, const char *path, Error *error)
{
    const uint64_t key = path_hash_any_case(0, path);
    if (map_get(&job->written, key)) {
        return FAIL(error, FAULT_INPUT, "%s would be written twice, since two names are alike",
                    path);
    }
    const bool may_write = job->files->paths.count > 1
                               ? scouting_allows_output(job->studio, job->files, path, error)
                               : studio_may_write(job->studio, path, error);
    if (!may_write) {
        return false;
    }
    map_put(&job->written, key, job);
    file_make_folders(path);
    return true;
}

static void write_matrix(JsonWriter *json, const char *key, Mat4 matrix)
{
    float numbers[16];
    memcpy(numbers, matrix.raw, sizeof numbers);
    json_write_numbers(json, key, numbers, COUNT_OF(numbers));
}

static void list_output(const RenderJob *job, const Sequence *sequence, OutputPass pass,
                        const char *path)
{
    JsonWriter *json = job->json;
    if (!json) {
        return;
    }
    const Shot *shot = &sequence->shot;
    const View view =
        view_make(job->studio->stage, &shot->camera, shot->width, shot->height, &shot->moment);
    const ViewMatrices matrices = view_matrices(&view);
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "path", path);
    json_write_string(json, "source", job->source);
    json_write_string(json, "camera", sequence->camera);
    json_write_string(json, "pass", output_pass_words[pass]);
    json_write_number(json, "time", (float)shot->moment.time);
    json_write_integer(json, "width", view.width);
    json_write_integer(json, "height", view.height);
    write_matrix(json, "view", matrices.view_from_world);
    write_matrix(json, "world", matrices.world_from_view);
    write_matrix(json, "projection", matrices.clip_from_view);
    json_end_object(json);
}

static bool write_stills(RenderJob *job, const Sequence *sequence, uint32_t frame, Error *error)
{
    Arena arena = {0};
    OutputPaths paths = {0};
    bool ok = true;
    for (OutputPass pass = 0; ok && pass < OUTPUT_PASS_COUNT; pass++) {
        if (job->options->passes & (1U << pass)) {
            paths.of_pass[pass] = output_path(job, &arena, sequence, pass, frame);
            ok = claim_path(job, paths.of_pass[pass], error);
        }
    }
    ok = ok && outputs_write(job->studio, &sequence->shot, &paths, error);
    for (OutputPass pass = 0; ok && pass < OUTPUT_PASS_COUNT; pass++) {
        if (paths.of_pass[pass]) {
            list_output(job, sequence, pass, paths.of_pass[pass]);
        }
    }
    arena_release(&arena);
    return ok;
}

static bool add_to_video(Studio *studio, const Shot *shot, Video *video, Error *error)
{
    Picture picture;
    const bool ok = studio_take_picture(studio, shot, &picture, error) &&
                    video_add_frame(video, &picture, error);
    free(picture.pixels);
    return ok;
}

static double frame_time(const Options *options, uint32_t frame)
{
    return options->time + frame / options->fps;
}

/* `video` is null if each frame is a file. */
static bool write_frames(RenderJob *job, Sequence sequence, Video *video, Error *error)
{
    Studio *studio = job->studio;
    const uint32_t count = sequence.frame_count;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t frame = job->options->start + i;
        studio->picture_number = i;
        studio->picture_count = count;
        sequence.shot.moment.time = frame_time(job->options, frame);
        ok = video ? add_to_video(studio, &sequence.shot, video, error)
                   : write_stills(job, &sequence, frame, error);
        if (count > 1) {
            /* A failure ends the bar, so that its message has the line. */
            console_progress("Frames", ok ? i + 1 : count, count);
        }
    }
    return ok;
}

static bool write_video(RenderJob *job, const Sequence *sequence, Error *error)
{
    Arena *arena = &job->options->arena;
    const char *path = output_path(job, arena, sequence, OUTPUT_COLOR, 0);
    const VideoDesc desc = {.path = path,
                            .unfinished_path = arena_format(arena, "%s.unfinished", path),
                            .width = sequence->shot.width,
                            .height = sequence->shot.height,
                            .frame_count = sequence->frame_count,
                            .fps = job->options->fps};
    Video video;
    if (!claim_path(job, desc.path, error) || !claim_path(job, desc.unfinished_path, error) ||
        !video_begin(&video, &desc, error)) {
        return false;
    }
    if (!write_frames(job, *sequence, &video, error)) {
        video_abandon(&video);
        return false;
    }
    if (!video_finish(&video, error)) {
        return false;
    }
    list_output(job, sequence, OUTPUT_COLOR, path);
    return true;
}

/* A video, or a turntable's numbered pictures, run to the end of the duration. The frame at that
 * very time is left out, so that a loop does not show its start twice. */
static bool count_frames(const Options *options, const Stage *stage, uint32_t *out, Error *error)
{
    const bool runs_to_end =
        path_is_video(options->given[OPTION_OUTPUT]) || options->given[OPTION_TURNTABLE];
    if (options->frames > 0 || !runs_to_end) {
        *out = MAX(options->frames, 1);
        return true;
    }
    const double count = round(stage_duration(stage) * options->fps) - options->start;
    if (count > MAX_FRAMES) {
        return FAIL(error, FAULT_INPUT,
                    "the duration of %g s takes more than the limit of 10,000,000 frames",
                    stage_duration(stage));
    }
    if (count < 1 && options->start > 0) {
        return FAIL(error, FAULT_INPUT, "--start is past the end of the duration of %g s",
                    stage_duration(stage));
    }
    *out = (uint32_t)fmax(count, 1);
    return true;
}

static bool run_sequence(RenderJob *job, const char *camera, Error *error)
{
    const Options *options = job->options;
    Sequence sequence = {.camera = camera,
                         .label = camera ? camera : stage_own_camera_name(job->studio->stage)};
    if (!studio_make_shot(job->studio, camera, &sequence.shot, error) ||
        !count_frames(options, job->studio->stage, &sequence.frame_count, error)) {
        return false;
    }
    sequence.shot.camera.orbits = options->given[OPTION_TURNTABLE] != NULL;
    sequence.shot.moment.time = frame_time(options, options->start);
    if (path_is_video(options->given[OPTION_OUTPUT])) {
        return write_video(job, &sequence, error);
    }
    return write_frames(job, sequence, NULL, error);
}

/* Beside named cameras, the scene's own may only hold what they share. It counts if it has a place.
 */
static bool run_each_camera(RenderJob *job, Error *error)
{
    const Stage *stage = job->studio->stage;
    const CameraNames names = stage_camera_names(stage);
    const bool takes_own = names.count == 1 || stage->scene.file.camera.placed;
    if (names.repeated) {
        console_message("%s: warning: of cameras that share a name, such as \"%s\", only the first "
                        "is drawn",
                        job->source, names.repeated);
    }
    bool ok = true;
    for (size_t i = takes_own ? 0 : 1; ok && i < names.count; i++) {
        ok = run_sequence(job, names.items[i], error);
    }
    free(names.items);
    return ok;
}

static bool has_see_through_material(const Stage *stage)
{
    for (size_t i = 0; i < stage->batches.count; i++) {
        if (material_is_sorted(stage->batches.items[i].material)) {
            return true;
        }
    }
    return false;
}

static void warn_of_lost_alpha(const Stage *stage, const char *output)
{
    if (!path_keeps_alpha(output)) {
        console_message(
            "diorama: warning: %s files cannot be transparent, so the background is black",
            strrchr(output, '.'));
    } else if (path_is_gif(output) && has_see_through_material(stage)) {
        console_message("diorama: warning: a GIF's pixel is either clear or solid, so glass and "
                        "blended surfaces may vanish; numbered .png files keep them");
    }
}

bool render_job_run(RenderJob *job, Error *error)
{
    const char *const *given = job->options->given;
    if (job->studio->stage->scene.file.render.transparent) {
        warn_of_lost_alpha(job->studio->stage, given[OPTION_OUTPUT]);
    }
    return given[OPTION_ALL_CAMERAS] ? run_each_camera(job, error)
                                     : run_sequence(job, given[OPTION_CAMERA], error);
}
