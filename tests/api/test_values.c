/* What an engine asks of diorama.h: values by PATH, parents, shapes and cameras. */
#include "diorama.h"
#include "support/near.h"

#include <string.h>

#define JSON(...) #__VA_ARGS__

static const double tolerance = 1e-5;
static const double srgb_128 = 0.2158605; /* ((128 / 255 + 0.055) / 1.055) ^ 2.4 */

static DioramaScene *scene; /* Of the test that is running. */

static void load(const char *text)
{
    scene = diorama_load_memory(text, strlen(text), "s.json");
    assert_true(diorama_ok(scene));
}

static int free_scene(void **unused)
{
    (void)unused;
    diorama_free(scene);
    scene = NULL;
    return 0;
}

static DioramaValue value_at(const char *path, double time)
{
    DioramaValue value;
    assert_true(diorama_value(scene, path, time, &value));
    return value;
}

static bool has_value(const char *path)
{
    DioramaValue value;
    return diorama_value(scene, path, 0, &value);
}

static size_t find_entity(const char *name)
{
    size_t index = 0;
    while (index < diorama_entity_count(scene) &&
           strcmp(diorama_entity_name(scene, index), name) != 0) {
        index++;
    }
    assert_int_not_equal(index, diorama_entity_count(scene));
    return index;
}

static DioramaValue of_entity(const char *name, const char *path)
{
    DioramaValue value;
    assert_true(diorama_entity_value(scene, find_entity(name), path, 0, &value));
    return value;
}

static DioramaValue of_light(size_t index, const char *path, double time)
{
    DioramaValue value;
    assert_true(diorama_light_value(scene, index, path, time, &value));
    return value;
}

// clang-format off
static void a_value_comes_through_names_and_defaults(void **unused)
{
    (void)unused;
    load(JSON({"values": {"wide": 70}, "camera": {"fov": "$wide"}, "cameras": {"a.b": {}}}));
    assert_near(value_at("cameras[\"a.b\"].fov", 0).numbers[0], 70, 0);
    assert_near(value_at("values.wide", 0).numbers[0], 70, 0);
    assert_string_equal(value_at("render.tone_map", 0).text, "none");
    assert_int_equal(value_at("render.size", 0).count, 2);
    assert_near(value_at("render.size", 0).numbers[1], 720, 0);
}

static void a_colour_is_linear_with_its_alpha(void **unused)
{
    (void)unused;
    load(JSON({"materials": {"m": {"diffuse": "#ff800033"}}}));
    const DioramaValue color = value_at("materials.m.diffuse", 0);
    assert_int_equal(color.count, 4);
    assert_near3(color.numbers, 1, srgb_128, 0, tolerance);
    assert_near(color.numbers[3], 0.2, tolerance);
}

static void a_keyed_value_is_that_of_the_time(void **unused)
{
    (void)unused;
    load(JSON({"environment": {"background": {"keys": [[0, 0], [2, 1]]}, "fog": {}},
               "materials": {"m": {"diffuse": {"keys": [[0, 0], [4, 1]]}}}}));
    assert_near(value_at("environment.background", 1).numbers[0], 0.5, tolerance);
    assert_near(value_at("environment.fog.color", 1).numbers[0], 0.5, tolerance);
    assert_near(value_at("materials.m.ambient", 1).numbers[0], 0.25, tolerance);
}

static void own_keys_give_numbers_text_and_json(void **unused)
{
    (void)unused;
    load(JSON({
               "x-game": {"gravity": [0, 9.80665], "waves": [{"kind": "bat", "flies": true}]}}));
    assert_int_equal(value_at("x-game.gravity", 0).count, 2);
    assert_near(value_at("x-game.gravity", 0).numbers[1], 9.80665, 1e-12);
    assert_string_equal(value_at("x-game.waves.0.kind", 0).text, "bat");
    assert_near(value_at("x-game.waves.0.flies", 0).numbers[0], 1, 0);
    assert_string_equal(value_at("x-game.waves", 0).json, "[{\"kind\": \"bat\", \"flies\": true}]");
}

static void a_long_list_has_no_numbers_but_each_has_a_path(void **unused)
{
    (void)unused;
    load(JSON({"x-steps": [1, 2, 3, 4, 5]}));
    assert_int_equal(value_at("x-steps", 0).count, 0);
    assert_near(value_at("x-steps.4", 0).numbers[0], 5, 0);
}

