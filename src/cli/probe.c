/* diorama probe: explains one pixel. */
#include "cli/studio.h"
#include "studio/explain.h"

#include <stdlib.h>

Fault command_probe(Options *options)
{
    Studio studio;
    Shot shot;
    Probe probe = {0};
    uint32_t x = 0, y = 0;
    studio_init(&studio, options, true);
    bool ok = studio_open(&studio, options->words.items[0]) && studio_shot(&studio, NULL, &shot);
    if (ok && !(parse_whole(options->words.items[1], 0, shot.width - 1, &x) &&
                parse_whole(options->words.items[2], 0, shot.height - 1, &y))) {
        ok = FAIL(&studio.error, FAULT_USAGE, "X runs from 0 to %u, and Y from 0 to %u",
                  shot.width - 1, shot.height - 1);
    }
    ok = ok && studio_draw(&studio, &shot, NULL) && studio_warn_of_nans(&studio) &&
         renderer_probe(studio.renderer, x, y, &probe, &studio.error);
    if (ok) {
        Text out = {0};
        (options->json ? explain_json : explain_text)(&studio.stage->scene, &probe, &out);
        ok = studio_print(&studio, &out);
    }
    free(probe.lights);
    return studio_finish(&studio, ok);
}
