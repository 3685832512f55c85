"""`set` adds an item that is not there, laid out as the file's author would have."""
import json

from support.editing import LAMP, SUN, EditCase, names

BOX = 'entities.box={"mesh":"cube","scale":[1,2,3]}'


class Items(EditCase):
    def test_each_list_of_items_takes_a_new_name(self):
        self.write({"entities": [{"name": "a"}], "lights": [SUN]})
        self.set_as_previewed('entities.b={"mesh": "cube"}', 'lights.lamp={"type": "point"}',
                              "entities.a.children.c={}", 'tests.t={"entities": 3}')
        self.assertEqual(self.read_json(), {
            "entities": [{"name": "a", "children": [{"name": "c"}]}, {"name": "b", "mesh": "cube"}],
            "lights": [SUN, LAMP], "tests": [{"name": "t", "entities": 3}]})

    def test_an_item_that_is_set_again_keeps_its_name_unless_it_is_given_another(self):
        self.write({"entities": [{"name": "a", "scale": 2}, {"name": "b"}]})
        self.set_as_previewed('entities.a={"mesh": "cube"}', "entities.a.spin=3",
                              'entities.b={"name": "c"}')
        self.assertEqual(self.read_json()["entities"],
                         [{"name": "a", "mesh": "cube", "spin": 3}, {"name": "c"}])

    def test_a_new_item_can_be_changed_in_the_same_call(self):
        self.write("{}")
        self.set("entities.a={}", "entities.0.scale=2", "entities.b={}", "entities.1.scale=3")
        self.assertEqual(self.read_json()["entities"],
                         [{"name": "a", "scale": 2}, {"name": "b", "scale": 3}])

    def test_the_index_past_the_end_adds_an_item_with_no_name(self):
        self.write({"entities": [{"name": "a"}]})
        self.assert_set_refused("entities.2={}", saying='has no "2"')
        self.set('entities.1={"scale": 2}')
        self.assertEqual(self.read_json()["entities"], [{"name": "a"}, {"scale": 2}])

    def test_a_mistyped_name_on_the_way_to_a_key_adds_nothing(self):
        self.write({"lights": [SUN]})
        self.assert_set_refused("lights.snu.intensity=2", saying='did you mean "sun"')
        self.assert_set_refused('lights.snu.grid={"count": [1, 1, 2]}', saying='has no "snu"')

    def test_two_names_for_one_new_item_are_refused(self):
        self.write("{}")
        self.assert_set_refused('entities.a={"name": "b"}', saying='"a" in its path')

    def test_a_name_that_starts_with_a_dollar_is_not_taken_for_a_value(self):
        self.write("{}")
        self.assertEqual(names(self.set_as_previewed("entities.$5={}")["entities"]), ["$5"])

    def test_a_child_of_an_included_entity_is_an_override(self):
        self.write_with_include({"entities": [{"name": "a", "children": [{"name": "b"}]}]})
        scene = self.set_as_previewed("entities.a.children.c={}")
        self.assertEqual(names(scene["entities"]), ["a", "b", "c"])
        self.assertEqual(self.read_json()["entities"], [{"name": "a", "children": [{"name": "c"}]}])

    def test_a_shapes_word_can_be_given_a_key(self):
        self.write({"entities": [{"name": "a", "mesh": "cube"}]})
        self.set("entities.a.mesh.size=2")
        self.assertEqual(self.read_json()["entities"][0]["mesh"], {"shape": "cube", "size": 2})

    def test_a_named_mesh_is_not_taken_for_the_shape_of_that_word(self):
        self.write({"meshes": {"cube": {"shape": "torus"}}, "entities": [{"mesh": "cube"}]})
        self.assert_set_refused("entities.0.mesh.size=2", saying="single value")


