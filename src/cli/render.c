/* diorama render: a picture, or a numbered sequence of them. */
#include "base/console.h"
#include "cli/commands.h"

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
    const bool is_sequence = options->given[OPTION_FRAMES] || options->given[OPTION_START];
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

static bool write_frames(Options *options, Studio *studio, Shot shot, Error *error)
{
    const uint32_t count = MAX(options->frames, 1);
    shot.linear = string_ends_with(options->given[OPTION_OUTPUT], ".hdr");
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        const uint32_t frame = options->start + i;
        shot.moment.time = options->time + frame / options->fps;
        ok = write_frame(studio, &shot, frame_path(options, frame), error);
        if (count > 1) {
            /* A failure ends the bar, so that its message has the line. */
            console_progress("Frames", ok ? i + 1 : count, count);
        }
    }
    return ok;
}

static bool check_output(Options *options, Error *error)
{
    const char *output = options->given[OPTION_OUTPUT];
    if (!output || !(string_ends_with(output, ".png") || string_ends_with(output, ".hdr"))) {
        return FAIL(error, FAULT_USAGE, "render needs -o with a .png or .hdr file");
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
                    write_frames(options, &studio, shot, error);
    studio_release(&studio);
    return ok;
}
