/* diorama render: a picture, a numbered sequence of them, or a video. */
#include "base/console.h"
#include "cli/commands.h"
#include "studio/video.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_WIDTH_DIGITS = 2 }; /* Between the % and the d. */

/* Fills in the first %d or %04d, or returns null if there is none. The pattern is the user's, so it
 * never goes to printf. */
static const char *numbered_path(Arena *arena, const char *pattern, uint32_t frame)
{
    for (const char *mark = strchr(pattern, '%'); mark; mark = strchr(mark + 1, '%')) {
        const size_t digits = strspn(mark + 1, DECIMAL_DIGITS);
        const char *letter = mark + 1 + digits;
        if (digits <= MAX_WIDTH_DIGITS && *letter == 'd') {
            const int size_before = (int)(mark - pattern);
            const int width = (int)strtol(mark + 1, NULL, 10);
            return arena_format(arena, "%.*s%0*u%s", size_before, pattern, width, frame,
                                letter + 1);
        }
    }
    return NULL;
}

static const char *frame_path(Options *options, uint32_t frame)
{
    const char *output = options->given[OPTION_OUTPUT];
    const bool is_sequence = options->given[OPTION_FRAMES] || options->given[OPTION_START] ||
                             options->given[OPTION_TURNTABLE];
    const char *numbered = is_sequence ? numbered_path(&options->arena, output, frame) : NULL;
    return numbered ? numbered : output;
}

static bool write_png(Studio *studio, const Shot *shot, const char *path, Error *error)
{
    Picture picture;
    const bool ok = studio_take_picture(studio, shot, &picture, error) &&
                    picture_write_png(&picture, NULL, path, error);
    free(picture.pixels);
    return ok;
}

static bool write_hdr(Studio *studio, const Shot *shot, const char *path, Error *error)
{
    FloatImage image = {0};
    const bool ok = studio_draw(studio, shot, error) && studio_warn_of_nans(studio, error) &&
                    renderer_read_linear(studio->renderer, &image, error) &&
                    picture_write_hdr(&image, path, error);
    free(image.texels);
    return ok;
}

static bool write_frame(Studio *studio, const Shot *shot, const char *path, Error *error)
{
    if (!studio_may_write(studio, path, error)) {
        return false;
    }
    return shot->linear ? write_hdr(studio, shot, path, error)
                        : write_png(studio, shot, path, error);
}

static bool add_to_video(Studio *studio, const Shot *shot, Video *video, Error *error)
{
    Picture picture;
    const bool ok = studio_take_picture(studio, shot, &picture, error) &&
                    video_add_frame(video, &picture, error);
    free(picture.pixels);
    return ok;
}

/* `video` is null if each frame is a file. */
static bool write_frames(Options *options, Studio *studio, Shot shot, uint32_t count, Video *video,
                         Error *error)
{
    shot.linear = string_ends_with(options->given[OPTION_OUTPUT], ".hdr");
    shot.camera.orbits = options->given[OPTION_TURNTABLE] != NULL;
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t frame = options->start + i;
        studio->picture_number = i;
        studio->picture_count = count;
        shot.moment.time = options->time + frame / options->fps;
        ok = video ? add_to_video(studio, &shot, video, error)
                   : write_frame(studio, &shot, frame_path(options, frame), error);
        if (count > 1) {
            /* A failure ends the bar, so that its message has the line. */
            console_progress("Frames", ok ? i + 1 : count, count);
        }
    }
    return ok;
}

static bool write_video(Options *options, Studio *studio, Shot shot, uint32_t count, Error *error)
{
    const char *path = options->given[OPTION_OUTPUT];
    const VideoDesc desc = {.path = path,
                            .unfinished_path = arena_format(&options->arena, "%s.unfinished", path),
                            .width = shot.width,
                            .height = shot.height,
                            .frame_count = count,
                            .fps = options->fps};
    Video video;
    if (!studio_may_write(studio, desc.path, error) ||
        !studio_may_write(studio, desc.unfinished_path, error) ||
        !video_begin(&video, &desc, error)) {
        return false;
    }
    if (studio->stage->scene.file.render.transparent && !path_is_gif(path)) {
        console_message(
            "diorama: warning: an .mp4 cannot be transparent, so the background is black");
    }
    if (!write_frames(options, studio, shot, count, &video, error)) {
        video_abandon(&video);
        return false;
    }
    return video_finish(&video, error);
}

/* A video, or a turntable's numbered pictures, run to the end of the duration. The frame at that
 * very time is left out, so that a loop does not show its start twice. */
static bool count_frames(Options *options, const Stage *stage, uint32_t *out, Error *error)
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

static bool write_output(Options *options, Studio *studio, Shot shot, Error *error)
{
    uint32_t count = 0;
    if (!count_frames(options, studio->stage, &count, error)) {
        return false;
    }
    if (path_is_video(options->given[OPTION_OUTPUT])) {
        return write_video(options, studio, shot, count, error);
    }
    return write_frames(options, studio, shot, count, NULL, error);
}

static bool check_output(Options *options, Error *error)
{
    const char *output = options->given[OPTION_OUTPUT];
    if (output && path_is_gif(output) && options->fps > FASTEST_GIF_FPS) {
        return FAIL(error, FAULT_USAGE, "a .gif takes an --fps of at most %d; an .mp4 takes more",
                    FASTEST_GIF_FPS);
    }
    if (output && path_is_video(output)) {
        return true;
    }
    if (!output || !(string_ends_with(output, ".png") || string_ends_with(output, ".hdr"))) {
        return FAIL(error, FAULT_USAGE, "render needs -o with a .png, .hdr, .gif or .mp4 file");
    }
    if (options->given[OPTION_TURNTABLE] && !numbered_path(&options->arena, output, 0)) {
        return FAIL(
            error, FAULT_USAGE,
            "--turntable needs a .gif, an .mp4, or a name with a number, such as f%%04d.png");
    }
    if (options->frames > 1 && !numbered_path(&options->arena, output, 0)) {
        return FAIL(error, FAULT_USAGE,
                    "with --frames, -o needs a place for the number, as in f%%04d.png");
    }
    return true;
}

bool command_render(Options *options, Error *error)
{
    if (!check_output(options, error)) {
        return false;
    }
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    Shot shot;
    const bool ok = studio_open(&studio, options->words.items[0], error) &&
                    studio_make_shot(&studio, NULL, &shot, error) &&
                    write_output(options, &studio, shot, error);
    studio_release(&studio);
    return ok;
}
