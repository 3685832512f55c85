/* diorama render: a picture, or a numbered sequence of them. */
#include "cli/studio.h"

#include <stdlib.h>
#include <string.h>

/* Fills in the first %d or %04d. The pattern is the user's, so it never goes to printf. */
static const char *frame_path(Arena *arena, const char *pattern, uint32_t frame)
{
    for (const char *mark = strchr(pattern, '%'); mark; mark = strchr(mark + 1, '%')) {
        const size_t digits = strspn(mark + 1, "0123456789");
        if (digits <= 2 && mark[1 + digits] == 'd') {
            return arena_format(arena, "%.*s%0*u%s", (int)(mark - pattern), pattern,
                                digits ? (int)strtol(mark + 1, NULL, 10) : 0, frame,
                                mark + digits + 2);
        }
    }
    return NULL;
}

static bool write_frame(Studio *studio, const Shot *shot, const char *path)
{
    Picture picture = {0};
    FloatImage linear = {0};
    const bool ok =
        studio_may_write(studio, path) &&
        studio_draw(studio, shot, shot->linear ? NULL : &picture) && studio_warn_of_nans(studio) &&
        (shot->linear ? renderer_read_linear(studio->renderer, &linear, &studio->error) &&
                            picture_write_hdr(&linear, path, &studio->error)
                      : picture_write_png(&picture, NULL, path, &studio->error));
    free(picture.pixels);
    free(linear.texels);
    return ok;
}

Fault command_render(Options *options)
{
    const char *output = options->given[OPTION_OUTPUT];
    const bool sequence = options->frames || options->given[OPTION_START];
    if (!output || !(string_ends_with(output, ".png") || string_ends_with(output, ".hdr"))) {
        return console_error(&(Error){FAULT_USAGE, "render needs -o with a .png or .hdr file"});
    }
    if (options->frames > 1 && !frame_path(&options->arena, output, 0)) {
        return console_error(&(Error){
            FAULT_USAGE, "with --frames, -o needs a place for the number, as in f%04d.png"});
    }
    Studio studio;
    Shot shot;
    studio_init(&studio, options, true);
    bool ok = studio_open(&studio, options->words.items[0]) && studio_shot(&studio, NULL, &shot);
    shot.linear = string_ends_with(output, ".hdr");
    for (uint32_t i = 0; ok && i < MAX(options->frames, 1); i++) {
        const char *numbered =
            sequence ? frame_path(&options->arena, output, options->start + i) : NULL;
        shot.moment.time = options->time + (options->start + i) / options->fps;
        ok = write_frame(&studio, &shot, numbered ? numbered : output);
        if (options->frames > 1) {
            console_progress("Frames", ok ? i + 1 : options->frames, options->frames);
        }
    }
    return studio_finish(&studio, ok);
}
