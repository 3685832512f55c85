"""Duplicating, moving and deleting, and undoing those."""
from support.case import BAD_INPUT
from support.editing import EditCase, names

DOOR = """    // It creaks.
    { "name": "door", "mesh": "cube", // Oak.
      "scale": [1.0, 2e0, 0.1] }, // Mind it.
"""
HALL = """{
  "camera": { "fov": 40 },
  "entities": [
%s    { "name": "hinge" }
  ]
}
""" % DOOR
HALL_WITH_HUNG_DOOR = """{
  "camera": { "fov": 40 },
  "entities": [
    { "name": "hinge", "children": [
      // It creaks.
      { "name": "door", "mesh": "cube", // Oak.
        "scale": [1.0, 2e0, 0.1] } // Mind it.
    ] }
  ]
}
"""
HANG_DOOR = ("move", "entities.door", "entities.hinge")
LAMP = {"name": "lamp", "children": [{"name": "shade"}]}


class Duplicating(EditCase):
    def test_a_copy_has_the_originals_layout_but_not_the_comments_round_it(self):
        self.write(HALL)
        self.operate(("duplicate", "entities.door", "gate"))
        copy = '    { "name": "gate", "mesh": "cube", // Oak.\n      "scale": [1.0, 2e0, 0.1] }'
        self.assertEqual(self.read(), HALL.replace('"hinge" }', '"hinge" },\n' + copy))

    def test_a_material_and_an_unnamed_item_are_copied_too(self):
        self.write({"materials": {"a": {"shininess": 3}}, "entities": [{"scale": 2}, {}]})
        self.operate(("duplicate", "materials.a", "b"), ("duplicate", "entities.0"))
        self.assertEqual(self.read_json(), {"materials": dict.fromkeys("ab", {"shininess": 3}),
                                            "entities": [{"scale": 2}, {}, {"scale": 2}]})

    def test_a_copy_of_an_included_item_has_all_that_the_files_gave_it(self):
        self.write_with_include({"entities": [{"name": "a", "scale": 2}]},
                                entities=[{"name": "a", "spin": 5}])
        self.operate(("duplicate", "entities.a", "b"))
        self.assertEqual(self.read_json()["entities"][1], {"name": "b", "scale": 2, "spin": 5})

    def test_what_named_a_child_still_names_the_originals(self):
        self.write({"entities": [LAMP], "lights": [{"type": "point", "parent": "shade"}]})
        self.operate(("duplicate", "entities.lamp", "other"))
        self.assertEqual(self.read_json()["lights"][0]["parent"], "lamp/shade")


class Moving(EditCase):
    def test_an_entity_takes_its_layout_and_its_comments_along(self):
        for ending in ("\n", "\r\n"):
            with self.subTest(ending):
                self.write(HALL.replace("\n", ending))
                self.operate(HANG_DOOR)
                self.assertEqual(self.read(), HALL_WITH_HUNG_DOOR.replace("\n", ending))

    def test_the_last_child_to_leave_takes_the_list_away(self):
        self.write({"entities": [LAMP]})
        self.operate(("move", "entities.lamp.children.shade"))
        self.assertEqual(self.read_json()["entities"], [{"name": "lamp"}, {"name": "shade"}])

    def test_an_unnamed_entity_goes_into_a_later_unnamed_one(self):
        self.write('{"entities": [{"scale": 2 /* Big. */}, {"spin": 1}]}')
        self.operate(("move", "entities.0", "entities.1"))
        self.assertEqual(self.read(),
                         '{"entities": [{"spin": 1, "children": [{"scale": 2 /* Big. */}]}]}')

    def test_names_and_paths_that_led_through_the_old_parent_follow(self):
        self.write({"entities": [LAMP, {"name": "desk"}],
                    "lights": [{"type": "point", "parent": "lamp/shade"}],
                    "tests": [{"name": "t", "set": {"entities.lamp.children.shade.scale": 2}}]})
        self.operate(("move", "entities.lamp.children.shade", "entities.desk"))
        scene = self.read_json()
        self.assertEqual(scene["lights"][0]["parent"], "shade")
        self.assertEqual(scene["tests"][0]["set"], {"entities.desk.children.shade.scale": 2})

    def test_an_included_entity_is_removed_and_written_out_by_overrides(self):
        self.write_with_include({"entities": [{"name": "door", "scale": 2}, {"name": "hinge"}]})
        self.operate(HANG_DOOR)
        self.assertEqual(self.read_json()["entities"], [
            {"name": "door", "remove": True},
            {"name": "hinge", "children": [{"name": "door", "scale": 2}]}])

    def test_an_entity_cannot_go_inside_itself_or_beside_its_namesake(self):
        self.write({"entities": [LAMP, {"name": "shade"}]})
        rows = {"inside itself": ("entities.lamp", "entities.lamp.children.shade"),
                "already": ("entities.shade", "entities.lamp")}
        for saying, paths in rows.items():
            with self.subTest(saying):
                self.assertIn(saying, self.operate(("move", *paths), status=BAD_INPUT))


