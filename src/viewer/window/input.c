#include "viewer/window/input.h"

#include "viewer/window/sdl.h"

enum { LONGEST_WAIT_MILLISECONDS = 100 };

static void tell_whether_text_is_taken(const Input *input)
{
    if (input->takes_text) {
        SDL_StartTextInput();
    } else {
        SDL_StopTextInput();
    }
}

void input_init(Input *input, const ScreenSize *size)
{
    *input = (Input){.size = size};
    tell_whether_text_is_taken(input);
}

void input_follow_panels(Input *input)
{
    /* It begins before the click, or what is typed behind a slow frame would be lost. */
    const bool takes_text = ui_expects_text();
    if (takes_text != input->takes_text) {
        input->takes_text = takes_text;
        tell_whether_text_is_taken(input);
    }
}

void input_release(Input *input)
{
    text_release(&input->dropped_path);
}

static int translate_key(SDL_Keycode key)
{
    switch (key) {
    case SDLK_F1:
        return KEY_F1;
    case SDLK_F2:
        return KEY_F2;
    case SDLK_F12:
        return KEY_F12;
    case SDLK_PAGEUP:
        return KEY_PAGE_UP;
    case SDLK_PAGEDOWN:
        return KEY_PAGE_DOWN;
    default:
        return key < KEY_FIRST_SPECIAL ? key : KEY_OTHER;
    }
}

/* Null for a key that a text field does not use. */
static bool *editing_key(UiInput *ui, SDL_Scancode scancode)
{
    switch (scancode) {
    case SDL_SCANCODE_LEFT:
        return &ui->keys[UI_KEY_LEFT];
    case SDL_SCANCODE_RIGHT:
        return &ui->keys[UI_KEY_RIGHT];
    case SDL_SCANCODE_HOME:
        return &ui->keys[UI_KEY_HOME];
    case SDL_SCANCODE_END:
        return &ui->keys[UI_KEY_END];
    case SDL_SCANCODE_BACKSPACE:
        return &ui->keys[UI_KEY_BACKSPACE];
    case SDL_SCANCODE_DELETE:
        return &ui->keys[UI_KEY_DELETE];
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        return &ui->keys[UI_KEY_ENTER];
    case SDL_SCANCODE_TAB:
        return &ui->keys[UI_KEY_TAB];
    case SDL_SCANCODE_ESCAPE:
        return &ui->keys[UI_KEY_ESCAPE];
    default:
        return NULL;
    }
}

/* Null for any other key. These go by their letters, wherever the layout puts them. */
static bool *shortcut_key(UiInput *ui, SDL_Keycode key)
{
    switch (key) {
    case SDLK_a:
        return &ui->keys[UI_KEY_A];
    case SDLK_c:
        return &ui->keys[UI_KEY_C];
    case SDLK_v:
        return &ui->keys[UI_KEY_V];
    case SDLK_x:
        return &ui->keys[UI_KEY_X];
    default:
        return NULL;
    }
}

/* The panels get their keys from events. SDL's state runs ahead of those when frames are slow, and
 * a Ctrl pressed later would swallow the digits typed before it. None can stick: SDL sends
 * their releases when focus is lost. */
static void read_key(Input *input, const SDL_KeyboardEvent *key, Event *out)
{
    const bool is_press = key->state == SDL_PRESSED;
    input->ui.ctrl = (key->keysym.mod & KMOD_CTRL) != 0;
    input->ui.shift = (key->keysym.mod & KMOD_SHIFT) != 0;
    bool *is_down = editing_key(&input->ui, key->keysym.scancode);
    if (is_down) {
        /* Outside a field, Tab is the key of the panels. */
        *is_down = is_press && (is_down != &input->ui.keys[UI_KEY_TAB] || ui_wants_keys());
    }
    bool *is_letter_down = shortcut_key(&input->ui, key->keysym.sym);
    if (is_letter_down) {
        *is_letter_down = is_press;
    }
    input->needs_frame = is_press ? !key->repeat : ui_wants_keys();

    const KeyPress press = {
        .key = translate_key(key->keysym.sym), .ctrl = input->ui.ctrl, .shift = input->ui.shift};
    /* SDL numbers the modifiers after the keys that type. A layout may make one of them type too.
     */
    const bool is_modifier = key->keysym.scancode >= SDL_SCANCODE_LCTRL && press.key == KEY_OTHER;
    if (is_press && !is_modifier) {
        out->kind = EVENT_KEY;
        out->key = press;
    }
}

