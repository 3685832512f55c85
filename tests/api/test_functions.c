/* Each function of diorama.h, as its comment there describes it. */
#define _POSIX_C_SOURCE 200809L
#include "diorama.h"
#include "support/near.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define JSON(...) #__VA_ARGS__

/* Where a transform holds each column. */
enum { X_AXIS = 0, Y_AXIS = 4, Z_AXIS = 8, POSITION = 12 };

static const double tolerance = 1e-5;
static const double srgb_128 = 0.2158605; /* ((128 / 255 + 0.055) / 1.055) ^ 2.4 */

/* The arm turns a quarter each second, and carries the hand and the torch. */
// clang-format off
static const char workshop[] = JSON({
    "meshes": {"ball": {"shape": "sphere"}},
    "materials": {
        "clay": {"diffuse": "#ff8000", "shininess": 32},
        "glass": {"diffuse": [1, 1, 1, 0.5], "opacity": 0.5}
    },
    "lights": [
        {"name": "sun", "type": "directional", "direction": [0, -3, 4],
         "color": "#0080ff", "intensity": 2},
        {"name": "torch", "type": "spot", "parent": "arm", "position": [0, 0, 2],
         "direction": [0, 0, 1]},
        {"name": "lamps", "type": "point", "ring": {"count": 2}}
    ],
    "entities": [
        {"name": "posts", "mesh": "ball", "material": {"diffuse": 1}, "grid": {"count": [2, 1, 1]}},
        {"name": "arm", "position": [1, 2, 3], "spin": 90, "children": [
            {"name": "hand", "mesh": "cube", "material": "clay", "position": [0, 0, 1],
             "scale": [2, 3, 4]}
        ]}
    ]
});
// clang-format on
enum { ENTITY_COUNT = 4 };
enum { SUN, TORCH, FIRST_LAMP, SECOND_LAMP, LIGHT_COUNT };
enum { CLAY, GLASS, MATERIAL_COUNT };

static DioramaScene *load(const char *text)
{
    DioramaScene *scene = diorama_load_memory(text, strlen(text), "folder/s.json");
    assert_non_null(scene);
    return scene;
}

static int load_workshop(void **state)
{
    *state = load(workshop);
    return diorama_ok(*state) ? 0 : -1;
}

static int free_workshop(void **state)
{
    diorama_free(*state);
    return 0;
}

static size_t find_entity(DioramaScene *scene, const char *name)
{
    size_t index = 0;
    while (index < ENTITY_COUNT && strcmp(diorama_entity_name(scene, index), name) != 0) {
        index++;
    }
    assert_int_not_equal(index, ENTITY_COUNT);
    return index;
}

static void a_file_is_loaded_by_its_path(void **unused)
{
    (void)unused;
    char path[] = "/tmp/diorama-library-XXXXXX";
    const int file = mkstemp(path);
    assert_int_equal(write(file, workshop, strlen(workshop)), strlen(workshop));
    close(file);
    DioramaScene *scene = diorama_load_file(path);
    unlink(path);
    assert_true(diorama_ok(scene));
    assert_int_equal(diorama_entity_count(scene), ENTITY_COUNT);
    diorama_free(scene);
}

static void a_missing_file_gives_a_scene_that_carries_the_error(void **unused)
{
    (void)unused;
    DioramaScene *scene = diorama_load_file("no-such-scene.json");
    assert_false(diorama_ok(scene));
    assert_int_equal(diorama_diagnostic_count(scene), 1);
    assert_int_equal(diorama_diagnostic_line(scene, 0), 0);
    assert_non_null(strstr(diorama_diagnostic_message(scene, 0), "cannot read"));
    diorama_free(scene);
}

static void a_text_is_read_only_as_far_as_its_size(void **unused)
{
    (void)unused;
    DioramaScene *scene = diorama_load_memory("{} and more", strlen("{}"), "s.json");
    assert_true(diorama_ok(scene));
    diorama_free(scene);
}

