"""`diorama rename` changes a name, and all that refers to it."""
from support.case import BAD_INPUT
from support.editing import EditCase

# Each capital word is a name. Those in the comment and the "x-" key refer to nothing.
SCENE = """{ // OAK, HINGE
  "values": { "RED": "#f00", "alias": "$RED", "wood": "OAK" },
  "x-notes": { "material": "OAK", "color": "$RED" },
  "camera": { "position": [0, 0, -5], "target": "HINGE/DOOR", "focus": "HINGE" },
  "cameras": { "TOP": { "parent": "HINGE" } },
  "meshes": { "PLANK": { "shape": "cube" } },
  "materials": { "OAK": { "diffuse": "$RED" }, "dark": { "extends": "OAK" } },
  "lights": [{ "name": "LAMP", "type": "spot", "parent": "POSTS[1]", "target": "DOOR" }],
  "entities": [
    { "name": "HINGE", "children": [{ "name": "DOOR", "mesh": "PLANK", "material": "OAK" }] },
    { "name": "POSTS", "mesh": "PLANK", "material": "$wood", "ring": { "count": 2 } }
  ],
  "tests": [{ "name": "t", "camera": "TOP", "pixels": [{ "at": [0, 0], "entity": "DOOR" }],
              "set": { "entities.HINGE.children.DOOR.material": "OAK", "lights.LAMP.range": 2,
                       "materials.OAK.diffuse": "$RED", "values.RED": 1, "lights.0.radius": 1 } }]
}"""
PATHS = {"RED": "values.RED", "TOP": "cameras.TOP", "PLANK": "meshes.PLANK", "OAK": "materials.OAK",
         "LAMP": "lights.LAMP", "HINGE": "entities.HINGE", "POSTS": "entities.POSTS",
         "DOOR": "entities.HINGE.children.DOOR"}


def renamed(text, old, new):
    """On every line but the two that refer to nothing."""
    lines = text.split("\n")
    return "\n".join(line if "//" in line or "x-notes" in line else line.replace(old, new)
                     for line in lines)


class RenameCase(EditCase):
    def rename(self, *arguments):
        return self.call("rename", "s.json", *arguments).stderr

    def assert_rename_refused(self, *arguments, saying):
        before = self.contents()
        self.assertIn(saying, self.call("rename", "s.json", *arguments, status=BAD_INPUT).stderr)
        self.assertEqual(self.contents(), before)


class OwnNames(RenameCase):
    def test_each_kind_of_thing_is_renamed_wherever_it_is_named(self):
        for old, path in PATHS.items():
            with self.subTest(path):
                self.write(SCENE)
                self.rename(path, "새 이름")
                self.assertEqual(self.read(), renamed(SCENE, old, "새 이름"))

    def test_a_name_with_a_dot_is_quoted_in_a_tests_path(self):
        self.write(SCENE)
        self.rename("lights.LAMP", "Lamp.001")
        self.assertIn(r'"lights[\"Lamp.001\"].range": 2', self.read())

    def test_an_unnamed_item_gets_its_name_and_digits_stay_text(self):
        self.write({"entities": [{}]})
        self.rename("entities.0", "1.10")
        self.assertEqual(self.read_json()["entities"], [{"name": "1.10"}])

    def test_an_entity_of_the_same_name_elsewhere_is_left_alone(self):
        robots = [{"name": name, "children": [{"name": "arm"}]} for name in "ab"]
        lights = [{"type": "point", "parent": f"{name}/arm"} for name in "ab"]
        self.write({"entities": robots, "lights": lights})
        self.rename("entities.b.children.arm", "leg")
        self.assertEqual([light["parent"] for light in self.read_json()["lights"]],
                         ["a/arm", "b/leg"])

    def test_a_name_that_would_fit_two_entities_gains_its_parent(self):
        self.write({"entities": [{"name": "a", "children": [{"name": "arm"}]}, {"name": "b"}],
                    "lights": [{"type": "point", "parent": "arm"}]})
        self.rename("entities.b", "arm")
        self.assertEqual(self.read_json()["lights"][0]["parent"], "a/arm")

    def test_a_renamed_test_warns_that_its_reference_stays(self):
        self.write({"tests": [{"name": "a", "image": True}]})
        self.assertIn("rename a.png to b.png", self.rename("tests.a", "b"))


class Refusals(RenameCase):
    def test_each_mistake_is_named_and_changes_nothing(self):
        self.write(SCENE)
        rows = [("entities.HINGE", "POSTS", 'has a "POSTS" already'),
                ("materials.OAK", "dark", 'has a "dark" already'),
                ("materials.OAKS", "x", 'did you mean "OAK"'),
                ("camera.target", "x", "not an entity, a light"),
                ("lights.LAMP", "", "cannot be empty"),
                ("lights.LAMP", "$RED", "cannot start with $"),
                ("entities.POSTS", "DOOR", "could no longer tell which entity")]
        for path, name, saying in rows:
            with self.subTest(saying):
                self.assert_rename_refused(path, name, saying=saying)

    def test_a_mesh_may_not_take_the_word_of_a_shape_that_is_in_use(self):
        self.write({"meshes": {"m": {"shape": "torus"}}, "entities": [{"mesh": "cube"}]})
        self.assert_rename_refused("meshes.m", "cube", saying="would come to mean")


class IncludedNames(RenameCase):
    RIG = {"values": {"tint": "#f00"}, "materials": {"oak": {"diffuse": "$tint"}},
           "entities": [{"name": "door", "mesh": "cube", "material": "oak"}]}

    def test_a_material_is_written_out_anew_and_its_users_are_overridden(self):
        self.write_with_include(self.RIG)
        self.assertIn("written out anew", self.rename("materials.oak", "ash"))
        self.assertEqual(self.read_json(), {
            "include": ["b.json"], "materials": {"ash": {"diffuse": "$tint"}, "oak": None},
            "entities": [{"name": "door", "material": "ash"}]})
        self.assertEqual(self.read_json("b.json"), self.RIG)

    def test_a_value_that_is_a_path_still_leads_to_its_file(self):
        self.write_image((0, 0, 0), "rig/t.png")
        self.write({"values": {"a": "t.png"}, "materials": {"m": {"diffuse_map": "$a"}}},
                   "rig/b.json")
        self.write({"include": ["rig/b.json"]})
        self.rename("values.a", "b")
        self.assertEqual(self.read_json()["values"], {"b": "rig/t.png", "a": None})

    def test_at_source_every_file_changes_even_where_it_is_overridden(self):
        self.write_with_include(self.RIG, materials={"oak": {"shininess": 5}},
                                entities=[{"name": "door", "material": {"extends": "oak"}}])
        before = {name: self.read(name) for name in ("s.json", "b.json")}
        self.rename("materials.oak", "ash", "--at-source")
        for name, text in before.items():
            self.assertEqual(self.read(name), text.replace("oak", "ash"))

    def test_a_rename_in_an_include_says_that_other_scenes_keep_the_old_name(self):
        self.write_with_include(self.RIG)
        self.write(self.RIG, "_rig.json")
        self.assertNotIn("other scenes", self.rename("values.tint", "hue"))
        self.assertIn("other scenes", self.rename("materials.oak", "ash", "--at-source"))
        self.assertIn("other scenes", self.call("rename", "_rig.json", "values.tint", "hue").stderr)

    def test_an_included_tests_path_needs_at_source(self):
        self.write_with_include({**self.RIG,
                                 "tests": [{"name": "t", "set": {"entities.door.scale": 2}}]})
        self.assert_rename_refused("entities.door", "gate", saying="--at-source")