static UiButton translate_button(uint8_t button)
{
    switch (button) {
    case SDL_BUTTON_LEFT:
        return UI_BUTTON_LEFT;
    case SDL_BUTTON_RIGHT:
        return UI_BUTTON_RIGHT;
    default:
        return UI_BUTTON_OTHER;
    }
}

static void read_button(Input *input, const SDL_MouseButtonEvent *button, Event *out)
{
    const bool is_press = button->state == SDL_PRESSED;
    input->ui.buttons[translate_button(button->button)] = is_press;
    input->ui.is_double_click = button->clicks > 1;
    input->needs_frame = true;
    out->kind = is_press ? EVENT_PRESS : EVENT_RELEASE;
    out->is_left_button = button->button == SDL_BUTTON_LEFT;
}

static void read_motion(Input *input, const SDL_MouseMotionEvent *motion, Event *out)
{
    input->ui.mouse.x = (float)motion->x * input->size->pixels_per_point;
    input->ui.mouse.y = (float)motion->y * input->size->pixels_per_point;
    out->kind = EVENT_MOTION;
    out->right = (float)motion->xrel;
    out->down = (float)motion->yrel;
    out->is_left_button = input->ui.buttons[UI_BUTTON_LEFT];
}

static void read_wheel(Input *input, const SDL_MouseWheelEvent *wheel, Event *out)
{
    out->kind = EVENT_WHEEL;
    out->wheel_clicks = (float)wheel->y;
    input->ui.wheel_clicks += out->wheel_clicks;
}

static void read_drop(Input *input, const SDL_DropEvent *drop, Event *out)
{
    text_truncate(&input->dropped_path, 0);
    text_add(&input->dropped_path, drop->file);
    SDL_free(drop->file);
    out->kind = EVENT_DROP;
    out->path = text_string(&input->dropped_path);
}

static void read_event(Input *input, const SDL_Event *event, Event *out)
{
    switch (event->type) {
    case SDL_QUIT:
        out->kind = EVENT_CLOSE;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        read_key(input, &event->key, out);
        break;
    case SDL_TEXTINPUT:
        ui_type(event->text.text);
        input->needs_frame = ui_wants_keys();
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        read_button(input, &event->button, out);
        break;
    case SDL_MOUSEMOTION:
        read_motion(input, &event->motion, out);
        break;
    case SDL_MOUSEWHEEL:
        read_wheel(input, &event->wheel, out);
        break;
    case SDL_WINDOWEVENT:
        /* On Windows, SDL can turn an input method off only in the window that has the focus. */
        if (event->window.event == SDL_WINDOWEVENT_FOCUS_GAINED) {
            tell_whether_text_is_taken(input);
            input->has_lost_focus = false;
        } else if (event->window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
            input->has_lost_focus = true;
        }
        break;
    case SDL_DROPFILE:
        read_drop(input, &event->drop, out);
        break;
    default:
        break;
    }
}

bool input_poll(Input *input, Event *out)
{
    SDL_Event event;
    do {
        if (!SDL_PollEvent(&event)) {
            return false;
        }
    } while (event.type == SDL_USEREVENT); /* One from input_wake, which has done its work. */

    *out = (Event){
        .kind = EVENT_OTHER,
        .panel_has_mouse = ui_wants_mouse(),
        .panel_has_keys = ui_wants_keys(),
    };
    input->needs_frame = false;
    read_event(input, &event, out);
    out->mouse = input->ui.mouse;
    out->ctrl = input->ui.ctrl;
    out->shift = input->ui.shift;
    return true;
}

/* 1, -1, or 0 for both or neither. */
static float held_axis(SDL_Scancode positive, SDL_Scancode negative)
{
    const uint8_t *is_down = SDL_GetKeyboardState(NULL);
    return (float)(is_down[positive] - is_down[negative]);
}

Vec3 input_movement(const Input *input)
{
    if (input->ui.ctrl || ui_wants_keys()) {
        return VEC3(0, 0, 0);
    }
    const float right = held_axis(SDL_SCANCODE_D, SDL_SCANCODE_A);
    const float up = held_axis(SDL_SCANCODE_E, SDL_SCANCODE_Q);
    const float forward = held_axis(SDL_SCANCODE_W, SDL_SCANCODE_S);
    return VEC3(right, up, forward);
}

/* On X11, a driver's thread shares the display's connection. An event that it happens to read is
 * queued, but does not end the wait. So no wait may be endless. */
void input_wait(void)
{
    SDL_WaitEventTimeout(NULL, LONGEST_WAIT_MILLISECONDS);
}

void input_wake(void)
{
    SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
}
