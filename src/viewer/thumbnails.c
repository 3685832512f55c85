#include "viewer/thumbnails.h"

#include "base/file.h"

#include <math.h>
#include <stdlib.h>

enum { CELL_SIDE = 96, CELLS_IN_ROW = 10, CELL_COUNT = CELLS_IN_ROW * CELLS_IN_ROW };
enum { ATLAS_SIDE = CELL_SIDE * CELLS_IN_ROW };

typedef struct Cell {
    char *path; /* Null while it is free. */
    uint64_t stamp;
    uint64_t last_used;
    ThumbnailState state;
} Cell;

/* The thread has it to itself until `is_done`. */
typedef struct Job {
    char *path;
    uint64_t stamp;
    Picture result;  /* Of a cell's size; empty if the file could not be read. */
    int32_t is_done; /* Atomic. */
    void (*wake)(void);
} Job;

struct Thumbnails {
    Cell cells[CELL_COUNT];
    uint64_t uses;
    OverlayImage atlas;
    Thread *thread; /* Null between jobs. */
    Job job;
};

static uint8_t to_level(float linear)
{
    return (uint8_t)lroundf(srgb_encode(glm_clamp_zo(linear)) * UINT8_MAX);
}

/* From the first mip that is not much larger, whose texels are means of the image's. */
static Picture shrink(Image *image)
{
    image_make_mips(image);
    const float scale = (float)CELL_SIDE / (float)MAX(image->width, image->height);
    const uint32_t width = MAX((uint32_t)((float)image->width * scale), 1);
    const uint32_t height = MAX((uint32_t)((float)image->height * scale), 1);
    const FloatImage mip = image_to_floats(image, image_first_mip_within(image, 2 * height));

    const Picture cell = picture_create(CELL_SIDE, CELL_SIDE);
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            const float *texel =
                float_image_at(&mip, x * mip.width / width, y * mip.height / height);
            uint8_t *pixel =
                picture_at(&cell, (CELL_SIDE - width) / 2 + x, (CELL_SIDE - height) / 2 + y);
            for (int channel = 0; channel < IMAGE_ALPHA; channel++) {
                pixel[channel] = to_level(texel[channel]);
            }
            pixel[IMAGE_ALPHA] = (uint8_t)lroundf(glm_clamp_zo(texel[IMAGE_ALPHA]) * UINT8_MAX);
        }
    }
    free(mip.texels);
    return cell;
}

static void decode(void *context)
{
    Job *job = context;
    Text file = {0};
    Error ignored; /* Using the file reports it. */
    if (file_read(job->path, MAX_IMAGE_MIB, &file, &ignored)) {
        const bool srgb = true;
        Image *image = image_decode(0, file.data, file.size, srgb, &ignored);
        job->result = image ? shrink(image) : (Picture){0};
        shared_release(image);
    }
    text_release(&file);
}

static void run_job(void *context)
{
    Job *job = context;
    memory_guard(decode, job);
    system_atomic_add(&job->is_done, 1);
    job->wake();
}

Thumbnails *thumbnails_create(void (*wake)(void))
{
    Thumbnails *thumbnails = NEW(Thumbnails, 1);
    thumbnails->job.wake = wake;
    return thumbnails;
}

static void end_job(Thumbnails *thumbnails)
{
    Job *job = &thumbnails->job;
    thumbnails->thread = NULL;
    free(job->path);
    free(job->result.pixels);
    *job = (Job){.wake = job->wake};
}

void thumbnails_destroy(Thumbnails *thumbnails)
{
    if (!thumbnails) {
        return;
    }
    thread_join(thumbnails->thread);
    end_job(thumbnails);
    for (size_t i = 0; i < CELL_COUNT; i++) {
        free(thumbnails->cells[i].path);
    }
    free(thumbnails->atlas.picture.pixels);
    free(thumbnails);
}

