/* The command line, parsed. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "base/console.h"
#include "gpu/gpu.h"
#include "scene/document.h"

typedef enum OptionId {
    OPTION_SET,
    OPTION_SIZE,
    OPTION_TIME,
    OPTION_CAMERA,
    OPTION_SHADERS,
    OPTION_ADAPTER,
    OPTION_DEBUG_LAYER,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_FRAMES,
    OPTION_FPS,
    OPTION_START,
    OPTION_STRICT,
    OPTION_AT_SOURCE,
    OPTION_VARY,
    OPTION_UPDATE,
    OPTION_JUNIT,
    OPTION_REPORT,
    OPTION_COUNT
} OptionId;

typedef struct Options {
    Arena arena;
    const char *given[OPTION_COUNT]; /* The last value of each; null when absent. */
    ARRAY(const char *) words, varies;
    ARRAY(Override) overrides;
    uint32_t size[2], frames, start;
    double time, fps;
    bool json;
    GpuDesc gpu;
} Options;

/* `allowed` has a bit for each OptionId that the command takes. */
bool options_parse(Options *options, char **arguments, uint32_t allowed, Error *error);
void options_release(Options *options);
void options_describe(uint32_t allowed, Text *out);

/* `label` says in messages where it came from. */
bool parse_assignment(Arena *arena, const char *text, const char *label, Override *out,
                      Error *error);
bool parse_whole(const char *text, uint32_t least, uint32_t most, uint32_t *out);

/* Each command's exit status. */
Fault command_view(Options *options);
Fault command_render(Options *options);
Fault command_check(Options *options);
Fault command_dump(Options *options);
Fault command_set(Options *options);
Fault command_probe(Options *options);
Fault command_sweep(Options *options);
Fault command_test(Options *options);
Fault command_bench(Options *options);
Fault command_new(Options *options);
Fault command_schema(Options *options);
Fault command_info(Options *options);

#endif
