"""What `diorama set` writes for included items, and for keys that exclude others."""
from support import model_files
from support.case import BAD_INPUT
from support.editing import LAMP, SUN, EditCase, names


class IncludedValues(EditCase):
    INCLUDED = '{"lights": [{"name": "sun", "type": "point", "intensity": 1}]}'
    OWN = '{\r\n\t"include": ["b.json"] // rig\r\n}'

    def setUp(self):
        super().setUp()
        self.write(self.INCLUDED, "b.json")
        self.write(self.OWN)

    def test_an_override_is_added_in_the_files_own_layout(self):
        self.set("lights.sun.intensity=2")
        self.assertEqual(self.read(), '{\r\n\t"include": ["b.json"], // rig\r\n'
                                      '\t"lights": [{ "name": "sun", "intensity": 2 }]\r\n}')
        self.assertEqual(self.read("b.json"), self.INCLUDED)

    def test_at_source_the_include_changes(self):
        self.set("lights.sun.intensity=3", "--at-source")
        self.assertEqual(self.read("b.json"), self.INCLUDED.replace("1", "3"))
        self.assertEqual(self.read(), self.OWN)

    def test_a_value_that_would_not_load_is_refused(self):
        self.assert_set_refused("lights.sun.intensity=-1", saying="intensity")

    def test_an_unnamed_item_is_refused_with_its_line(self):
        self.write({"lights": [{"type": "point"}]}, "b.json")
        for assignment in ("lights=[]", "lights.0.intensity=2"):
            with self.subTest(assignment):
                self.assert_set_refused(assignment, saying="b.json:3 has no name")


class WrongPaths(EditCase):
    def test_each_one_is_told_what_is_wrong(self):
        self.write({"camera": {"fov": 40}, "lights": [SUN]})
        rows = {"camera.fov.x=1": '"fov" is a single value',
                "lights.snu.intensity=1": '"sun"?',
                "entities.ball.scale=1": 'there is no "entities" list'}
        for assignment, phrase in rows.items():
            with self.subTest(assignment):
                self.assert_set_refused(assignment, saying=phrase)

    def test_a_model_cannot_be_set(self):
        self.write(model_files.obj(), "m.obj")
        done = self.call("set", "m.obj", "camera.fov=50", status=BAD_INPUT)
        self.assertIn("name it in a scene file", done.stderr)


class Renaming(EditCase):
    def test_a_name_is_text_and_not_a_number(self):
        for value in ('"1.10"', "1.10"):
            with self.subTest(value):
                self.write({"lights": [{**SUN, "name": "1.1"}]})
                self.assertEqual(names(self.set_as_previewed("lights.0.name=" + value)["lights"]),
                                 ["1.10"])

    def test_an_included_item_is_removed_and_written_out_anew(self):
        self.write_with_include({"lights": [SUN]}, lights=[LAMP])
        self.assertEqual(names(self.set_as_previewed("lights.sun.name=key")["lights"]),
                         ["key", "lamp"])
        self.assertEqual(self.read_json()["lights"],
                         [{"name": "sun", "remove": True}, {**SUN, "name": "key"}, LAMP])

    def test_only_an_included_item_is_warned_to_move(self):
        self.write_with_include({"lights": [SUN, LAMP]})
        self.assertRegex(self.set("lights.sun.name=key"),
                         r"\Ab.json:3:3: warning: .*its place in the list")
        self.assertEqual(self.set("lights.key.name=main"), "")

    def test_at_source_the_override_is_renamed_too(self):
        self.write_with_include({"lights": [SUN]}, lights=[{"name": "sun", "intensity": 5}])
        self.set("lights.sun.name=key", "--at-source")
        self.assertEqual(self.read_json("b.json")["lights"], [{**SUN, "name": "key"}])
        self.assertEqual(self.read_json()["lights"], [{"name": "key", "intensity": 5}])

    def test_taking_the_name_of_an_included_item_is_refused_as_a_repeat(self):
        self.write_with_include({"lights": [SUN]}, lights=[LAMP])
        self.assert_set_refused("lights.lamp.name=sun", saying='"sun" is repeated')


class KeysThatExcludeOthers(EditCase):
    def test_a_direction_takes_the_place_of_a_target(self):
        self.write({"lights": [{**SUN, "target": [1, 0, 0]}]})
        sun, = self.set_as_previewed("lights.sun.direction=[0,0,1]")["lights"]
        self.assertEqual(sun["direction"], [0, 0, 1])

    def test_a_new_shape_keeps_the_included_meshs_other_keys(self):
        self.write_with_include({"meshes": {"m": {"shape": "sphere", "slices": 8}}})
        self.set("meshes.m.shape=cone")
        self.assertEqual(self.read_json()["meshes"], {"m": {"shape": "cone", "slices": 8}})

    def test_a_new_kind_of_mesh_drops_the_keys_that_no_longer_apply(self):
        self.write(model_files.obj(), "m.obj")
        for key, value in (("shape", "cube"), ("file", "m.obj")):
            with self.subTest(key):
                self.write_with_include({"meshes": {"m": {"shape": "sphere", "radius": 2}}})
                self.set_as_previewed(f"meshes.m.{key}={value}")
                self.assertEqual(self.read_json()["meshes"], {"m": {key: value}})

    def test_a_key_that_was_just_set_is_not_dropped_in_silence(self):
        self.write({"meshes": {"m": {"shape": "sphere"}}})
        self.assert_set_refused("meshes.m.radius=2", "meshes.m.shape=cube", saying="does not apply")

    def test_a_mesh_that_a_later_file_redefined_is_copied_from_its_name_as_redefined(self):
        self.write_with_include({"values": {"m": {"shape": "sphere", "radius": 2}},
                                 "entities": [{"name": "e", "mesh": "$m"}]},
                                values={"m": {"shape": "cube"}})
        self.set("entities.e.mesh.size=2")
        self.assertEqual(self.read_json()["entities"],
                         [{"name": "e", "mesh": {"shape": "cube", "size": 2}}])
