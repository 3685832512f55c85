/* diorama probe: explains one pixel. */
#include "cli/commands.h"
#include "studio/explain.h"

#include <stdlib.h>

enum { WORD_FILE, WORD_X, WORD_Y };

static bool probe_pixel(const Options *options, Studio *studio, Shot *shot, Probe *out,
                        Error *error)
{
    const uint32_t last_x = shot->width - 1;
    const uint32_t last_y = shot->height - 1;
    uint32_t x = 0;
    uint32_t y = 0;
    if (!parse_whole(options->words.items[WORD_X], 0, last_x, &x) ||
        !parse_whole(options->words.items[WORD_Y], 0, last_y, &y)) {
        return FAIL(error, FAULT_USAGE, "X runs from 0 to %u, and Y from 0 to %u", last_x, last_y);
    }
    shot->is_for_one_pixel = true;
    shot->x = x;
    shot->y = y;
    return studio_draw(studio, shot, error) && studio_warn_of_nans(studio, error) &&
           renderer_probe(studio->renderer, x, y, out, error);
}

static bool print_probe(const Options *options, const Scene *scene, const Probe *probe,
                        Error *error)
{
    Text out = {0};
    if (options->json) {
        explain_json(scene, probe, &out);
    } else {
        explain_text(scene, probe, &out);
    }
    return command_print(&out, error);
}

bool command_probe(Options *options, Error *error)
{
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    Shot shot;
    Probe probe = {0};
    const bool ok = studio_open(&studio, options->words.items[WORD_FILE], error) &&
                    studio_make_shot(&studio, NULL, &shot, error) &&
                    probe_pixel(options, &studio, &shot, &probe, error) &&
                    print_probe(options, &studio.stage->scene, &probe, error);
    free(probe.lights);
    studio_release(&studio);
    return ok;
}