static void a_material_has_the_own_keys_and_params_of_its_base(void **unused)
{
    (void)unused;
    load(JSON({"materials": {"base": {"x-sound": "thud", "params": {"a": 1, "b": 2}},
                             "m": {"extends": "base", "params": {"b": 3}}}}));
    assert_string_equal(value_at("materials.m.x-sound", 0).text, "thud");
    assert_near(value_at("materials.m.params.a", 0).numbers[0], 1, 0);
    assert_near(value_at("materials.m.params.b", 0).numbers[0], 3, 0);
}

static void a_switch_is_a_number_and_has_keys_only_when_it_is_on(void **unused)
{
    (void)unused;
    load(JSON({"guides": {"grid": true}}));
    assert_near(value_at("guides.grid", 0).numbers[0], 1, 0);
    assert_near(value_at("guides.grid.spacing", 0).numbers[0], 1, 0);
    assert_near(value_at("render.ambient_occlusion", 0).numbers[0], 0, 0);
    assert_false(has_value("render.ambient_occlusion.strength"));
}

static void what_is_not_there_is_false(void **unused)
{
    (void)unused;
    load(JSON({"camera": {"position": [0, 0, -5], "rotation": [0, 0, 0]},
               "lights": [{"type": "point"}], "entities": [{"mesh": "cube"}]}));
    static const char *const paths[] = {
        "lights.0.range", "camera.near", "camera.target", "camera.fov.x", "camera.colour", "x-none",
        "lights.1", "entities.0.mesh.radius", "entities.0.material.diffuse_map", "entities.0.name",
        "environment.fog.end", "lights[", "", NULL};
    for (size_t i = 0; i < sizeof paths / sizeof paths[0]; i++) {
        assert_false(has_value(paths[i]));
    }
    DioramaValue value;
    assert_false(diorama_entity_value(scene, 1, "tint", 0, &value));
    assert_false(diorama_light_value(scene, 1, "type", 0, &value));
    assert_false(diorama_value(NULL, "camera.fov", 0, &value));
}

static void an_entity_knows_its_parent_s_copy(void **unused)
{
    (void)unused;
    load(JSON({"entities": [{"name": "a", "ring": {"count": 2}, "children": [{"name": "b"}]}]}));
    size_t parent = 0;
    assert_true(diorama_entity_parent(scene, find_entity("a[1]/b"), &parent));
    assert_int_equal(parent, find_entity("a[1]"));
    assert_false(diorama_entity_parent(scene, parent, &parent));
}

static void a_copy_has_its_own_place_and_its_group_s_tint_and_visibility(void **unused)
{
    (void)unused;
    load(JSON({"entities": [{"name": "a", "tint": [1, 0.5, 0], "visible": false, "framed": false, "children": [
        {"name": "b", "mesh": "cube", "tint": 0.5, "ring": {"count": 4, "radius": 3}, "x-hp": 7}]}]}));
    assert_near3(of_entity("b[1]", "position").numbers, 3, 0, 0, tolerance);
    assert_near3(of_entity("b[1]", "tint").numbers, 0.5, 0.25, 0, tolerance);
    assert_near(of_entity("b[1]", "visible").numbers[0], 0, 0);
    assert_near(of_entity("b[1]", "framed").numbers[0], 0, 0);
    assert_near(of_entity("b[1]", "x-hp").numbers[0], 7, 0);
}

static void a_material_is_read_alike_when_named_in_place_or_the_default(void **unused)
{
    (void)unused;
    load(JSON({"materials": {"m": {"shininess": 40}}, "entities": [
        {"name": "named", "mesh": "cube", "material": "m"},
        {"name": "own", "mesh": "cube", "material": {"extends": "m", "opacity": 0.5}},
        {"name": "plain", "mesh": "cube"},
        {"name": "painted", "mesh": {"positions": [[0, 0, 0]], "colors": [1], "topology": "points"}}]}));
    assert_string_equal(of_entity("named", "material").text, "m");
    assert_near(of_entity("named", "material.shininess").numbers[0], 40, 0);
    assert_near(of_entity("own", "material.shininess").numbers[0], 40, 0);
    assert_string_equal(of_entity("own", "material.alpha_mode").text, "blend");
    assert_near(of_entity("plain", "material.diffuse").numbers[0], 0.8, tolerance);
    assert_near(of_entity("painted", "material.diffuse").numbers[0], 1, 0);
}