static void a_texts_relative_paths_start_at_the_path_given_for_it(void **unused)
{
    (void)unused;
    DioramaScene *scene = load("{\"environment\": {\"sky\": \"dusk.png\"}}");
    assert_non_null(strstr(diorama_diagnostic_message(scene, 0), "no file folder/dusk.png"));
    diorama_free(scene);
}

static void freeing_accepts_null(void **unused)
{
    (void)unused;
    diorama_free(NULL);
}

static void an_error_has_its_file_line_column_path_and_message(void **unused)
{
    (void)unused;
    DioramaScene *scene = load("{\"camera\": {\n\n\"fov\": 200}}");
    assert_int_equal(diorama_diagnostic_count(scene), 1);
    assert_true(diorama_diagnostic_is_error(scene, 0));
    assert_string_equal(diorama_diagnostic_file(scene, 0), "folder/s.json");
    assert_int_equal(diorama_diagnostic_line(scene, 0), 3);
    assert_int_equal(diorama_diagnostic_column(scene, 0), strlen("\"fov\": ") + 1);
    assert_string_equal(diorama_diagnostic_path(scene, 0), "camera.fov");
    assert_non_null(strstr(diorama_diagnostic_message(scene, 0), "179"));
    diorama_free(scene);
}

static void a_warning_leaves_the_scene_whole(void **unused)
{
    (void)unused;
    DioramaScene *scene = load("{\"entities\": [{\"mesh\": \"cube\", \"scale\": [1, 0, 1]}]}");
    assert_true(diorama_ok(scene));
    assert_int_equal(diorama_diagnostic_count(scene), 1);
    assert_false(diorama_diagnostic_is_error(scene, 0));
    assert_int_equal(diorama_entity_count(scene), 1);
    diorama_free(scene);
}

static void a_scene_with_an_error_has_no_entities_lights_or_materials(void **unused)
{
    (void)unused;
    DioramaScene *scene = load("{\"materials\": {\"m\": {}}, \"lights\": [{\"type\": \"point\"}], "
                               "\"entities\": [{}, {\"material\": \"missing\"}]}");
    assert_false(diorama_ok(scene));
    assert_int_equal(diorama_entity_count(scene), 0);
    assert_int_equal(diorama_light_count(scene), 0);
    assert_int_equal(diorama_material_count(scene), 0);
    diorama_free(scene);
}

static void each_copy_is_an_entity_with_a_name(void **state)
{
    assert_int_equal(diorama_entity_count(*state), ENTITY_COUNT);
    assert_int_not_equal(find_entity(*state, "posts[0,0,0]"), find_entity(*state, "posts[1,0,0]"));
}

static void a_parent_comes_before_its_children(void **state)
{
    assert_true(find_entity(*state, "arm") < find_entity(*state, "hand"));
}

static void a_mesh_goes_by_its_name_or_its_shape_and_a_group_has_none(void **state)
{
    DioramaScene *scene = *state;
    assert_string_equal(diorama_entity_mesh(scene, find_entity(scene, "posts[1,0,0]")), "ball");
    assert_string_equal(diorama_entity_mesh(scene, find_entity(scene, "hand")), "cube");
    assert_null(diorama_entity_mesh(scene, find_entity(scene, "arm")));
}

static void an_entitys_material_is_null_unless_it_has_a_name(void **state)
{
    DioramaScene *scene = *state;
    assert_string_equal(diorama_entity_material(scene, find_entity(scene, "hand")), "clay");
    assert_null(diorama_entity_material(scene, find_entity(scene, "posts[0,0,0]")));
    assert_null(diorama_entity_material(scene, find_entity(scene, "arm")));
}

/* A quarter turn of yaw takes +Z to +X, and +X to -Z. */
static void a_transform_is_in_columns_and_has_the_parents_spin(void **state)
{
    float transform[16];
    assert_true(diorama_entity_transform(*state, find_entity(*state, "hand"), 1, transform));
    assert_near3(transform + X_AXIS, 0, 0, -2, tolerance);
    assert_near3(transform + Y_AXIS, 0, 3, 0, tolerance);
    assert_near3(transform + Z_AXIS, 4, 0, 0, tolerance);
    assert_near3(transform + POSITION, 1 + 1, 2, 3, tolerance);
}

