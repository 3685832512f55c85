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

Controller *opened(void **state, const char *quoted)
{
    const Fixture *fixture = *state;
    write_scene(fixture->files[FIRST], quoted);
    return started(state);
}

void await_every_edit(Fixture *fixture)
{
    while (!controller_shows_every_edit(&fixture->controller)) {
        await_load(fixture);
    }
}

void assert_saves_as(Fixture *fixture, const char *quoted)
{
    await_every_edit(fixture);
    perform(&fixture->controller, ACTION_SAVE);
    await_save(fixture);
    assert_file_holds(fixture->files[FIRST], quoted);
}

bool says(const Controller *controller, const char *words)
{
    return strstr(text_string(&controller->notices.status), words) != NULL;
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
    fixture->reloader = reloader_create(fixture->loader, NULL, stay_asleep);
    *state = fixture;
    return 0;
}

static void remove_file(void *context, const char *name)
{
    Fixture *fixture = context;
    unlink(path_join(&fixture->arena, fixture->folder, name));
}

int fixture_tear_down(void **state)
{
    Fixture *fixture = *state;
    reloader_destroy(fixture->reloader);
    controller_release(&fixture->controller);
    loader_destroy(fixture->loader);
    system_list_folder(fixture->folder, remove_file, fixture);
    rmdir(fixture->folder);
    arena_release(&fixture->arena);
    free(fixture);
    return 0;
}

void perform(Controller *controller, ActionKind kind)
{
    controller_perform(controller, (Action){.kind = kind});
}

void show_panels(Controller *controller)
{
    controller->preferences.shows_panels = true;
    const ScreenRect picture = controller_layout(controller).picture;
    controller->size.width += 2 * CENTER_X - (uint32_t)rect_width(picture);
    controller->size.height += 2 * CENTER_Y - (uint32_t)rect_height(picture);
}

Event mouse_event(const Controller *controller, EventKind kind, float right)
{
    const ScreenRect picture = controller_layout(controller).picture;
    return (Event){.kind = kind,
                   .mouse = {.x = picture.left + CENTER_X + right, .y = picture.top + CENTER_Y},
                   .is_left_button = true};
}

void mouse(Controller *controller, EventKind kind, float right)
{
    const Event event = mouse_event(controller, kind, right);
    controller_take_event(controller, &event);
}
