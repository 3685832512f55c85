/* diorama sweep: one or two values, and any number of files, over a labelled contact sheet. */
#include "base/console.h"
#include "cli/commands.h"
#include "studio/sheet.h"
#include "syntax/address.h"
#include "syntax/json.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VARIES = 2, MAX_AXES = MAX_VARIES + 1, MAX_STEPS = 64 };
enum { LONGEST_SINGLE_ROW = 6 }; /* One axis with more values is folded into a square. */

/* One --vary, or the files. */
typedef struct Axis {
    const char *path; /* Null for the files. */
    const char **values;
    uint32_t count;
} Axis;

typedef struct Sweep {
    const char *scene_path; /* If there is only one. */
    const Override *sets;   /* Every --set. */
    size_t set_count;
    Axis axes[MAX_AXES]; /* The first runs along the rows. */
    uint32_t axis_count;
} Sweep;

/* What one cell shows. "time" and "camera" are no PATHs: they choose the shot. */
typedef struct Cell {
    const char *scene_path;
    ARRAY(Override) overrides;
    const char *camera; /* Or null. */
    double time;
} Cell;

/* Reads "low:high:", and returns what follows it; or null if the text is not of that form. */
static const char *parse_range(const char *text, double *low, double *high)
{
    char *end = NULL;
    *low = strtod(text, &end);
    if (end == text || *end != ':') {
        return NULL;
    }
    *high = strtod(end + 1, &end);
    if (isnan(*high) || *end != ':') {
        return NULL;
    }
    return end + 1;
}

static bool add_steps(Arena *arena, double low, double high, const char *steps, Axis *axis,
                      Error *error)
{
    if (!parse_whole(steps, 2, MAX_STEPS, &axis->count)) {
        return FAIL(error, FAULT_USAGE, "low:high:steps takes from 2 to %d steps", MAX_STEPS);
    }
    for (uint32_t i = 0; i < axis->count; i++) {
        const double value = low + (high - low) * i / (axis->count - 1);
        axis->values[i] = arena_copy_string(arena, number_text((float)value).digits);
    }
    return true;
}

/* Up to the first comma that is not inside quotes or brackets. */
static size_t first_value_size(const char *list)
{
    int depth = 0;
    bool is_quoted = false;
    size_t size = 0;
    for (; list[size] != '\0'; size++) {
        const char character = list[size];
        if (character == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            continue;
        } else if (character == '[' || character == '{') {
            depth++;
        } else if (character == ']' || character == '}') {
            depth--;
        } else if (character == ',' && depth == 0) {
            break;
        }
    }
    return size;
}

static bool add_listed_values(Arena *arena, const char *list, Axis *axis, Error *error)
{
    for (;;) {
        const size_t size = first_value_size(list);
        if (size == 0 || axis->count == MAX_STEPS) {
            return FAIL(error, FAULT_USAGE, "--vary takes from 1 to %d values, none of them empty",
                        MAX_STEPS);
        }
        axis->values[axis->count++] = arena_copy(arena, list, size);
        if (list[size] == '\0') {
            return true;
        }
        list += size + 1;
    }
}

static bool parse_axis(Arena *arena, const char *text, Axis *axis, Error *error)
{
    Override assignment;
    if (!parse_assignment(arena, text, "--vary", &assignment, error)) {
        return false;
    }
    *axis = (Axis){.path = assignment.path, .values = ARENA_NEW(arena, const char *, MAX_STEPS)};
    double low = 0;
    double high = 0;
    const char *steps = parse_range(assignment.value, &low, &high);
    if (steps) {
        return add_steps(arena, low, high, steps, axis, error);
    }
    return add_listed_values(arena, assignment.value, axis, error);
}

static uint32_t count_cells(const Sweep *sweep)
{
    uint32_t count = 1;
    for (uint32_t i = 0; i < sweep->axis_count; i++) {
        count *= sweep->axes[i].count;
    }
    return count;
}

static uint32_t count_columns(const Sweep *sweep)
{
    const uint32_t along_first = sweep->axes[0].count;
    if (sweep->axis_count > 1 || along_first <= LONGEST_SINGLE_ROW) {
        return along_first;
    }
    return (uint32_t)ceil(sqrt(along_first));
}

