/* The outcomes of scene tests, and their reports. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "base/error.h"

typedef struct Result {
    const char *file, *name;
    const char *failure;   /* Lines of text, or null for a pass. */
    const char *images[3]; /* Expected, actual and difference, as data URLs; or null. */
    bool updated;
    double seconds;
} Result;

typedef ARRAY(Result) Results;

const char *results_data_url(Arena *arena, const Text *png);
size_t results_failures(const Results *results);
void results_write_recap(const Results *results, Text *out); /* The failures, after a long run. */
void results_write_json(const Results *results, Text *out);
void results_write_junit(const Results *results, Text *out);
void results_write_html(const Results *results, Text *out);

#endif
