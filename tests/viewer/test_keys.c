/* Which action each key names. */
#include "viewer/keys.h"

#include "format/format.h"
#include "support/near.h"

static const KeyContext with_scene = {.has_scene = true};
static const KeyContext without_scene = {0};
static const KeyContext while_typing = {.has_scene = true, .is_typing = true};

static ActionKind plain(int key, KeyContext context)
{
    return key_action((KeyPress){.key = key}, context).kind;
}

static ActionKind with_ctrl(int key, KeyContext context)
{
    return key_action((KeyPress){.key = key, .ctrl = true}, context).kind;
}

static void each_key_does_what_the_help_says(void **unused)
{
    (void)unused;
    assert_int_equal(plain(KEY_TAB, with_scene), ACTION_TOGGLE_PANELS);
    assert_int_equal(plain(KEY_ESCAPE, with_scene), ACTION_DISMISS);
    assert_int_equal(plain(KEY_F1, with_scene), ACTION_TOGGLE_HELP);
    assert_int_equal(plain('h', with_scene), ACTION_TOGGLE_HELP);
    assert_int_equal(plain(KEY_F12, with_scene), ACTION_SCREENSHOT);
    assert_int_equal(plain(KEY_PAGE_UP, with_scene), ACTION_PREVIOUS_SCENE);
    assert_int_equal(plain(KEY_PAGE_DOWN, with_scene), ACTION_NEXT_SCENE);
    assert_int_equal(plain(' ', with_scene), ACTION_TOGGLE_PAUSE);
    assert_int_equal(plain(',', with_scene), ACTION_STEP_BACK);
    assert_int_equal(plain('.', with_scene), ACTION_STEP_FORWARD);
    assert_int_equal(plain('c', with_scene), ACTION_NEXT_CONTROL);
    assert_int_equal(plain('f', with_scene), ACTION_FRAME_SELECTION);
    assert_int_equal(plain('r', with_scene), ACTION_RESET_CAMERA);
    assert_int_equal(plain('9', with_scene), ACTION_TOGGLE_WIREFRAME);
    assert_int_equal(with_ctrl('s', with_scene), ACTION_SAVE);
    assert_int_equal(with_ctrl('z', with_scene), ACTION_UNDO);
    assert_int_equal(with_ctrl('y', with_scene), ACTION_REDO);
    assert_int_equal(with_ctrl('q', with_scene), ACTION_CLOSE);
}

static void the_digits_show_the_views_in_the_order_of_the_help(void **unused)
{
    (void)unused;
    const char *const names[] = {"color",    "ambient", "diffuse", "specular",
                                 "emissive", "normal",  "uv",      "depth"};
    for (int i = 0; i < (int)COUNT_OF(names); i++) {
        const Action action = key_action((KeyPress){.key = '1' + i}, with_scene);
        assert_int_equal(action.kind, ACTION_SHOW_VIEW);
        assert_string_equal(view_words[action.choice], names[i]);
    }
}

static void shift_turns_undo_into_redo(void **unused)
{
    (void)unused;
    const KeyPress press = {.key = 'z', .ctrl = true, .shift = true};
    assert_int_equal(key_action(press, with_scene).kind, ACTION_REDO);
}

static void ctrl_must_match(void **unused)
{
    (void)unused;
    assert_int_equal(plain('s', with_scene), ACTION_NONE); /* It walks backward. */
    assert_int_equal(with_ctrl('c', with_scene), ACTION_NONE);
    assert_int_equal(with_ctrl('1', with_scene), ACTION_NONE);
}

static void a_text_field_takes_all_keys_but_those_that_save_undo_and_close(void **unused)
{
    (void)unused;
    assert_int_equal(plain('f', while_typing), ACTION_NONE);
    assert_int_equal(plain('2', while_typing), ACTION_NONE);
    assert_int_equal(plain(KEY_DELETE, while_typing), ACTION_NONE);
    assert_int_equal(with_ctrl('a', while_typing), ACTION_NONE); /* It selects the text. */
    assert_int_equal(with_ctrl('s', while_typing), ACTION_SAVE);
}

static void keys_that_need_a_scene_do_nothing_without_one(void **unused)
{
    (void)unused;
    const int keys[] = {'1', '9', ',', '.', 'c', 'f', 'r', KEY_ESCAPE, KEY_F12};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        assert_int_equal(plain(keys[i], without_scene), ACTION_NONE);
    }
    assert_int_equal(plain(KEY_PAGE_DOWN, without_scene), ACTION_NEXT_SCENE);
    assert_int_equal(with_ctrl('z', without_scene), ACTION_UNDO);
}

static void no_key_is_hidden_by_another(void **unused)
{
    (void)unused;
    for (size_t i = 0; i < command_count; i++) {
        if (commands[i].key.key != KEY_OTHER) {
            const Action action = key_action(commands[i].key, with_scene);
            assert_int_equal(action.kind, commands[i].action.kind);
            assert_int_equal(action.choice, commands[i].action.choice);
        }
    }
}

static void the_keys_that_walk_do_nothing_else(void **unused)
{
    (void)unused;
    for (const char *key = "wasdqe"; *key != '\0'; key++) {
        assert_int_equal(plain(*key, with_scene), ACTION_NONE);
    }
}

static bool is_in_a_menu(ActionKind kind)
{
    for (size_t i = 0; i < command_count; i++) {
        if (commands[i].menu != MENU_NONE && commands[i].action.kind == kind) {
            return true;
        }
    }
    return false;
}

static void the_menus_list_every_action_but_the_answers_to_questions(void **unused)
{
    (void)unused;
    const ActionKind answers[] = {ACTION_SAVE_AND_CLOSE, ACTION_DISCARD_AND_CLOSE, ACTION_STAY_OPEN,
                                  ACTION_LOOK_THROUGH,   ACTION_USE_FILE,          ACTION_USE_SKY,
                                  ACTION_RENAME,         ACTION_SET_PIXEL_COLOR};
    for (ActionKind kind = ACTION_SAVE; kind <= ACTION_GROUP; kind++) {
        bool is_answer = false;
        for (size_t i = 0; i < COUNT_OF(answers); i++) {
            is_answer = is_answer || answers[i] == kind;
        }
        assert_true(is_in_a_menu(kind) != is_answer);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_does_what_the_help_says),
        cmocka_unit_test(the_digits_show_the_views_in_the_order_of_the_help),
        cmocka_unit_test(shift_turns_undo_into_redo),
        cmocka_unit_test(ctrl_must_match),
        cmocka_unit_test(a_text_field_takes_all_keys_but_those_that_save_undo_and_close),
        cmocka_unit_test(keys_that_need_a_scene_do_nothing_without_one),
        cmocka_unit_test(no_key_is_hidden_by_another),
        cmocka_unit_test(the_keys_that_walk_do_nothing_else),
        cmocka_unit_test(the_menus_list_every_action_but_the_answers_to_questions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
