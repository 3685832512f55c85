/* What a model or an image that is dropped on the window is used for. */
#include "asset/picture.h"
#include "support/fixture.h"
#include "support/near.h"

#define ENTITIES(list) "{ 'entities': [" list "] }"
#define BOX "{ 'name': 'box', 'mesh': 'cube' }"
#define CLAY_BOX(clay)               \
    "{ 'materials': { 'clay': " clay \
    " }, 'entities': [{ 'name': 'box', 'mesh': 'cube', 'material': 'clay' }] }"

static const char *beside_scene(Fixture *fixture, const char *name)
{
    return path_join(&fixture->arena, fixture->folder, name);
}

static void drop(Fixture *fixture, const char *name)
{
    controller_take_event(&fixture->controller,
                          &(Event){.kind = EVENT_DROP, .path = beside_scene(fixture, name)});
}

static void drop_text(Fixture *fixture, const char *name, const char *text)
{
    write_scene(beside_scene(fixture, name), text);
    drop(fixture, name);
}

static void drop_image(Fixture *fixture, const char *name)
{
    uint8_t texel[] = {1, 2, 3, UINT8_MAX};
    Error error;
    assert_true(picture_write_png(&(Picture){.width = 1, .height = 1, .pixels = texel}, NULL,
                                  beside_scene(fixture, name), &error));
    drop(fixture, name);
}

static void an_image_goes_on_the_selection_by_its_path_from_the_scene(void **state)
{
    selection_set_path(&opened(state, ENTITIES(BOX))->selection, "entities.box");
    drop_image(*state, "rough_wood.png");
    assert_saves_as(
        *state,
        ENTITIES(
            "{ 'name': 'box', 'mesh': 'cube', 'material': { 'diffuse_map': 'rough_wood.png' } }"));
}

static void a_word_in_its_name_chooses_the_slot_of_the_material_that_is_worn(void **state)
{
    Controller *controller = opened(state, CLAY_BOX("{}"));
    selection_set_path(&controller->selection, "entities.box");
    drop_image(*state, "wood_nor_gl_1k.png");
    assert_true(says(controller, "is now the normal_map of materials.clay"));
    assert_saves_as(*state, CLAY_BOX("{ 'normal_map': 'wood_nor_gl_1k.png' }"));
}

static void with_nothing_selected_an_image_becomes_a_poster(void **state)
{
    opened(state, ENTITIES(BOX));
    drop_image(*state, "map.png");
    assert_saves_as(
        *state,
        ENTITIES(BOX
                 ", { 'name': 'map', 'mesh': 'quad', 'material': { 'diffuse_map': 'map.png' } }"));
}

static void an_hdr_image_becomes_the_sky(void **state)
{
    selection_set_path(&opened(state, "{ 'environment': {}, 'entities': [" BOX "] }")->selection,
                       "entities.box");
    drop_text(*state, "noon.hdr",
              "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n@@@\x81@@@\x81");
    assert_saves_as(*state, "{ 'environment': { 'sky': 'noon.hdr' }, 'entities': [" BOX "] }");
}

static void a_dollar_in_a_files_name_is_not_taken_for_a_value(void **state)
{
    Controller *controller = opened(state, CLAY_BOX("{}"));
    selection_set_path(&controller->selection, "materials.clay");
    drop_image(*state, "$5.png");
    await_every_edit(*state);
    assert_true(changes_are_unsaved(&controller->changes));
    assert_string_equal(text_string(&controller->notices.problems), "");
}

static const char model[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0}],"
    " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
    " 'accessors': [{'componentType': 5126, 'type': 'VEC3', 'count': 3}]}";

static void a_model_becomes_an_entity_that_is_named_after_it(void **state)
{
    opened(state, ENTITIES(BOX));
    drop_text(*state, "의자.gltf", model);
    assert_saves_as(*state, ENTITIES(BOX ", { 'name': '의자', 'mesh': { 'file': '의자.gltf' } }"));
}

static void the_first_change_to_an_opened_model_says_that_it_cannot_be_saved(void **state)
{
    Fixture *fixture = *state;
    fixture->files[FIRST] = beside_scene(fixture, "m.gltf");
    Controller *controller = opened(state, model);
    perform(controller, ACTION_ADD_GROUP);
    assert_true(says(controller, "m.gltf is a model, so this cannot be saved"));
}

int main(void)
{
    shader_prepare();
    const struct CMUnitTest tests[] = {
        TEST(an_image_goes_on_the_selection_by_its_path_from_the_scene),
        TEST(a_word_in_its_name_chooses_the_slot_of_the_material_that_is_worn),
        TEST(with_nothing_selected_an_image_becomes_a_poster),
        TEST(an_hdr_image_becomes_the_sky),
        TEST(a_dollar_in_a_files_name_is_not_taken_for_a_value),
        TEST(a_model_becomes_an_entity_that_is_named_after_it),
        TEST(the_first_change_to_an_opened_model_says_that_it_cannot_be_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