static const char *value_at(const Sweep *sweep, uint32_t axis, uint32_t cell_index)
{
    uint32_t step = cell_index;
    for (uint32_t earlier = 0; earlier < axis; earlier++) {
        step /= sweep->axes[earlier].count;
    }
    return sweep->axes[axis].values[step % sweep->axes[axis].count];
}

/* Such a --set refines each of an axis's values, so it goes after them. Any other goes before, or
 * it would hide them and make their labels false. */
static bool lies_inside_an_axis(const Sweep *sweep, const Override *set)
{
    for (uint32_t i = 0; i < sweep->axis_count; i++) {
        const char *path = sweep->axes[i].path;
        if (path && path_is_within(set->path, path) && strcmp(set->path, path) != 0) {
            return true;
        }
    }
    return false;
}

/* `cell` comes with the file and the time that it has unless an axis varies those. */
static bool describe_cell(const Sweep *sweep, uint32_t index, Cell *cell, Error *error)
{
    for (size_t i = 0; i < sweep->set_count; i++) {
        if (!lies_inside_an_axis(sweep, &sweep->sets[i])) {
            ARRAY_PUSH(cell->overrides, sweep->sets[i]);
        }
    }
    for (uint32_t axis = 0; axis < sweep->axis_count; axis++) {
        const char *path = sweep->axes[axis].path;
        const char *value = value_at(sweep, axis, index);
        const bool is_object = value[0] == '{';
        if (!path) {
            cell->scene_path = value;
        } else if (strcmp(path, "time") == 0) {
            if (!json_read_number(value, &cell->time)) {
                return FAIL(error, FAULT_USAGE, "time takes numbers; found \"%s\"", value);
            }
        } else if (strcmp(path, "camera") == 0 && !is_object) {
            cell->camera = value;
        } else {
            const Override varied = {.path = path, .value = value, .label = "--vary"};
            ARRAY_PUSH(cell->overrides, varied);
        }
    }
    for (size_t i = 0; i < sweep->set_count; i++) {
        if (lies_inside_an_axis(sweep, &sweep->sets[i])) {
            ARRAY_PUSH(cell->overrides, sweep->sets[i]);
        }
    }
    return true;
}

/* Makes the cell's stage the studio's, and gives its shot. */
static bool load_cell(Studio *studio, const Sweep *sweep, uint32_t index, Shot *out, Error *error)
{
    Cell cell = {.scene_path = sweep->scene_path, .time = studio->desc.time};
    if (!describe_cell(sweep, index, &cell, error)) {
        free(cell.overrides.items);
        return false;
    }
    const DocumentDesc desc = {.path = cell.scene_path,
                               .overrides = cell.overrides.items,
                               .override_count = cell.overrides.count};
    const bool loaded = studio_load(studio, &desc);
    free(cell.overrides.items);
    studio_print_new_diagnostics(studio);
    if (!loaded) {
        studio_blame_load(studio, error);
        return false;
    }
    if (!studio_make_shot(studio, cell.camera, out, error)) {
        return false;
    }
    out->moment.time = cell.time;
    return true;
}

/* The first cell decides the size of them all. Without --size, a wide one is scaled down. */
static void size_shot(const Studio *studio, const Sheet *sheet, Shot *shot)
{
    if (sheet->picture.pixels) {
        shot->width = sheet->desc.cell_width;
        shot->height = sheet->desc.cell_height;
    } else if (studio->desc.width == 0 && shot->width > SHEET_WIDE_CELL) {
        shot->height = MAX(shot->height * SHEET_WIDE_CELL / shot->width, 1);
        shot->width = SHEET_WIDE_CELL;
    }
}

/* The first one makes the sheet. */
static bool paste_cell(Sheet *sheet, const Sweep *sweep, uint32_t index, const Picture *picture,
                       Error *error)
{
    const SheetDesc desc = {
        .cell_width = picture->width,
        .cell_height = picture->height,
        .cell_count = count_cells(sweep),
        .columns = count_columns(sweep),
        .label_lines = sweep->axis_count,
    };
    if (index == 0 && !sheet_init(sheet, &desc, error)) {
        return false;
    }
    sheet_set_picture(sheet, index, picture);
    for (uint32_t axis = 0; axis < sweep->axis_count; axis++) {
        sheet_set_label(sheet, index, axis, sweep->axes[axis].path, value_at(sweep, axis, index));
    }
    return true;
}

