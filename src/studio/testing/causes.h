/* Says why a test's picture differs from its reference: which values have changed since. */
#ifndef STUDIO_TESTING_CAUSES_H
#define STUDIO_TESTING_CAUSES_H

#include "studio/testing/trial.h"

/* Appends the values that made the trial's picture. A reference keeps them. */
void causes_list_values(const Trial *trial, const Test *test, Text *out);

/* Puts the changes in the trial's result. If there are none to give, its failure says why. */
void causes_find(Trial *trial, const Test *test, const PictureNotes *reference);

#endif
