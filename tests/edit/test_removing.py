"""`PATH=null` removes a key or an item, from the file itself or from what it includes."""
from support.editing import LAMP, SUN, EditCase, names

DEFAULT_RADIANCE = [1, 1, 1]


class OwnValues(EditCase):
    def test_a_removed_key_goes_back_to_its_default(self):
        self.write({"lights": [SUN]})
        sun, = self.set_as_previewed("lights.sun.intensity=null")["lights"]
        self.assertEqual(sun["radiance"], DEFAULT_RADIANCE)
        self.assertEqual(self.read_json(), {"lights": [{"name": "sun", "type": "directional"}]})

    def test_a_key_takes_one_comma_with_it(self):
        rows = {"fov": '{"camera": {"near": 1, "far": 9}}',
                "near": '{"camera": {"fov": 40, "far": 9}}',
                "far": '{"camera": {"fov": 40, "near": 1}}'}
        for key, expected in rows.items():
            with self.subTest(key):
                self.write('{"camera": {"fov": 40, "near": 1, "far": 9}}')
                self.set(f"camera.{key}=null")
                self.assertEqual(self.read(), expected)

    def test_an_item_is_removed_by_name_or_by_index(self):
        for path in ("lights.sun", "lights.0"):
            with self.subTest(path):
                self.write({"lights": [SUN, LAMP]})
                self.set_as_previewed(path + "=null")
                self.assertEqual(self.read_json(), {"lights": [LAMP]})

    def test_an_entity_takes_its_children_with_it(self):
        self.write({"entities": [{"name": "a", "children": [{"name": "b"}]}, {"name": "c"}]})
        self.assertEqual(names(self.set_as_previewed("entities.a=null")["entities"]), ["c"])

    def test_removing_a_key_that_is_not_there_changes_nothing(self):
        text = '{"camera": {"fov": 40}}'
        self.write(text)
        self.set_as_previewed("camera.near=null", "environment.fog.end=null")
        self.assertEqual(self.read(), text)

    def test_null_in_quotes_is_a_word(self):
        self.write({"lights": [SUN]})
        self.assertEqual(names(self.set_as_previewed('lights.sun.name="null"')["lights"]), ["null"])

    def test_a_required_key_cannot_be_removed(self):
        self.write({"lights": [SUN]})
        self.assert_set_refused("lights.sun.type=null", saying='"type"')

    def test_a_material_that_is_in_use_cannot_be_removed(self):
        self.write({"materials": {"clay": {}}, "entities": [{"mesh": "cube", "material": "clay"}]})
        self.assert_set_refused("materials.clay=null", saying='"clay"')


class IncludedValues(EditCase):
    def test_null_overrides_an_included_key_and_erases_ones_own(self):
        self.write_with_include({"lights": [SUN]}, lights=[{**LAMP, "range": 4}])
        sun, _ = self.set_as_previewed("lights.sun.intensity=null", "lights.lamp.range=null",
                                       "environment.fog.end=null")["lights"]
        self.assertEqual(sun["radiance"], DEFAULT_RADIANCE)
        self.assertEqual(self.read_json(), {"include": ["b.json"],
                                            "lights": [LAMP, {"name": "sun", "intensity": None}]})

    def test_an_included_item_is_marked_as_removed(self):
        for assignment in ("lights.sun=null", "lights.sun.remove=true"):
            with self.subTest(assignment):
                self.write_with_include({"lights": [SUN, LAMP]})
                self.assertEqual(names(self.set_as_previewed(assignment)["lights"]), ["lamp"])
                self.assertEqual(self.read_json()["lights"], [{"name": "sun", "remove": True}])
                self.assertEqual(self.read_json("b.json"), {"lights": [SUN, LAMP]})

    def test_an_empty_list_removes_included_items(self):
        self.write_with_include({"lights": [SUN]}, lights=[LAMP])
        self.assertEqual(self.set_as_previewed("lights=[]")["lights"], [])
        self.assertEqual(self.read_json()["lights"], [{"name": "sun", "remove": True}])

    def test_at_source_a_key_goes_from_every_file_that_has_it(self):
        self.write_with_include({"camera": {"fov": 40, "near": 1}}, camera={"fov": 50, "far": 9})
        self.set("camera.fov=null", "--at-source")
        self.assertEqual(self.read_json("b.json")["camera"], {"near": 1})
        self.assertEqual(self.read_json()["camera"], {"far": 9})

    def test_at_source_an_item_goes_from_every_file_that_has_it(self):
        self.write_with_include({"lights": [SUN, LAMP]}, lights=[{"name": "sun", "intensity": 5}])
        self.set("lights.sun=null", "--at-source")
        self.assertEqual(self.read_json("b.json")["lights"], [LAMP])
        self.assertEqual(self.read_json()["lights"], [])

    def test_new_and_removed_items_follow_the_layout_and_leave_comments(self):
        self.write({"lights": [SUN]}, "b.json")
        self.write('{ "include": ["b.json"],\n'
                   '  "lights": [ // Ours.\n'
                   '    // Warm.\n'
                   '    { "name": "a", "type": "point" },\n'
                   '    { "name": "b", "type": "point" }\n'
                   '  ]\n}')
        self.set("lights.sun=null", "lights.b=null")
        self.assertEqual(self.read(),
                         '{ "include": ["b.json"],\n'
                         '  "lights": [ // Ours.\n'
                         '    { "name": "sun", "remove": true },\n'
                         '    // Warm.\n'
                         '    { "name": "a", "type": "point" }\n'
                         '  ]\n}')
