/* What the checks of diorama test share. */
#ifndef CLI_TEST_RUN_H
#define CLI_TEST_RUN_H

#include "cli/results.h"
#include "cli/test_file.h"

typedef struct TestRun {
    Options *options;
    Studio studio;
    Results results;
    Paths scenes;
    bool knows_all_inputs; /* Those of the scenes still to come, too. */
    Map references;        /* To the test that owns each. */
    Paths reference_paths;
    Result result; /* Of the test in hand, as are the rest. */
    Text failure;
    Picture picture;
} TestRun;

void test_fail_at(TestRun *run, const Node *node, const char *message);
const char *test_entity_name(TestRun *run, uint32_t entity);      /* Null for none. */
void test_attach(TestRun *run, int slot, const Picture *picture); /* To the report. */

/* Whether a picture may be written there. Fills the studio's error if not. */
bool test_may_update(TestRun *run, const char *reference);

/* Returns false if the check could not be made; a mismatch goes in `failure`. */
bool test_check_image(TestRun *run, const Test *test);

#endif