/* Its cell, or else the one that has gone longest unused. */
static size_t find_cell(const Thumbnails *thumbnails, const char *path)
{
    size_t oldest = 0;
    for (size_t i = 0; i < CELL_COUNT; i++) {
        const Cell *cell = &thumbnails->cells[i];
        if (cell->path && strcmp(cell->path, path) == 0) {
            return i;
        }
        if (cell->last_used < thumbnails->cells[oldest].last_used) {
            oldest = i;
        }
    }
    return oldest;
}

static bool cell_is_for(const Cell *cell, const char *path, uint64_t stamp)
{
    return cell->path && strcmp(cell->path, path) == 0 && cell->stamp == stamp;
}

Thumbnail thumbnails_find(Thumbnails *thumbnails, const char *path)
{
    const size_t index = find_cell(thumbnails, path);
    const uint64_t stamp = system_file_stamp(path);
    Cell *cell = &thumbnails->cells[index];
    if (!cell_is_for(cell, path, stamp)) {
        free(cell->path);
        *cell = (Cell){.path = memory_copy_string(path), .stamp = stamp};
    }
    cell->last_used = ++thumbnails->uses;

    /* Half a texel in, so that filtering takes nothing from the next cell. */
    const size_t row = index / CELLS_IN_ROW;
    const float left = (float)(index % CELLS_IN_ROW * CELL_SIDE) + 0.5F;
    const float top = (float)(row * CELL_SIDE) + 0.5F;
    const ScreenRect in_atlas = {.left = left / ATLAS_SIDE,
                                 .top = top / ATLAS_SIDE,
                                 .right = (left + CELL_SIDE - 1) / ATLAS_SIDE,
                                 .bottom = (top + CELL_SIDE - 1) / ATLAS_SIDE};
    return (Thumbnail){.state = cell->state, .in_atlas = in_atlas};
}

/* Its cell may have gone to another file meanwhile. */
static void take_result(Thumbnails *thumbnails)
{
    const Job *job = &thumbnails->job;
    const uint32_t index = (uint32_t)find_cell(thumbnails, job->path);
    Cell *cell = &thumbnails->cells[index];
    if (!cell_is_for(cell, job->path, job->stamp)) {
        return;
    }
    cell->state = job->result.pixels ? THUMBNAIL_READY : THUMBNAIL_UNREADABLE;
    Picture *atlas = &thumbnails->atlas.picture;
    if (!atlas->pixels) {
        *atlas = picture_create(ATLAS_SIDE, ATLAS_SIDE);
    }
    for (uint32_t y = 0; job->result.pixels && y < CELL_SIDE; y++) {
        memcpy(picture_at(atlas, index % CELLS_IN_ROW * CELL_SIDE,
                          index / CELLS_IN_ROW * CELL_SIDE + y),
               picture_at(&job->result, 0, y), (size_t)CELL_SIDE * IMAGE_CHANNELS);
    }
    thumbnails->atlas.version++;
}

/* That which was asked for last is the most likely to show still. */
static void start_job(Thumbnails *thumbnails)
{
    const Cell *wanted = NULL;
    for (size_t i = 0; i < CELL_COUNT; i++) {
        const Cell *cell = &thumbnails->cells[i];
        const bool is_waiting = cell->path && cell->state == THUMBNAIL_WAITING;
        if (is_waiting && (!wanted || cell->last_used > wanted->last_used)) {
            wanted = cell;
        }
    }
    if (!wanted) {
        return;
    }
    thumbnails->job.path = memory_copy_string(wanted->path);
    thumbnails->job.stamp = wanted->stamp;
    thumbnails->thread = thread_try_start(run_job, &thumbnails->job);
    if (!thumbnails->thread) {
        end_job(thumbnails);
    }
}

bool thumbnails_update(Thumbnails *thumbnails)
{
    const bool has_result = thumbnails->thread && system_atomic_read(&thumbnails->job.is_done);
    if (has_result) {
        thread_join(thumbnails->thread);
        take_result(thumbnails);
        end_job(thumbnails);
    }
    if (!thumbnails->thread) {
        start_job(thumbnails);
    }
    return has_result;
}

OverlayImage thumbnails_atlas(const Thumbnails *thumbnails)
{
    return thumbnails->atlas;
}
