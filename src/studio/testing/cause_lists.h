/* Lists the changes that failed tests have found, for a report. Each appends whole lines, or
 * nothing. */
#ifndef STUDIO_TESTING_CAUSE_LISTS_H
#define STUDIO_TESTING_CAUSE_LISTS_H

#include "studio/testing/results.h"

void shared_causes_describe(const Results *results, Text *out); /* Each once, with its tests. */
void own_causes_describe(const Result *result, Text *out);

void shared_causes_annotate(const Results *results); /* Each on its line, where that is wanted. */

#endif
