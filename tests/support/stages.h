/* Stages for C tests, loaded from text with no file and no device. */
#ifndef TESTS_SUPPORT_STAGES_H
#define TESTS_SUPPORT_STAGES_H

#include "stage/stage.h"

/* A test writes its scenes with ' in place of ", which C would need escaped. This gives the JSON.
 * Release it with free. */
char *stages_requote(const char *quoted);

/* cmocka's set-up and tear-down for a group. The state owns each stage that its tests load. */
int stages_set_up(void **state);
int stages_tear_down(void **state);

/* Loads the text as "scene.json", which may include an empty "other.json". An error fails the test.
 */
const Stage *stages_load(void **state, const char *quoted);

#endif