class Layout(EditCase):
    def test_an_empty_scene_gets_the_layout_of_the_samples(self):
        self.assert_becomes("{}\n", [BOX, "materials.oak={}", "camera.fov=30"], """{
  "entities": [
    { "name": "box", "mesh": "cube", "scale": [1, 2, 3] }
  ],
  "materials": {
    "oak": {}
  },
  "camera": { "fov": 30 }
}
""")

    def test_a_file_that_a_script_wrote_stays_as_that_would_write_it(self):
        first = {"name": "a", "position": [0, 1, 0]}
        second = {"name": "box", "mesh": "cube", "scale": [1, 2, 3]}
        for options in ({"indent": 4}, {"indent": "\t"}, {}, {"separators": (",", ":")}):
            with self.subTest(options):
                self.assert_becomes(json.dumps({"entities": [first]}, **options), [BOX],
                                    json.dumps({"entities": [first, second]}, **options))

    def test_new_lines_have_the_files_endings_and_its_trailing_commas(self):
        self.assert_becomes('{\r\n\t"version": 1,\r\n}', ["entities.a={}", "entities.b={}"],
                            '{\r\n\t"version": 1,\r\n\t"entities": [\r\n\t\t{ "name": "a" },\r\n'
                            '\t\t{ "name": "b" },\r\n\t],\r\n}')

    def test_an_override_of_one_item_stays_on_its_line_only_if_it_fits(self):
        for name, layout in (("a", "[%s]"), ("a" * 90, "[\n    %s\n  ]")):
            with self.subTest(len(name)):
                self.write({"entities": [{"name": name}]}, "b.json")
                start = '{\n  "include": ["b.json"]'
                entities = layout % f'{{ "name": "{name}", "scale": 2 }}'
                self.assert_becomes(start + "\n}", [f"entities.{name}.scale=2"],
                                    f'{start},\n  "entities": {entities}\n}}')

    def test_a_second_item_gives_each_a_line(self):
        self.assert_becomes('{\n  "entities": [{ "name": "a", "scale": 1 }]\n}',
                            ["entities.b={}", "entities.a.scale=2"],
                            '{\n  "entities": [\n    { "name": "a", "scale": 2 },\n'
                            '    { "name": "b" }\n  ]\n}')

    def test_a_comment_beside_a_lone_item_keeps_the_list_on_its_line(self):
        self.assert_becomes('{\n  "entities": [/* A. */ { "name": "a" }]\n}', ["entities.b={}"],
                            '{\n  "entities": [/* A. */ { "name": "a" }, { "name": "b" }]\n}')

    def test_an_empty_list_opens_up_for_its_first_item(self):
        self.assert_becomes('{\n  "entities": []\n}', ["entities.a={}"],
                            '{\n  "entities": [\n    { "name": "a" }\n  ]\n}')

    def test_children_take_a_line_each_and_stay_last(self):
        self.write('{\n  "entities": [\n    { "name": "a" }\n  ]\n}')
        self.set("entities.a.children.b={}")
        self.set("entities.a.scale=2")
        self.assertEqual(self.read(), """{
  "entities": [
    { "name": "a", "scale": 2, "children": [
      { "name": "b" }
    ] }
  ]
}""")

    def test_a_key_that_would_pass_120_columns_starts_a_line(self):
        start = '{\n  "entities": [\n    { "name": "%s"'
        for length, gap in ((90, " "), (100, "\n      ")):
            with self.subTest(length):
                opening = start % ("문" * length)
                self.assert_becomes(opening + " }\n  ]\n}", ["entities.0.scale=2"],
                                    f'{opening},{gap}"scale": 2 }}\n  ]\n}}')


class Comments(EditCase):
    SCENE = """{ "entities": [ // The list's.
    // A heading.

    // Above a.
    /* Also a's. */
    { "name": "a" }, // Beside a.
    // { "name": "old" },
    // Above b.
    { "name": "b" /* Inside b. */ },
    // About both.
    { "name": "c" }, { "name": "d" }, // Beside both.
    { "name": "e" } /* Beside e. */
    // The end.
] }"""

    def test_a_removed_item_takes_its_own_comments_and_no_others(self):
        rows = {"a": '    // Above a.\n    /* Also a\'s. */\n    { "name": "a" }, // Beside a.\n',
                "b": '    // Above b.\n    { "name": "b" /* Inside b. */ },\n',
                "c": '{ "name": "c" }, ',
                "d": ' { "name": "d" },'}
        for name, taken in rows.items():
            with self.subTest(name):
                self.assert_becomes(self.SCENE, [f"entities.{name}=null"],
                                    self.SCENE.replace(taken, ""))

    def test_the_last_item_leaves_the_comment_before_the_bracket(self):
        without_e = self.SCENE.replace('    { "name": "e" } /* Beside e. */\n', "")
        self.assert_becomes(self.SCENE, ["entities.e=null"], without_e.replace('"d" },', '"d" }'))

    def test_an_emptied_list_closes_up_unless_it_has_a_comment(self):
        self.assert_becomes('{ "entities": [\n  // A.\n  { "name": "a" }\n] }', ["entities.a=null"],
                            '{ "entities": [] }')
        self.assert_becomes('{ "entities": [ // Ours.\n  { "name": "a" }\n] }', ["entities.a=null"],
                            '{ "entities": [ // Ours.\n] }')
