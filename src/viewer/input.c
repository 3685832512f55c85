/* Turns keys and the mouse into commands, and into movement. */
#include "viewer/state.h"

#include <stdlib.h>

static void save_screenshot(Viewer *viewer)
{
    char path[64];
    int number = 0;
    do {
        snprintf(path, sizeof path, "diorama-%03d.png", ++number);
    } while (system_file_info(path).kind);
    Picture picture = {0};
    Error error;
    if (renderer_draw(viewer->renderer, &viewer->shot, &error) &&
        renderer_read(viewer->renderer, &picture, &error) &&
        picture_write_png(&picture, NULL, path, &error)) {
        viewer_say(viewer, "Wrote %s", path);
    } else {
        viewer_say(viewer, "%s", error.message);
    }
    free(picture.pixels);
}

static void scene_key(Viewer *viewer, SDL_Keycode key)
{
    if (key >= SDLK_1 && key < SDLK_1 + VIEW_COUNT) {
        viewer->term = (uint32_t)(key - SDLK_1);
        viewer_request_load(viewer);
    } else if (key == SDLK_9) {
        viewer->wireframe = !viewer->wireframe;
        viewer_request_load(viewer);
    } else if (key == SDLK_COMMA || key == SDLK_PERIOD) {
        viewer->paused = true;
        viewer->shot.moment.time += key == SDLK_COMMA ? -1 / 60.0 : 1 / 60.0;
    } else if (key == SDLK_c) {
        viewer->shot.camera.control =
            (viewer->shot.camera.control + 1) %
            (viewer->stage->scene.player ? CONTROL_FIXED : CONTROL_FOLLOW);
    } else if (key == SDLK_f) {
        selection_frame(viewer);
    } else if (key == SDLK_ESCAPE) {
        viewer->shows_help = viewer->asking = false;
        selection_set(viewer, "", NO_ENTITY);
    } else if (key == SDLK_r) {
        viewer_reset_camera(viewer);
    } else if (key == SDLK_F12) {
        save_screenshot(viewer);
    }
    viewer->picture_is_stale = true;
}

static void handle_key(Viewer *viewer, SDL_Keysym keysym)
{
    const SDL_Keycode key = keysym.sym;
    if (keysym.scancode < SDL_SCANCODE_LCTRL) {
        text_truncate(&viewer->status, 0);
    }
    if (keysym.mod & KMOD_CTRL) {
        if (key == SDLK_s) {
            changes_save(viewer);
        } else if (key == SDLK_q) {
            SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
        } else if (key == SDLK_z || key == SDLK_y) {
            const bool redoes = key == SDLK_y || (keysym.mod & KMOD_SHIFT);
            changes_go(viewer, redoes ? history_redo : history_undo);
        }
    } else if (ui_wants_keys()) {
        return;
    } else if (key == SDLK_TAB) {
        viewer->shows_inspector = !viewer->shows_inspector;
        viewer_start_inspecting(viewer);
        viewer->picture_is_stale = true; /* For its counts. */
    } else if (key == SDLK_F1 || key == SDLK_h) {
        viewer->shows_help = !viewer->shows_help;
    } else if (key == SDLK_SPACE) {
        viewer->paused = !viewer->paused;
    } else if (key == SDLK_PAGEDOWN || key == SDLK_PAGEUP) {
        viewer_open(viewer, viewer->file + (key == SDLK_PAGEDOWN ? 1 : viewer->files.count - 1));
    } else if (viewer_can_edit(viewer)) {
        scene_key(viewer, key);
    }
}

/* Null for a key that a text field does not use. */
static bool *editing_key(UiInput *input, SDL_Scancode scancode)
{
    switch (scancode) {
    case SDL_SCANCODE_LEFT:
        return &input->left;
    case SDL_SCANCODE_RIGHT:
        return &input->right;
    case SDL_SCANCODE_HOME:
        return &input->home;
    case SDL_SCANCODE_END:
        return &input->end;
    case SDL_SCANCODE_BACKSPACE:
        return &input->backspace;
    case SDL_SCANCODE_DELETE:
        return &input->erase;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return &input->enter;
    case SDL_SCANCODE_ESCAPE:
        return &input->escape;
    default:
        return NULL;
    }
}

/* The panels get their keys from events. SDL's state runs ahead of those when frames are slow, and
 * a Ctrl pressed later would swallow the digits typed before it. None can stick: SDL sends
 * their releases when focus is lost. */
static void note_key(UiInput *input, const SDL_KeyboardEvent *event)
{
    input->ctrl = event->keysym.mod & KMOD_CTRL;
    input->shift = event->keysym.mod & KMOD_SHIFT;
    bool *is_down = editing_key(input, event->keysym.scancode);
    if (is_down) {
        *is_down = event->state == SDL_PRESSED;
    }
}

