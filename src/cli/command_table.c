#include "cli/command_table.h"

#include "cli/commands.h"

#include <string.h>

#define TAKES(option) OPTION_BIT(OPTION_##option)
#define LOAD_OPTIONS (TAKES(SET) | TAKES(SHADERS) | TAKES(FORMAT))
#define DEVICE_OPTIONS (TAKES(ADAPTER) | TAKES(DEBUG_LAYER))
#define DRAW_OPTIONS (LOAD_OPTIONS | DEVICE_OPTIONS | TAKES(SIZE) | TAKES(TIME) | TAKES(CAMERA))
#define GATE_OPTIONS (TAKES(STRICT) | TAKES(ALLOW))

const Command command_table[] = {
    {.name = "view",
     .usage = "FILE...",
     .help = "open scenes or models in a window (the default)",
     .run = command_view,
     .options = DRAW_OPTIONS & ~TAKES(FORMAT),
     .most_words = SIZE_MAX},
    {.name = "render",
     .usage = "FILE|DIR... -o OUT",
     .help = "draw to .png, .jpg, .exr, .hdr, .gif or .mp4, with no display",
     .run = command_render,
     .options = DRAW_OPTIONS | TAKES(OUTPUT) | TAKES(FRAMES) | TAKES(FPS) | TAKES(START) |
                TAKES(TURNTABLE) | TAKES(ALL_CAMERAS) | TAKES(PASS) | TAKES(MODELS),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "export",
     .usage = "FILE -o OUT.glb",
     .help = "write the scene as one glTF file",
     .run = command_export,
     .options = TAKES(SET) | TAKES(SHADERS) | TAKES(OUTPUT) | TAKES(FPS) | GATE_OPTIONS,
     .least_words = 1,
     .most_words = 1},
    {.name = "check",
     .usage = "FILE|DIR...",
     .help = "load scenes with their assets and shaders, with no GPU",
     .run = command_check,
     .options =
         LOAD_OPTIONS | GATE_OPTIONS | TAKES(MODELS) | TAKES(MAX_TRIANGLES) | TAKES(MAX_TEXTURE),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "dump",
     .usage = "FILE",
     .help = "print the resolved scene as JSON",
     .run = command_dump,
     .options = LOAD_OPTIONS | TAKES(TIME) | TAKES(FULL),
     .least_words = 1,
     .most_words = 1},
    {.name = "diff",
     .usage = "OLD NEW",
     .help = "list the values and assets in which two scenes or folders differ",
     .run = command_diff,
     .options = TAKES(SHADERS) | TAKES(FORMAT),
     .least_words = 2,
     .most_words = 2},
    {.name = "set",
     .usage = "FILE PATH=VALUE...",
     .help = "change or add those values in the file, and no other byte",
     .run = command_set,
     .options = TAKES(AT_SOURCE) | TAKES(SHADERS),
     .least_words = 2,
     .most_words = SIZE_MAX},
    {.name = "rename",
     .usage = "FILE PATH NAME",
     .help = "rename a thing, and all that refers to it",
     .run = command_rename,
     .options = TAKES(AT_SOURCE) | TAKES(SHADERS),
     .least_words = 3,
     .most_words = 3},
    {.name = "fmt",
     .usage = "FILE|DIR...",
     .help = "lay files out in one style, and list those that change",
     .run = command_fmt,
     .options = TAKES(CHECK),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "probe",
     .usage = "FILE X Y",
     .help = "explain one pixel",
     .run = command_probe,
     .options = DRAW_OPTIONS,
     .least_words = 3,
     .most_words = 3},
    {.name = "sweep",
     .usage = "FILE... --vary ... -o OUT",
     .help = "draw a labelled contact sheet",
     .run = command_sweep,
     .options = DRAW_OPTIONS | TAKES(OUTPUT) | TAKES(VARY) | TAKES(MODELS),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "match",
     .usage = "FILE --to ... --free ...",
     .help = "find the values that bring the picture nearest to a target",
     .run = command_match,
     .options =
         DRAW_OPTIONS | TAKES(TO) | TAKES(PIXEL) | TAKES(FREE) | TAKES(WRITE) | TAKES(AT_SOURCE),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "test",
     .usage = "FILE|DIR...",
     .help = "run the files' tests",
     .run = command_test,
     .options = LOAD_OPTIONS | DEVICE_OPTIONS | GATE_OPTIONS | TAKES(UPDATE) | TAKES(PRUNE) |
                TAKES(FILTER) | TAKES(SHARD) | TAKES(JUNIT) | TAKES(REPORT),
     .least_words = 1,
     .most_words = SIZE_MAX},
    {.name = "bench",
     .usage = "FILE",
     .help = "time frames, with no window",
     .run = command_bench,
     .options = DRAW_OPTIONS | TAKES(FRAMES),
     .least_words = 1,
     .most_words = 1},
    {.name = "lsp",
     .usage = "",
     .help = "serve an editor, on standard input and output",
     .run = command_lsp,
     .options = TAKES(SHADERS) | TAKES(SIZE) | DEVICE_OPTIONS},
    {.name = "new",
     .usage = "FILE",
     .help = "write a starter scene",
     .run = command_new,
     .least_words = 1,
     .most_words = 1},
    {.name = "schema",
     .usage = "",
     .help = "print the JSON Schema; as text, the reference page",
     .run = command_schema,
     .options = TAKES(FORMAT)},
    {.name = "info",
     .usage = "",
     .help = "list adapters and versions",
     .run = command_info,
     .options = TAKES(FORMAT)},
};
const size_t command_table_count = COUNT_OF(command_table);

const Command *command_named(const char *name)
{
    for (size_t i = 0; i < command_table_count; i++) {
        if (strcmp(command_table[i].name, name) == 0) {
            return &command_table[i];
        }
    }
    return NULL;
}
