/* A controller on two files, with a real reloader and no window. */
#ifndef TESTS_SUPPORT_FIXTURE_H
#define TESTS_SUPPORT_FIXTURE_H

#include "viewer/controller.h"

/* The window is 1200 by 600, its centre shows the origin, and a unit is 150 pixels. */
#define SCENE_WITH_BOX_AT(position)                                                      \
    "{'camera': {'position': [0, 0, -10], 'projection': 'orthographic', 'height': 4},\n" \
    " 'entities': [{'name': 'box', 'mesh': 'cube', 'position': " position "}]}"
enum { UNIT = 150, CENTER_X = 600, CENTER_Y = 300 };

enum { FIRST, SECOND, FILE_COUNT };

typedef struct Fixture {
    Arena arena;
    const char *folder;
    const char *files[FILE_COUNT];
    Loader *loader;
    Reloader *reloader;
    Controller controller;
} Fixture;

void write_scene(const char *path, const char *quoted);
void assert_file_holds(const char *path, const char *quoted);
void await_load(Fixture *fixture);
void await_save(Fixture *fixture);
void fixture_start(Fixture *fixture, const Override *override);
/* Returns the controller, with the first file showing. */
Controller *started(void **state);
Controller *opened(void **state, const char *quoted); /* The same, with this as the first file. */
void await_every_edit(Fixture *fixture);
void assert_saves_as(Fixture *fixture, const char *quoted);
bool says(const Controller *controller, const char *words); /* In its status. */
int fixture_set_up(void **state);
int fixture_tear_down(void **state);
void perform(Controller *controller, ActionKind kind);
/* Also makes the window so much larger that the picture keeps its size. */
void show_panels(Controller *controller);
/* With the left button, so many pixels to the right of the picture's centre. */
Event mouse_event(const Controller *controller, EventKind kind, float right);
void mouse(Controller *controller, EventKind kind, float right);

#define TEST(function) cmocka_unit_test_setup_teardown(function, fixture_set_up, fixture_tear_down)

#endif
