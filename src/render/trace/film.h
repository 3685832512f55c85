/* Holds the sums of a traced picture's samples, and develops them into linear light. */
#ifndef RENDER_TRACE_FILM_H
#define RENDER_TRACE_FILM_H

#include "format/limits.h"
#include "render/pass.h"

enum { MOST_STRIPS = MAX_OUTPUT_SIDE * MAX_OUTPUT_SIDE / STRIP_PIXELS };

/* Zeroed to start. */
typedef struct Film {
    struct TraceConstants constants; /* That its samples are taken with. */
    FrameResource strips[MOST_STRIPS];
    uint32_t pixel_count; /* In whole blocks. */
    uint32_t samples;     /* That every pixel has. */
    uint32_t goal;        /* That the pixels before the next have, and the rest are getting. */
    uint32_t next_pixel;
} Film;

typedef struct DevelopPass {
    FrameResource light, albedo, normals, noisy[2];
} DevelopPass;

/* Empties it. The constants have all but the order of its blocks. */
void film_load(Film *film, const struct TraceConstants *constants);

/* The buffer that holds this pixel. */
GpuResource *film_strip(Film *film, const PassContext *context, uint32_t pixel);
uint32_t film_strip_end(const Film *film, uint32_t pixel); /* The first pixel past that strip. */

/* Its constants, for work on these of its paths. */
GpuBindings film_bindings(const Film *film, const PassContext *context, struct WaveRange wave);

/* With the frame's colours for its lights. The result is as large as the picture, and its alpha is
 * how much of a pixel the scene covers. The film must have a sample. */
GpuResource *film_develop(Film *film, DevelopPass *pass, const PassContext *context);

#endif
