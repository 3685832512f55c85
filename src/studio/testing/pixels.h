/* Checks what a test says of one pixel: the entity there, and its colour. */
#ifndef STUDIO_TESTING_PIXELS_H
#define STUDIO_TESTING_PIXELS_H

#include "studio/testing/trial.h"

bool pixel_check(Trial *trial, const PixelTest *pixel, Error *error);

#endif