static void handle_button(Viewer *viewer, const SDL_MouseButtonEvent *button)
{
    UiInput *input = &viewer->input;
    const bool down = button->state == SDL_PRESSED;
    input->buttons[button->button == SDL_BUTTON_LEFT    ? 0
                   : button->button == SDL_BUTTON_RIGHT ? 1
                                                        : 2] = down;
    const bool in_scene = viewer_can_edit(viewer) && !ui_wants_mouse() &&
                          (!viewer->shows_inspector || input->x > INSPECTOR_WIDTH * viewer->scale);
    const bool left = button->button == SDL_BUTTON_LEFT;
    if (down) {
        viewer->gesture++;
        viewer->pressed_at[0] = input->x;
        viewer->pressed_at[1] = input->y;
        text_truncate(&viewer->status, 0);
    } else if (viewer->dragging_scene && left &&
               hypotf(input->x - viewer->pressed_at[0], input->y - viewer->pressed_at[1]) < 4) {
        selection_pick(viewer, (uint32_t)fmaxf(input->x, 0), (uint32_t)fmaxf(input->y, 0));
    }
    viewer->grab.held = false;
    viewer->dragging_scene =
        down && in_scene && !(left && viewer->shows_inspector && handles_press(viewer));
}

static void handle_motion(Viewer *viewer, const SDL_MouseMotionEvent *motion)
{
    viewer->input.x = (float)motion->x * viewer->scale;
    viewer->input.y = (float)motion->y * viewer->scale;
    Camera *camera = &viewer->shot.camera;
    if (viewer->grab.held && viewer->selected.size) {
        handles_drag(viewer);
    }
    if (!viewer->dragging_scene || camera->control == CONTROL_FIXED) {
        return;
    }
    if (viewer->input.buttons[0] || camera->control != CONTROL_ORBIT) {
        camera_turn(camera, (float)motion->xrel, (float)motion->yrel);
    } else {
        camera_pan(camera, (float)motion->xrel, (float)motion->yrel,
                   (float)viewer->height / viewer->scale);
    }
    viewer->picture_is_stale = true;
}

static void handle_close(Viewer *viewer)
{
    /* A window that cannot draw cannot show its question, so closing again is the answer. */
    const bool is_answered = viewer->asking && viewer->breakdown.fault;
    if (viewer->saves_owed) {
        viewer->closes_once_saved = true;
    } else if (!changes_are_unsaved(viewer) || is_answered) {
        viewer->quitting = true;
    } else {
        viewer->asking = true;
    }
}

void input_handle(Viewer *viewer, const SDL_Event *event)
{
    viewer->frames_owed = FRAMES_TO_SETTLE;
    viewer->dragging_scene &= !ui_wants_mouse();
    if (event->type == SDL_QUIT) {
        handle_close(viewer);
    } else if (event->type == SDL_KEYDOWN) {
        note_key(&viewer->input, &event->key);
        handle_key(viewer, event->key.keysym);
    } else if (event->type == SDL_KEYUP) {
        note_key(&viewer->input, &event->key);
    } else if (event->type == SDL_TEXTINPUT) {
        ui_type(event->text.text);
    } else if (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) {
        handle_button(viewer, &event->button);
    } else if (event->type == SDL_MOUSEMOTION) {
        handle_motion(viewer, &event->motion);
    } else if (event->type == SDL_MOUSEWHEEL) {
        viewer->input.wheel += (float)event->wheel.y;
        if (!ui_wants_mouse() && viewer->stage && viewer->shot.camera.control != CONTROL_FIXED) {
            camera_zoom(&viewer->shot.camera, (float)event->wheel.y);
            viewer->picture_is_stale = true;
        }
    } else if (event->type == SDL_DROPFILE) {
        viewer_open(viewer,
                    ARRAY_PUSH(viewer->files, arena_copy_string(&viewer->arena, event->drop.file)));
        SDL_free(event->drop.file);
    }
}

bool input_needs_frame(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return true;
    case SDL_KEYDOWN:
        return !event->key.repeat;
    case SDL_KEYUP:
    case SDL_TEXTINPUT:
        return ui_wants_keys();
    default:
        return false;
    }
}

/* Movement follows the keys that are down now, so that it stops as soon as they are let go. */
void input_advance(Viewer *viewer, float seconds)
{
    if (!viewer->stage) {
        return;
    }
    const Scene *scene = &viewer->stage->scene;
    Shot *shot = &viewer->shot;
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    const Vec3 keys = viewer->input.ctrl || ui_wants_keys()
                          ? VEC3(0, 0, 0)
                          : VEC3((float)(down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A]),
                                 (float)(down[SDL_SCANCODE_E] - down[SDL_SCANCODE_Q]),
                                 (float)(down[SDL_SCANCODE_W] - down[SDL_SCANCODE_S]));
    const bool running = viewer->stage->animated && !viewer->paused;
    shot->moment.time += running ? seconds : 0;
    if (shot->camera.control == CONTROL_FLY) {
        camera_fly(&shot->camera, keys, seconds);
    } else if (scene->player) {
        player_walk(&shot->moment, &scene->player_settings, scene->player->local.rotation.y,
                    &shot->camera, keys, seconds);
        camera_follow(&shot->camera, scene, &shot->moment);
    }
    if (running || !vec3_is_zero(keys)) {
        viewer->picture_is_stale = true;
        viewer->frames_owed = MAX(viewer->frames_owed, 2);
    }
}