static void each_light_has_its_name_and_type(void **state)
{
    assert_int_equal(diorama_light_count(*state), LIGHT_COUNT);
    assert_string_equal(diorama_light_name(*state, SUN), "sun");
    assert_string_equal(diorama_light_name(*state, SECOND_LAMP), "lamps[1]");
    assert_string_equal(diorama_light_type(*state, SUN), "directional");
    assert_string_equal(diorama_light_type(*state, TORCH), "spot");
    assert_string_equal(diorama_light_type(*state, FIRST_LAMP), "point");
}

static void a_lights_color_is_linear_and_times_its_intensity(void **state)
{
    float color[3];
    assert_true(diorama_light_color(*state, SUN, color));
    assert_near3(color, 0, srgb_128 * 2, 2, tolerance);
}

static void a_lights_direction_has_unit_length(void **state)
{
    float position[3];
    float direction[3];
    assert_true(diorama_light_pose(*state, SUN, 0, position, direction));
    assert_near3(direction, 0, -3 / 5.0, 4 / 5.0, tolerance);
}

static void a_lights_pose_follows_its_parent_in_time(void **state)
{
    float position[3];
    float direction[3];
    assert_true(diorama_light_pose(*state, TORCH, 1, position, direction));
    assert_near3(position, 1 + 2, 2, 3, tolerance);
    assert_near3(direction, 1, 0, 0, tolerance);
}

static void only_named_materials_are_listed(void **state)
{
    assert_int_equal(diorama_material_count(*state), MATERIAL_COUNT);
    assert_string_equal(diorama_material_name(*state, CLAY), "clay");
    assert_string_equal(diorama_material_name(*state, GLASS), "glass");
}

static void a_materials_color_is_linear(void **state)
{
    float value[3];
    assert_true(diorama_material_value(*state, CLAY, "diffuse", value));
    assert_near3(value, 1, srgb_128, 0, tolerance);
}

static void a_materials_number_fills_only_the_first_place(void **state)
{
    float value[3] = {-1, -1, -1};
    assert_true(diorama_material_value(*state, CLAY, "shininess", value));
    assert_near3(value, 32, -1, -1, 0);
}

static void a_key_that_was_not_given_has_its_default(void **state)
{
    float value[3];
    assert_true(diorama_material_value(*state, CLAY, "specular", value));
    assert_near3(value, 0.25, 0.25, 0.25, 0);
    assert_true(diorama_material_value(*state, CLAY, "ambient", value));
    assert_near3(value, 1, srgb_128, 0, tolerance); /* That of "diffuse". */
}

static void opacity_includes_the_fourth_component_of_diffuse(void **state)
{
    float value[3];
    assert_true(diorama_material_value(*state, GLASS, "opacity", value));
    assert_near(value[0], 0.5 * 0.5, 0);
}

static void a_key_that_is_no_number_or_color_gives_false(void **state)
{
    float value[3];
    assert_false(diorama_material_value(*state, CLAY, "shading", value));
    assert_false(diorama_material_value(*state, CLAY, "diffuse_map", value));
    assert_false(diorama_material_value(*state, CLAY, "no_such_key", value));
}

static void a_diagnostic_out_of_range_gives_null_zero_or_false(void **state)
{
    assert_int_equal(diorama_diagnostic_count(*state), 0);
    assert_false(diorama_diagnostic_is_error(*state, 0));
    assert_null(diorama_diagnostic_file(*state, 0));
    assert_int_equal(diorama_diagnostic_line(*state, 0), 0);
    assert_int_equal(diorama_diagnostic_column(*state, 0), 0);
    assert_null(diorama_diagnostic_path(*state, 0));
    assert_null(diorama_diagnostic_message(*state, 0));
}