static void a_mesh_is_read_alike_when_named_in_place_or_a_word(void **unused)
{
    (void)unused;
    load(JSON({"meshes": {"slab": {"shape": "cube", "size": 2}}, "entities": [
        {"name": "named", "mesh": "slab"}, {"name": "word", "mesh": "torus"},
        {"name": "own", "mesh": {"shape": "plane"}}]}));
    assert_near3(of_entity("named", "mesh.size").numbers, 2, 2, 2, 0);
    assert_string_equal(of_entity("word", "mesh.shape").text, "torus");
    assert_near(of_entity("word", "mesh.radius").numbers[0], 0.375, 0);
    assert_int_equal(of_entity("own", "mesh.size").count, 2);
    assert_near(of_entity("own", "mesh.size").numbers[1], 1, 0);
}

static void a_light_gives_every_field_of_its_copy(void **unused)
{
    (void)unused;
    load(JSON({"lights": [{"type": "spot", "outer_angle": {"keys": [[0, 30], [1, 60]]}, "range": 9,
                           "direction": [0, 0, 2], "ring": {"count": 4, "radius": 3},
                           "vary": {"intensity": [5, 5], "color": [[0, 1, 0], [0, 1, 0]]}}]}));
    assert_string_equal(of_light(1, "type", 0).text, "spot");
    assert_near(of_light(1, "range", 0).numbers[0], 9, 0);
    assert_near(of_light(1, "inner_angle", 1).numbers[0], 40, tolerance);
    assert_near(of_light(1, "intensity", 0).numbers[0], 5, tolerance);
    assert_near3(of_light(1, "color", 0).numbers, 0, 1, 0, tolerance);
    assert_near3(of_light(1, "position", 0).numbers, 3, 0, 0, tolerance);
    assert_near3(of_light(1, "direction", 0).numbers, 2, 0, 0, tolerance);
    assert_near(of_light(1, "shadows", 0).numbers[0], 0, 0);
}

static void the_default_lights_have_fields_too(void **unused)
{
    (void)unused;
    load(JSON({"render": {"method": "trace"}}));
    assert_string_equal(of_light(0, "type", 0).text, "directional");
    assert_near(of_light(0, "intensity", 0).numbers[0], 0.9, tolerance);
    assert_near(of_light(0, "shadows", 0).numbers[0], 1, 0);
}

static void a_sphere_s_vertices_lie_on_it_and_equal_meshes_share_them(void **unused)
{
    (void)unused;
    load(JSON({"entities": [{"mesh": {"shape": "sphere", "radius": 2}},
                            {"mesh": {"shape": "sphere", "radius": 2}}, {}]}));
    const DioramaShape *shape = diorama_entity_shape(scene, 0);
    assert_int_equal(shape->vertex_count, (48 + 1) * (24 + 1));
    for (size_t i = 0; i < shape->index_count; i++) {
        const float *point = &shape->positions[3 * (size_t)shape->indices[i]];
        const float *normal = &shape->normals[3 * (size_t)shape->indices[i]];
        assert_near3(point, 2 * normal[0], 2 * normal[1], 2 * normal[2], tolerance);
    }
    assert_ptr_equal(diorama_entity_shape(scene, 1), shape);
    assert_null(diorama_entity_shape(scene, 2));
    assert_null(diorama_entity_shape(scene, 3));
}

static void a_mesh_in_place_comes_as_it_is_written(void **unused)
{
    (void)unused;
    load(JSON({"entities": [{"mesh": {"positions": [[0, 0, 0], [1, 2, 3]], "indices": [1, 0],
        "uvs": [[0, 0], [0.25, 1]], "colors": [1, "#008000"], "topology": "lines"}}]}));
    const DioramaShape *shape = diorama_entity_shape(scene, 0);
    assert_int_equal(shape->corners, 2);
    assert_int_equal(shape->indices[0], 1);
    assert_near3(&shape->positions[3], 1, 2, 3, 0);
    assert_near(shape->uvs[2], 0.25, 0);
    assert_near3(&shape->colors[3], 0, srgb_128, 0, 1e-4);
    assert_null(shape->normals);
}

