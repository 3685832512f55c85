/* diorama sweep: one or two values varied over a labelled contact sheet. */
#include "cli/studio.h"
#include "format/limits.h"
#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_STEPS = 64, CELL_WIDTH = 400, GAP = 4, LINE = 14, SINGLE_ROW = 6 };

typedef struct Axis {
    const char *path, *values[MAX_STEPS];
    uint32_t count;
} Axis;

static bool parse_steps(Arena *arena, const char *text, Axis *axis)
{
    char *end = NULL;
    const double low = strtod(text, &end),
                 high = end != text && *end == ':' ? strtod(end + 1, &end) : NAN;
    if (isnan(high) || *end != ':') {
        return false;
    }
    if (!parse_whole(end + 1, 2, MAX_STEPS, &axis->count)) {
        axis->count = 0;
    }
    for (uint32_t i = 0; i < axis->count; i++) {
        axis->values[i] = arena_copy_string(
            arena, number_text((float)(low + (high - low) * i / (axis->count - 1))).digits);
    }
    return true;
}

static bool parse_axis(Arena *arena, const char *text, Axis *axis, Error *error)
{
    Override whole;
    if (!parse_assignment(arena, text, "--vary", &whole, error)) {
        return false;
    }
    *axis = (Axis){.path = whole.path};
    if (parse_steps(arena, whole.value, axis)) {
        return axis->count ||
               FAIL(error, FAULT_USAGE, "low:high:steps takes from 2 to %d steps", MAX_STEPS);
    }
    int depth = 0;
    bool quoted = false;
    for (const char *start = whole.value, *c = start;; c++) {
        if (!*c || (*c == ',' && !depth && !quoted)) {
            if (c == start || axis->count == MAX_STEPS) {
                return FAIL(error, FAULT_USAGE,
                            "--vary takes from 1 to %d values, none of them empty", MAX_STEPS);
            }
            axis->values[axis->count++] = arena_copy(arena, start, (size_t)(c - start));
            start = c + 1;
        }
        if (!*c) {
            return true;
        }
        quoted ^= *c == '"';
        depth += quoted ? 0 : (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
    }
}

static bool draw_cell(Studio *studio, const Override *choices, size_t count, bool first,
                      Picture *out)
{
    Override overrides[2];
    size_t override_count = 0;
    const char *camera = NULL;
    double time = studio->options->time;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(choices[i].path, "time") == 0) {
            if (!json_read_number(choices[i].value, &time)) {
                return FAIL(&studio->error, FAULT_USAGE, "time takes numbers; found \"%s\"",
                            choices[i].value);
            }
        } else if (strcmp(choices[i].path, "camera") == 0 && choices[i].value[0] != '{') {
            camera = choices[i].value;
        } else {
            overrides[override_count++] = choices[i];
        }
    }
    Shot shot;
    const DocumentDesc desc = {.path = studio->options->words.items[0],
                               .overrides = overrides,
                               .override_count = override_count};
    const bool loaded = studio_load(studio, &desc);
    studio_report_new(studio);
    if (!loaded || !studio_shot(studio, camera, &shot)) {
        return false;
    }
    if (!studio->options->given[OPTION_SIZE] && shot.width > CELL_WIDTH) {
        shot.height = MAX(shot.height * CELL_WIDTH / shot.width, 1);
        shot.width = CELL_WIDTH;
    }
    shot.moment.time = time;
    shot.width = first ? shot.width : out->width;
    shot.height = first ? shot.height : out->height;
    return studio_draw(studio, &shot, out) && studio_warn_of_nans(studio);
}

static bool draw_sheet(Studio *studio, const Axis *axes, uint32_t axis_count, Picture *sheet)
{
    const uint32_t cells = axes[0].count * (axis_count > 1 ? axes[1].count : 1);
    const uint32_t across =
        axis_count > 1 || cells <= SINGLE_ROW ? axes[0].count : (uint32_t)ceil(sqrt(cells));
    Picture cell = {0};
    for (uint32_t i = 0; i < cells; i++) {
        const Override choices[] = {
            {.path = axes[0].path, .value = axes[0].values[i % axes[0].count], .label = "--vary"},
            {.path = axes[1].path, .value = axes[1].values[i / axes[0].count], .label = "--vary"}};
        if (!draw_cell(studio, choices, axis_count, !i, &cell)) {
            return false;
        }
        const uint32_t scale = cell.width >= CELL_WIDTH ? 2 : 1, step_x = cell.width + GAP,
                       step_y = cell.height + axis_count * LINE * scale + GAP;
        const uint32_t width = across * step_x + GAP,
                       height = (cells + across - 1) / across * step_y + GAP;
        if (MAX(width, height) > MAX_OUTPUT_SIDE) {
            free(cell.pixels);
            return FAIL(
                &studio->error, FAULT_USAGE,
                "the sheet would be %u by %u, past the limit of 8,192; use a smaller --size", width,
                height);
        }
        *sheet = i ? *sheet : picture_create(width, height);
        for (size_t p = 0; !i && p < (size_t)width * height; p++) {
            sheet->pixels[4 * p + 3] = 255;
        }
        const uint32_t x = GAP + i % across * step_x, y = GAP + i / across * step_y;
        for (uint32_t row = 0; row < cell.height; row++) {
            memcpy(picture_at(sheet, x, y + row), picture_at(&cell, 0, row),
                   (size_t)cell.width * 4);
        }
        for (uint32_t a = 0; a < axis_count; a++) {
            char label[128];
            const size_t room = cell.width / scale / 6,
                         wanted = strlen(choices[a].path) + strlen(choices[a].value) + 3;
            const char *key = strrchr(choices[a].path, '.');
            snprintf(label, sizeof label, "%s = %s",
                     wanted > room && key ? key + 1 : choices[a].path, choices[a].value);
            picture_draw_label(sheet, x, y + cell.height + (3 + a * LINE) * scale, cell.width,
                               scale, label);
        }
        free(cell.pixels);
        console_progress("Pictures", i + 1, cells);
    }
    return true;
}

Fault command_sweep(Options *options)
{
    const char *output = options->given[OPTION_OUTPUT];
    const uint32_t count = (uint32_t)options->varies.count;
    if (!output || !string_ends_with(output, ".png") || count < 1 || count > 2) {
        return console_error(
            &(Error){FAULT_USAGE, "sweep needs one or two --vary, and -o with a .png file"});
    }
    Studio studio;
    Axis axes[2] = {0};
    Picture sheet = {0};
    studio_init(&studio, options, true);
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++) {
        ok = parse_axis(&options->arena, options->varies.items[i], &axes[i], &studio.error);
    }
    ok = ok && draw_sheet(&studio, axes, count, &sheet) && studio_may_write(&studio, output) &&
         picture_write_png(&sheet, NULL, output, &studio.error);
    free(sheet.pixels);
    return studio_finish(&studio, ok);
}