static bool draw_sheet(Studio *studio, const Sweep *sweep, Sheet *sheet, Error *error)
{
    const uint32_t count = count_cells(sweep);
    for (uint32_t i = 0; i < count; i++) {
        Shot shot;
        if (!load_cell(studio, sweep, i, &shot, error)) {
            return false;
        }
        size_shot(studio, sheet, &shot);
        Picture picture;
        const bool ok = studio_take_picture(studio, &shot, &picture, error) &&
                        paste_cell(sheet, sweep, i, &picture, error);
        free(picture.pixels);
        if (!ok) {
            return false;
        }
        console_progress("Pictures", i + 1, count);
    }
    return true;
}

static bool replaces(const Axis *second, const Axis *first)
{
    if (strcmp(second->path, "camera") == 0 && second->values[0][0] != '{') {
        return strcmp(first->path, "camera") == 0; /* A camera's name leaves camera.fov as it is. */
    }
    return path_is_within(first->path, second->path);
}

/* Of the axes that --vary gave, those whose labels would not be true. */
static bool check_axes(const Sweep *sweep, Error *error)
{
    const Axis *axes = sweep->axes;
    if (sweep->axis_count == MAX_VARIES && replaces(&axes[1], &axes[0])) {
        return FAIL(error, FAULT_USAGE, "the second --vary, of %s, would replace the first, of %s",
                    axes[1].path, axes[0].path);
    }
    for (uint32_t i = 0; i < sweep->axis_count; i++) {
        if (path_is_within(axes[i].path, "render.size")) {
            console_message("diorama: warning: every cell has the size of the first");
        }
    }
    return true;
}

static bool plan_sweep(Options *options, const SceneFiles *files, Sweep *sweep, Error *error)
{
    const char *output = options->given[OPTION_OUTPUT];
    const size_t vary_count = options->varies.count;
    const bool has_axis = vary_count > 0 || files->paths.count > 1;
    if (!output || !string_ends_with(output, ".png") || !has_axis || vary_count > MAX_VARIES) {
        return FAIL(error, FAULT_USAGE,
                    "sweep needs one or two --vary or several files, and -o with a .png file");
    }
    *sweep = (Sweep){.scene_path = files->paths.items[0],
                     .sets = options->overrides.items,
                     .set_count = options->overrides.count,
                     .axis_count = (uint32_t)vary_count};
    for (size_t i = 0; i < vary_count; i++) {
        if (!parse_axis(&options->arena, options->varies.items[i], &sweep->axes[i], error)) {
            return false;
        }
    }
    if (!check_axes(sweep, error)) {
        return false;
    }
    if (files->paths.count > 1) {
        sweep->axes[sweep->axis_count++] =
            (Axis){.values = files->paths.items, .count = (uint32_t)files->paths.count};
    }
    return true;
}

static bool write_sheet(const Options *options, const Sweep *sweep, Error *error)
{
    const char *output = options->given[OPTION_OUTPUT];
    Studio studio;
    command_init_studio(&studio, options, STUDIO_DRAWS);
    studio.desc.override_count = 0; /* Each cell brings them. */
    Sheet sheet = {0};
    const bool ok = draw_sheet(&studio, sweep, &sheet, error) &&
                    studio_may_write(&studio, output, error) &&
                    picture_write_png(&sheet.picture, NULL, output, error);
    if (sheet.fonts.lacking.size > 0) {
        console_message("warning: " FONTS_LACK_MESSAGE, sheet.fonts.lacking.data);
    }
    sheet_release(&sheet);
    studio_release(&studio);
    return ok;
}

bool command_sweep(Options *options, Error *error)
{
    SceneFiles files = {0};
    Sweep sweep;
    const bool ok = command_find_scenes(options, &files, error) &&
                    plan_sweep(options, &files, &sweep, error) &&
                    write_sheet(options, &sweep, error);
    scene_files_release(&files);
    return ok;
}
