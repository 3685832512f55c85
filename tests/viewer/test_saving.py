"""In the window, the preview is what a save writes."""
from support.case import SUCCESS
from support.colors import BLUE, MAGENTA, YELLOW
from support.panels import ON_THE_WALL, RIG, RIG_WITH_DARK_SUN, PanelsCase
from support.window import LEFT_BUTTON

EMPTY_WINDOW = (0x1a, 0x1f, 0x26)


class Saving(PanelsCase):
    def test_undo_goes_back_past_a_save_to_the_same_bytes(self):
        text = '{ "include": ["rig.json"] }'
        self.write(RIG, "rig.json")
        self.open_panels(text)
        self.darken_sun()
        self.save()
        self.assertEqual(self.read_json()["lights"], [{"name": "sun", "intensity": 0}])
        self.press("ctrl+z")
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.save()
        self.assertEqual(self.read(), text)
        self.press("ctrl+y")
        self.assert_shows(BLUE, ON_THE_WALL)

    def test_a_broken_next_scene_takes_no_change_from_the_last(self):
        broken = '{"lights": [{"name": "sun", "type": "point", "intensity": -1}]}'
        self.write(broken, "next.json")
        self.open_panels(RIG, "next.json")
        self.click("lights.sun")
        self.point_at("intensity")
        self.press("Next")
        self.wait_for("broken")
        self.assert_shows(EMPTY_WINDOW, ON_THE_WALL)
        self.step("click", LEFT_BUTTON)
        self.press("ctrl+s")
        self.press("Prior")
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.assertEqual(self.read("next.json"), broken)
        self.assertEqual(self.read(), RIG)

    def test_a_change_takes_the_place_of_a_set_that_would_hide_it(self):
        self.open_panels(RIG, "--set", "lights.1.intensity=3")
        self.darken_sun()
        self.save()
        self.assertEqual(self.read(), RIG_WITH_DARK_SUN)

    def test_a_change_that_cannot_be_an_override_waits_for_at_source(self):
        name = '"name": "sun", '
        self.write(RIG.replace(name, ""), "rig.json")
        self.open_panels({"include": ["rig.json"]})
        self.click("lights.1")
        self.type_into("intensity", "0")
        self.wait_for("broken")
        self.choose("File", "Save at source")
        self.assert_shows(BLUE, ON_THE_WALL)
        self.save()
        self.assertEqual(self.read("rig.json"), RIG_WITH_DARK_SUN.replace(name, ""))

    def test_closing_with_a_change_asks_before_it_saves(self):
        self.open_panels()
        self.darken_sun()
        self.press("ctrl+q")
        self.point_at("Save and close")
        self.assertEqual(self.read(), RIG)
        self.xdotool("click", LEFT_BUTTON)
        self.assertEqual(self.exit_status(), SUCCESS)
        self.assertEqual(self.read(), RIG_WITH_DARK_SUN)


class EditsMadeElsewhere(PanelsCase):
    def brighten_sun(self):
        """To between 2 and 4."""
        self.open_panels()
        self.click("lights.sun")
        self.drag("intensity", 20)

    def test_a_change_is_saved_on_top_of_them(self):
        self.brighten_sun()
        with_green_fill = RIG.replace("A rig", "My rig").replace("#00f", "#0f0")
        self.write(with_green_fill)
        self.assert_shows(YELLOW, ON_THE_WALL)
        self.save()
        self.assertTrue(2 < self.saved_value("1.0", with_green_fill) < 4)

    def test_a_change_follows_a_rename_from_the_command_line(self):
        self.brighten_sun()
        self.call("rename", "s.json", "lights.sun", "star")
        self.wait_until(lambda: "lights.star" in self.widgets(), "the new name")
        self.save()
        self.assertTrue(2 < self.saved_value("1.0", RIG.replace('"sun"', '"star"')) < 4)

    def test_a_conflict_is_shown_before_anything_is_overwritten(self):
        self.brighten_sun()
        self.write(RIG.replace("1.0", "0.5"))
        self.press("ctrl+s")
        self.wait_for_message("the file now has 0.5")
        self.assertEqual(self.saved_value("1.0"), 0.5)
        self.save()
        self.assertGreater(self.saved_value("1.0"), 2)
