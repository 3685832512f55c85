#define _POSIX_C_SOURCE 200809L
#include "support/fixture.h"

#include "support/near.h"
#include "support/stages.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 120 }; /* A load may have shaders to compile, under a sanitizer. */
#define NAP_SECONDS 0.002

void write_scene(const char *path, const char *quoted)
{
    char *text = stages_requote(quoted);
    Error error;
    assert_true(system_write_file(path, text, strlen(text), WRITE_OUTPUT, &error));
    free(text);
}

void assert_file_holds(const char *path, const char *quoted)
{
    Text text = {0};
    Error error;
    assert_true(file_read(path, 1, &text, &error));
    char *expected = stages_requote(quoted);
    assert_string_equal(text_string(&text), expected);
    free(expected);
    text_release(&text);
}

/* One turn of the window's loop. Returns whether a load came. */
static bool turn(Fixture *fixture, double deadline)
{
    assert_true(system_seconds() < deadline);
    system_sleep(NAP_SECONDS);
    Reload reload;
    const bool is_loaded = reloader_take(fixture->reloader, &reload) &&
                           controller_wants_reload(&fixture->controller, &reload);
    if (is_loaded) {
        controller_take_reload(&fixture->controller, &reload);
    }
    reload_release(&reload);
    controller_poll(&fixture->controller);
    return is_loaded;
}

void await_load(Fixture *fixture)
{
    const double deadline = system_seconds() + PATIENCE_SECONDS;
    while (!turn(fixture, deadline)) {
    }
}

void await_save(Fixture *fixture)
{
    const double deadline = system_seconds() + PATIENCE_SECONDS;
    while (changes_are_saving(&fixture->controller.changes)) {
        turn(fixture, deadline);
    }
}

void fixture_start(Fixture *fixture, const Override *override)
{
    const ControllerDesc desc = {
        .reloader = fixture->reloader,
        .files = fixture->files,
        .file_count = FILE_COUNT,
        .overrides = override,
        .override_count = override ? 1 : 0,
    };
    const ScreenSize size = {.width = 2 * CENTER_X, .height = 2 * CENTER_Y, .pixels_per_point = 1};
    controller_init(&fixture->controller, &desc, size);
    await_load(fixture);
}

Controller *started(void **state)
{
    Fixture *fixture = *state;
    fixture_start(fixture, NULL);
    return &fixture->controller;
}

static void stay_asleep(void)
{
}

int fixture_set_up(void **state)
{
    Fixture *fixture = NEW(Fixture, 1);
    fixture->folder = mkdtemp(arena_copy_string(&fixture->arena, "/tmp/diorama-viewer-XXXXXX"));
    assert_non_null(fixture->folder);
    fixture->files[FIRST] = path_join(&fixture->arena, fixture->folder, "first.json");
    fixture->files[SECOND] = path_join(&fixture->arena, fixture->folder, "second.json");
    write_scene(fixture->files[FIRST], SCENE_WITH_BOX_AT("[0, 0, 0]"));
    write_scene(fixture->files[SECOND], SCENE_WITH_BOX_AT("[2, 0, 0]"));
    fixture->loader = loader_create(NULL, NULL);
    fixture->reloader = reloader_create(fixture->loader, stay_asleep);
    *state = fixture;
    return 0;
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    reloader_destroy(fixture->reloader);
    controller_release(&fixture->controller);
    loader_destroy(fixture->loader);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        unlink(fixture->files[i]);
    }
    rmdir(fixture->folder);
    arena_release(&fixture->arena);
    free(fixture);
    return 0;
}

void perform(Controller *controller, ActionKind kind)
{
    controller_perform(controller, (Action){.kind = kind});
}

Event mouse_event(EventKind kind, float right)
{
    return (Event){
        .kind = kind, .mouse = {.x = CENTER_X + right, .y = CENTER_Y}, .is_left_button = true};
}

void mouse(Controller *controller, EventKind kind, float right)
{
    const Event event = mouse_event(kind, right);
    controller_take_event(controller, &event);
}
