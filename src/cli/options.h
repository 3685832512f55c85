/* The command line, parsed. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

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
    OPTION_TURNTABLE,
    OPTION_ALL_CAMERAS,
    OPTION_PASS,
    OPTION_MODELS,
    OPTION_STRICT,
    OPTION_ALLOW,
    OPTION_MAX_TRIANGLES,
    OPTION_MAX_TEXTURE,
    OPTION_AT_SOURCE,
    OPTION_VARY,
    OPTION_UPDATE,
    OPTION_PRUNE,
    OPTION_FILTER,
    OPTION_SHARD,
    OPTION_JUNIT,
    OPTION_REPORT,
    OPTION_CHECK,
    OPTION_FULL,
    OPTION_TO,
    OPTION_PIXEL,
    OPTION_FREE,
    OPTION_WRITE,
    OPTION_COUNT
} OptionId;

/* Some of the options, as a bit for each. */
typedef uint64_t OptionSet;
#define OPTION_BIT(id) ((OptionSet)1 << (id))

typedef struct OptionInfo {
    const char *name;
    const char *value; /* What it takes, as help shows it; null for a flag. */
    const char *help;
} OptionInfo;

const OptionInfo *option_info(OptionId id);
/* For an option that takes one of a few words: each of them, after a space. */
void option_add_choices(OptionId id, Text *out);

enum { MAX_FRAMES = 10000000 };

typedef struct Options {
    Arena arena;                     /* A command may use it too. */
    ARRAY(const char *) words;       /* The arguments that are no options, such as files. */
    const char *given[OPTION_COUNT]; /* The last value of each: "" for a flag, null if absent. */
    /* The rest are those values, parsed. Where one is absent it is zero, unless stated. */
    ARRAY(Override) overrides;                 /* Every --set. */
    ARRAY(const char *) varies, frees, pixels; /* Every one of those options, as it was typed. */
    uint32_t width, height;
    uint32_t frames, start;
    uint32_t max_triangles, max_texture;
    uint32_t shard, shard_count;
    uint32_t passes; /* A bit for each OutputPass. */
    CodeSet allowed;
    double time;
    double fps; /* Has a default. */
    bool json;
    GpuDesc gpu;
} Options;

/* `arguments` ends with null, and is borrowed. Release the options either way. */
bool options_parse(Options *options, char **arguments, OptionSet allowed, Error *error);
void options_release(Options *options);

/* Splits PATH=VALUE. `label` says in messages where it came from. It and `text` are borrowed. */
bool parse_assignment(Arena *arena, const char *text, const char *label, Override *out,
                      Error *error);
/* Whether `text` is all digits, and a number from `least` to `most`. */
bool parse_whole(const char *text, uint32_t least, uint32_t most, uint32_t *out);

#endif
