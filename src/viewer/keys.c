#include "viewer/keys.h"

#include "format/format.h"

const char keys_help[] =
    "Drag              turn               Tab             inspector\n"
    "Right drag        pan                Click           select, and explain the pixel\n"
    "Wheel             zoom               Esc             select nothing\n"
    "W A S D, Q E      walk or fly        Ctrl+S          save changes\n"
    "C                 orbit, fly, follow Ctrl+Z, Ctrl+Y  undo, redo\n"
    "F                 frame selection    Space           pause\n"
    "R                 the file's camera  , .             step time\n"
    "Page Up, Down     other scenes       F12             screenshot\n"
    "K                 key the view       L               loop\n"
    "T                 trace the light\n"
    "1 colour  2 ambient  3 diffuse  4 specular  5 emissive  6 normal  7 UV  8 depth\n"
    "9 wireframe                          F1, H; Ctrl+Q   this help; close";

typedef struct Binding {
    int key;
    bool ctrl;
    bool needs_shift; /* If not, Shift makes no difference. */
    bool needs_scene;
    ActionKind action;
} Binding;

/* The first that fits is taken. */
static const Binding bindings[] = {
    {.key = 's', .ctrl = true, .action = ACTION_SAVE},
    {.key = 'q', .ctrl = true, .action = ACTION_CLOSE},
    {.key = 'y', .ctrl = true, .action = ACTION_REDO},
    {.key = 'z', .ctrl = true, .needs_shift = true, .action = ACTION_REDO},
    {.key = 'z', .ctrl = true, .action = ACTION_UNDO},

    {.key = KEY_TAB, .action = ACTION_TOGGLE_INSPECTOR},
    {.key = KEY_F1, .action = ACTION_TOGGLE_HELP},
    {.key = 'h', .action = ACTION_TOGGLE_HELP},
    {.key = ' ', .action = ACTION_TOGGLE_PAUSE},
    {.key = KEY_PAGE_DOWN, .action = ACTION_NEXT_SCENE},
    {.key = KEY_PAGE_UP, .action = ACTION_PREVIOUS_SCENE},

    {.key = '9', .needs_scene = true, .action = ACTION_TOGGLE_WIREFRAME},
    {.key = 't', .needs_scene = true, .action = ACTION_TOGGLE_TRACING},
    {.key = ',', .needs_scene = true, .action = ACTION_STEP_BACK},
    {.key = '.', .needs_scene = true, .action = ACTION_STEP_FORWARD},
    {.key = 'l', .needs_scene = true, .action = ACTION_TOGGLE_LOOP},
    {.key = 'k', .needs_scene = true, .action = ACTION_KEY_VIEW},
    {.key = 'c', .needs_scene = true, .action = ACTION_NEXT_CONTROL},
    {.key = 'f', .needs_scene = true, .action = ACTION_FRAME_SELECTION},
    {.key = 'r', .needs_scene = true, .action = ACTION_RESET_CAMERA},
    {.key = KEY_ESCAPE, .needs_scene = true, .action = ACTION_DISMISS},
    {.key = KEY_F12, .needs_scene = true, .action = ACTION_SCREENSHOT},
};

/* What the digits from 1 show. */
static const uint32_t digit_views[] = {VIEW_COLOR,    VIEW_AMBIENT, VIEW_DIFFUSE, VIEW_SPECULAR,
                                       VIEW_EMISSIVE, VIEW_NORMAL,  VIEW_UV,      VIEW_DEPTH};

static bool binding_fits(const Binding *binding, KeyPress press, KeyContext context)
{
    return binding->key == press.key && binding->ctrl == press.ctrl &&
           (press.shift || !binding->needs_shift) && (context.has_scene || !binding->needs_scene);
}

Action key_action(KeyPress press, KeyContext context)
{
    if (context.is_typing && !press.ctrl) {
        return (Action){.kind = ACTION_NONE};
    }
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (binding_fits(&bindings[i], press, context)) {
            return (Action){.kind = bindings[i].action};
        }
    }
    const bool is_view_digit = press.key >= '1' && press.key < '1' + (int)COUNT_OF(digit_views);
    if (is_view_digit && !press.ctrl && context.has_scene) {
        return (Action){.kind = ACTION_SHOW_VIEW, .view = digit_views[press.key - '1']};
    }
    return (Action){.kind = ACTION_NONE};
}