static void a_camera_s_matrices_follow_from_its_place_and_its_lens(void **unused)
{
    (void)unused;
    load(JSON({"cameras": {"side": {"position": [5, 0, 0], "fov": 90}}}));
    float view[16];
    float projection[16];
    assert_int_equal(diorama_camera_count(scene), 2);
    assert_null(diorama_camera_name(scene, 0));
    assert_string_equal(diorama_camera_name(scene, 1), "side");
    assert_true(diorama_camera_matrices(scene, 1, 0, 200, 100, view, projection));
    assert_near3(&view[12], 0, 0, 5, tolerance); /* The origin lies 5 ahead. */
    assert_near3(&view[8], 1, 0, 0, tolerance);  /* +Z is to its right. */
    assert_near(projection[0], 0.5, tolerance);
    assert_near(projection[5], 1, tolerance);
    assert_near(projection[14], 0.01, tolerance);

    assert_false(diorama_camera_matrices(scene, 0, 0, 200, 100, view, projection));
    assert_false(diorama_camera_matrices(scene, 1, 0, 200, 0, view, projection));
    assert_false(diorama_camera_matrices(scene, 2, 0, 200, 100, view, projection));
}

static void a_diagnostic_has_its_code(void **unused)
{
    (void)unused;
    const char text[] = JSON({"camra": {}});
    scene = diorama_load_memory(text, strlen(text), "s.json");
    assert_string_equal(diorama_diagnostic_code(scene, 0), "unknown-key");
    assert_null(diorama_diagnostic_code(scene, 1));
    assert_false(has_value("camera.fov"));
    assert_int_equal(diorama_camera_count(scene), 0);
}
// clang-format on

static void an_index_picks_one_number_of_a_vector(void **unused)
{
    (void)unused;
    load("{\"entities\": [{\"name\": \"a\", \"position\": [4, 5, 6]}]}");
    assert_near(value_at("entities.a.position.1", 0).numbers[0], 5, tolerance);
    assert_false(has_value("entities.a.position.3"));
    assert_false(has_value("entities.a.position.1.0"));
}

static void keys_under_an_extension_match_exactly(void **unused)
{
    (void)unused;
    load("{\"x-keys\": {\"a\": 1, \"A\": 2, \"deep\": [{\"1-1\": 3, \"11\": 4}]}}");
    assert_near(value_at("x-keys.a", 0).numbers[0], 1, tolerance);
    assert_near(value_at("x-keys.deep.0.1-1", 0).numbers[0], 3, tolerance);
    assert_false(has_value("x-keys.Deep"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_value_comes_through_names_and_defaults, free_scene),
        cmocka_unit_test_teardown(a_colour_is_linear_with_its_alpha, free_scene),
        cmocka_unit_test_teardown(a_keyed_value_is_that_of_the_time, free_scene),
        cmocka_unit_test_teardown(own_keys_give_numbers_text_and_json, free_scene),
        cmocka_unit_test_teardown(a_long_list_has_no_numbers_but_each_has_a_path, free_scene),
        cmocka_unit_test_teardown(a_material_has_the_own_keys_and_params_of_its_base, free_scene),
        cmocka_unit_test_teardown(a_switch_is_a_number_and_has_keys_only_when_it_is_on, free_scene),
        cmocka_unit_test_teardown(what_is_not_there_is_false, free_scene),
        cmocka_unit_test_teardown(an_entity_knows_its_parent_s_copy, free_scene),
        cmocka_unit_test_teardown(a_copy_has_its_own_place_and_its_group_s_tint_and_visibility,
                                  free_scene),
        cmocka_unit_test_teardown(a_material_is_read_alike_when_named_in_place_or_the_default,
                                  free_scene),
        cmocka_unit_test_teardown(a_mesh_is_read_alike_when_named_in_place_or_a_word, free_scene),
        cmocka_unit_test_teardown(a_light_gives_every_field_of_its_copy, free_scene),
        cmocka_unit_test_teardown(the_default_lights_have_fields_too, free_scene),
        cmocka_unit_test_teardown(a_sphere_s_vertices_lie_on_it_and_equal_meshes_share_them,
                                  free_scene),
        cmocka_unit_test_teardown(a_mesh_in_place_comes_as_it_is_written, free_scene),
        cmocka_unit_test_teardown(a_camera_s_matrices_follow_from_its_place_and_its_lens,
                                  free_scene),
        cmocka_unit_test_teardown(a_diagnostic_has_its_code, free_scene),
        cmocka_unit_test_teardown(an_index_picks_one_number_of_a_vector, free_scene),
        cmocka_unit_test_teardown(keys_under_an_extension_match_exactly, free_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
