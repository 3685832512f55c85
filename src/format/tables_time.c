/* The tables of what changes with time: tracks, and the playing of a model's clips. */
#include "format/table_macros.h"

static const char *const repeat_words[] = {
    [REPEAT_ONCE] = "once",
    [REPEAT_LOOP] = "loop",
    [REPEAT_MIRROR] = "mirror",
    NULL,
};

#define OWNER TrackDef
static const TrackDef track_defaults = {.ease = EASE_LINEAR, .repeat = REPEAT_ONCE};
static const Field track_fields[] = {
    /* It comes first, for track_node_keys. */
    {FIELD(keys, CUSTOM), .required = true, .shape = "a list of [time, value]",
     .forms = CUSTOM_LIST, .habits = "keyframes frames values ",
     .help = "Seconds, which rise, and the value at each. Colours blend in linear light."},
    {FIELD(ease, WORD),
     WORDS([EASE_LINEAR] = "linear", [EASE_STEP] = "step", [EASE_SMOOTH] = "smooth",
           [EASE_SPLINE] = "spline"),
     .habits = "easing interpolation ",
     .help = "step holds each value, smooth rests at each key, and spline glides through them."},
    {FIELD(repeat, WORD), .words = repeat_words, .habits = "loop cycle ",
     .help = "What happens before the first key and after the last."},
};
const Table track_table = TABLE("track", track_fields, track_defaults);
#undef OWNER

#define OWNER Animation
static const Animation animation_defaults = {.speed = 1, .repeat = REPEAT_LOOP};
static const Field animation_fields[] = {
    {FIELD(clip, CUSTOM), .shape = "a name or an index", .forms = CUSTOM_STRING | CUSTOM_INDEX,
     .fallback = "0", .habits = "name index action ",
     .help = "One of the model's clips, which diorama dump lists."},
    {FIELD(speed, FLOAT), .min = -1000, .max = 1000, .reach = 4, .habits = "rate time_scale ",
     .help = "How fast it plays. Below 0 is backward."},
    {FIELD(start, FLOAT), .habits = "delay offset ", .help = "The time at which the clip begins."},
    {FIELD(repeat, WORD), .words = repeat_words, .habits = "loop cycle ",
     .help = "What happens before that, and after its end."},
};
const Table animation_table = TABLE("animation", animation_fields, animation_defaults);