class Deleting(EditCase):
    def test_the_lights_that_an_entity_carries_go_with_it(self):
        lights = [{"name": "a", "type": "spot", "target": "lamp", "parent": "shade"},
                  {"name": "b", "type": "point"},
                  {"name": "c", "type": "spot", "parent": "lamp", "target": "shade"}]
        self.write({"entities": [LAMP], "lights": lights})
        self.assertIn("deleted with what carried it", self.operate(("delete", "entities.lamp")))
        self.assertEqual(names(self.read_json()["lights"]), ["b"])

    def test_a_key_that_named_it_is_taken_out_with_a_warning(self):
        self.write({"materials": {"oak": {}, "dark": {"extends": "oak"}},
                    "camera": {"position": [0, 0, -5], "target": "lamp"},
                    "entities": [LAMP, {"mesh": "cube", "material": "oak"}]})
        messages = self.operate(("delete", "materials.oak"), ("delete", "entities.lamp"))
        self.assertEqual(messages.count("this is taken out"), 3)
        self.assertEqual(self.read_json(), {"materials": {"dark": {}},
                                            "camera": {"position": [0, 0, -5]},
                                            "entities": [{"mesh": "cube"}]})

    def test_a_test_that_names_it_is_left_to_fail_with_a_warning(self):
        tests = [{"name": "t", "set": {"entities.lamp.scale": 2}}]
        self.write({"entities": [LAMP], "tests": tests})
        self.assertIn("this test names", self.operate(("delete", "entities.lamp")))
        self.assertEqual(self.read_json()["tests"], tests)


class UndoingAfterAnEditElsewhere(EditCase):
    ELSEWHERE = ("elsewhere", '"fov": 40', '"fov": 50,\n    "near": 1')

    def test_each_operation_is_undone_where_its_lines_are_now(self):
        for step in (HANG_DOOR, ("delete", "entities.door"), ("rename", "entities.door", "gate"),
                     ("duplicate", "entities.door", "gate")):
            with self.subTest(step):
                self.write(HALL)
                self.operate(step, self.ELSEWHERE, ("undo",))
                self.assertEqual(self.read(), HALL.replace(*self.ELSEWHERE[1:]))

    def test_it_can_then_be_redone(self):
        self.write(HALL)
        self.operate(HANG_DOOR, self.ELSEWHERE, ("undo",), ("redo",))
        self.assertEqual(self.read(), HALL_WITH_HUNG_DOOR.replace(*self.ELSEWHERE[1:]))

    def test_lines_that_were_edited_themselves_are_not_overwritten(self):
        self.write(HALL)
        messages = self.operate(HANG_DOOR, ("elsewhere", "0.1", "0.2"), ("undo",), status=BAD_INPUT)
        self.assertIn("cannot be undone", messages)
        self.assertEqual(self.read(), HALL_WITH_HUNG_DOOR.replace("0.1", "0.2"))