static void an_entity_light_or_material_out_of_range_gives_null_or_false(void **state)
{
    float out[16];
    assert_null(diorama_entity_name(*state, ENTITY_COUNT));
    assert_null(diorama_entity_mesh(*state, ENTITY_COUNT));
    assert_null(diorama_entity_material(*state, ENTITY_COUNT));
    assert_false(diorama_entity_transform(*state, ENTITY_COUNT, 0, out));
    assert_null(diorama_light_name(*state, LIGHT_COUNT));
    assert_null(diorama_light_type(*state, LIGHT_COUNT));
    assert_false(diorama_light_color(*state, LIGHT_COUNT, out));
    assert_false(diorama_light_pose(*state, LIGHT_COUNT, 0, out, out));
    assert_null(diorama_material_name(*state, MATERIAL_COUNT));
    assert_false(diorama_material_value(*state, MATERIAL_COUNT, "diffuse", out));
}

static void keyed_values_are_those_of_the_time_asked_for(void **unused)
{
    (void)unused;
    // clang-format off
    DioramaScene *scene = load(JSON({
        "materials": {"m": {"diffuse": {"keys": [[-2, 0], [2, 1]]}}},
        "lights": [{"type": "point", "intensity": {"keys": [[-2, 0], [2, 8]]},
                    "position": {"keys": [[0, [0, 0, 0]], [2, [0, 6, 0]]]}}],
        "entities": [{"position": {"keys": [[0, [0, 0, 0]], [2, [4, 0, 0]]]}}]
    }));
    // clang-format on
    float value[3];
    float direction[3];
    float transform[16];
    assert_true(diorama_material_value_at(scene, 0, "diffuse", 1, value));
    assert_near(value[0], 0.75, tolerance);
    assert_true(diorama_light_color_at(scene, 0, 1, value));
    assert_near(value[0], 6, tolerance);
    assert_true(diorama_light_pose(scene, 0, 1, value, direction));
    assert_near(value[1], 3, tolerance);
    assert_true(diorama_entity_transform(scene, 0, 1, transform));
    assert_near(transform[POSITION], 2, tolerance);

    /* With no time, it is 0. */
    assert_true(diorama_material_value(scene, 0, "diffuse", value));
    assert_near(value[0], 0.5, tolerance);
    assert_true(diorama_light_color(scene, 0, value));
    assert_near(value[0], 4, tolerance);
    diorama_free(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_loaded_by_its_path),
        cmocka_unit_test(a_missing_file_gives_a_scene_that_carries_the_error),
        cmocka_unit_test(a_text_is_read_only_as_far_as_its_size),
        cmocka_unit_test(a_texts_relative_paths_start_at_the_path_given_for_it),
        cmocka_unit_test(freeing_accepts_null),
        cmocka_unit_test(an_error_has_its_file_line_column_path_and_message),
        cmocka_unit_test(a_warning_leaves_the_scene_whole),
        cmocka_unit_test(a_scene_with_an_error_has_no_entities_lights_or_materials),
        cmocka_unit_test(each_copy_is_an_entity_with_a_name),
        cmocka_unit_test(a_parent_comes_before_its_children),
        cmocka_unit_test(a_mesh_goes_by_its_name_or_its_shape_and_a_group_has_none),
        cmocka_unit_test(an_entitys_material_is_null_unless_it_has_a_name),
        cmocka_unit_test(a_transform_is_in_columns_and_has_the_parents_spin),
        cmocka_unit_test(each_light_has_its_name_and_type),
        cmocka_unit_test(a_lights_color_is_linear_and_times_its_intensity),
        cmocka_unit_test(a_lights_direction_has_unit_length),
        cmocka_unit_test(a_lights_pose_follows_its_parent_in_time),
        cmocka_unit_test(only_named_materials_are_listed),
        cmocka_unit_test(a_materials_color_is_linear),
        cmocka_unit_test(a_materials_number_fills_only_the_first_place),
        cmocka_unit_test(a_key_that_was_not_given_has_its_default),
        cmocka_unit_test(opacity_includes_the_fourth_component_of_diffuse),
        cmocka_unit_test(a_key_that_is_no_number_or_color_gives_false),
        cmocka_unit_test(a_diagnostic_out_of_range_gives_null_zero_or_false),
        cmocka_unit_test(an_entity_light_or_material_out_of_range_gives_null_or_false),
        cmocka_unit_test(keyed_values_are_those_of_the_time_asked_for),
    };
    return cmocka_run_group_tests(tests, load_workshop, free_workshop);
}
