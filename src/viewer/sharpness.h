/* Chooses how sharp the window's next picture is. Where a sharp one is slow, the picture has fewer
 * pixels while the user steers, and is drawn again in full when they stop. Times are in seconds. */
#ifndef VIEWER_SHARPNESS_H
#define VIEWER_SHARPNESS_H

#include <stdbool.h>
#include <stdint.h>

enum { SHARP = 1 }; /* A coarseness: how many of the window's pixels one of the picture's spans. */

/* Zeroed is sharp, and stays so until it hears that a picture was slow. */
typedef struct Sharpness {
    double steered_at;
    uint32_t while_steering; /* A coarseness; or 0. */
    bool is_rough;           /* The last picture. */
} Sharpness;

void sharpness_note_steering(Sharpness *sharpness, double now);
void sharpness_note_picture(Sharpness *sharpness, uint32_t coarseness, double seconds);

uint32_t sharpness_choose(const Sharpness *sharpness, double now); /* A coarseness. */
bool sharpness_is_owed(const Sharpness *sharpness, double now);    /* A rough picture has rested. */

#endif
