"""The tree of a scene's items, through the real window."""
from support import gltf
from support.colors import BLACK, WHITE
from support.panels import PanelsCase
from support.scenes import dark_room
from support.window import LEFT_BUTTON, RIGHT_BUTTON, from_center

LEFT_LEAF, RIGHT_LEAF = from_center(-80, 40), from_center(130, 40)
SQUARE = {"mesh": "quad", "scale": 4, "material": {"emissive": 1}}


class Rows(PanelsCase):
    def test_it_scrolls_to_what_is_clicked_and_draws_only_the_rows_in_sight(self):
        groups = [{"name": f"g{index}"} for index in range(3000)]
        groups[2500]["children"] = [{"name": "wall", **SQUARE}]
        self.open_panels(dark_room(groups))
        self.step("mousemove", *LEFT_LEAF, "click", LEFT_BUTTON)
        self.middle_of("entities.g2500.children.wall")
        self.assertLess(sum(name.startswith("entities.") for name in self.widgets()), 30)

    def test_shift_selects_several_and_delete_takes_them_all(self):
        self.open_panels({"entities": [{"name": name} for name in "abc"]})
        self.click("entities.a")
        self.step("keydown", "shift")
        self.click("entities.c")
        self.step("keyup", "shift")
        self.press("Delete")
        self.save()
        self.assertEqual(self.read_json(), {"entities": [{"name": "b"}]})

    def test_a_right_click_offers_what_can_be_done_to_a_row(self):
        self.open_panels({"entities": [{"name": "a"}]})
        self.point_at("entities.a")
        self.step("click", RIGHT_BUTTON)
        self.click("Duplicate")
        self.middle_of("entities.a 2")

    def test_a_child_dragged_to_the_folder_leaves_its_parent(self):
        self.open_panels({"entities": [{"name": "a", "children": [{"name": "b"}]}]})
        self.click("arrow of entities.a")
        self.drag_to("entities.a.children.b", self.middle_of("Entities"))
        self.save()
        self.assertEqual(self.read_json(), {"entities": [{"name": "a"}, {"name": "b"}]})

    def test_a_search_leaves_what_matches(self):
        self.open_panels()
        self.press("ctrl+f")
        self.step("type", "SU")
        self.wait_until(lambda: "lights.fill" not in self.widgets(), "the others to go")
        self.assertIn("lights.sun", self.widgets())


class Parts(PanelsCase):
    def open_doors(self):
        model = gltf.triangle([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], material=gltf.UNLIT)
        model.node.update(name="left", translation=[-1, 0, 0])
        model.add_node(name="right", mesh=0, translation=[1, 0, 0])
        self.write(model.as_glb(), "m.glb")
        self.open_panels(dark_room([{"name": "doors", "mesh": {"file": "m.glb"}}]))

    def test_an_eye_hides_one_part_of_a_model(self):
        self.open_doors()
        self.click("arrow of entities.doors")
        self.click("eye of entities.doors.parts.left")
        self.assert_shows(BLACK, LEFT_LEAF)
        self.assert_shows(WHITE, RIGHT_LEAF)

    def test_a_selected_part_alone_is_outlined_and_framed(self):
        """Its lower edge is a unit below the middle, which is 13 pixels above the screen's."""
        below_left, below_right = from_center(-150, 87), from_center(150, 87)
        self.open_doors()
        self.click("arrow of entities.doors")
        self.click("entities.doors.parts.left")
        self.wait_until(lambda: self.color_at(below_left) not in (BLACK, WHITE), "the outline")
        self.assert_shows(BLACK, below_right)
        self.press("f")
        self.assert_shows(WHITE, from_center(-14, 0))

    def test_a_second_click_selects_the_part_whose_handle_then_writes_a_part(self):
        self.open_doors()
        self.step("mousemove", *LEFT_LEAF, "click", LEFT_BUTTON)
        self.wait_for("selected entities.doors")
        self.step("click", LEFT_BUTTON)
        self.middle_of("entities.doors.parts.left")
        self.drag("grip move X", 50)
        self.save()
        self.assertEqual(self.read_json()["entities"][0]["parts"],
                         {"left": {"position": [0.5, 0, 0]}})
