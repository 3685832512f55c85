/* Says how a test's picture differs from its reference, by the entities that the text writes. */
#ifndef STUDIO_TESTING_DIFFERENCE_H
#define STUDIO_TESTING_DIFFERENCE_H

#include "studio/testing/trial.h"

/* Appends a line with the PATH of each written entity that shows. A reference keeps this list. */
bool difference_list_shown(const Trial *trial, Text *out, Error *error);

/* Adds to the failure which entities of the list `shown_before` are gone. Unless the cause is
 * known, it adds which now show at the pixels that `changed` marks, with a byte for each. It
 * attaches a picture of those pixels. */
bool difference_explain(Trial *trial, const uint8_t *changed, const char *shown_before,
                        Error *error);

#endif
