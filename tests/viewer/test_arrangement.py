"""Where the panels are, and that the next run remembers it."""
from support.case import SUCCESS
from support.colors import BLACK, MAGENTA
from support.fonts import LATIN_FONT, only_fonts
from support.panels import RIG, RIG_WITH_DARK_SUN, PanelsCase
from support.window import LEFT_BUTTON


class FirstRun(PanelsCase):
    preferences = None

    def start_again(self):
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.exit_status(), SUCCESS)
        self.open_window(RIG)

    def picture(self):
        """Its left, top, width and height."""
        return [int(number) for number in self.in_last_frame("picture")[0].split()]

    def test_it_shows_the_panels_and_the_next_run_remembers_tab(self):
        self.open_window(RIG)
        self.assertIn("menu File", self.widgets())
        self.focus()
        self.press("Tab")
        self.start_again()
        self.assertEqual(self.picture(), [0, 0, *self.window_size])

    def test_a_dragged_edge_and_a_folded_drawer_are_remembered(self):
        self.open_panels()
        left, top, width, height = self.picture()
        self.point_at("edge of the tree")
        self.step("mousedown", LEFT_BUTTON)
        self.step("mousemove_relative", 40, 0)
        self.step("mouseup", LEFT_BUTTON)
        self.click("fold the drawer")
        self.start_again()
        self.assert_near(self.picture()[:3], [left + 40, top, width - 40], within=2)
        self.assertGreater(self.picture()[3], height)

    def test_damaged_preferences_are_as_a_first_run(self):
        self.write('{"shows_panels": fal', self.preferences_file())
        self.open_window(RIG)
        self.assertIn("menu File", self.widgets())

    def test_the_scene_is_centred_between_the_panels_and_nothing_covers_it(self):
        """The wall is half as high as the view."""
        self.open_panels()
        left, top, width, height = self.picture()
        x, y, half_wall = left + width // 2, top + height // 2, height // 4
        for right, down in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            for reach, color in ((half_wall - 2, MAGENTA), (half_wall + 2, BLACK)):
                self.assert_shows(color, self.on_screen(x + right * reach, y + down * reach))
        for name, edges in self.widgets().items():
            is_beside = edges[2] <= left or edges[0] >= left + width
            is_above_or_below = edges[3] <= top or edges[1] >= top + height
            self.assertTrue(is_beside or is_above_or_below, name)


class Drawer(PanelsCase):
    preferences = {**PanelsCase.preferences, "shows_drawer": True}

    def test_it_shows_the_lines_that_a_save_would_change_until_that_is_done(self):
        self.open_panels()
        self.click("lights.sun")
        self.type_into("intensity", "0")
        old, new = (text.split("\n")[7] for text in (RIG, RIG_WITH_DARK_SUN))
        self.wait_until(lambda: {"-" + old, "+" + new} <= set(self.in_last_frame("diff")), "both")
        self.save()
        self.wait_until(lambda: not self.in_last_frame("diff"), "it to be empty")


class Fonts(PanelsCase):
    def test_korean_names_have_their_own_letters(self):
        self.open_panels({"entities": [{"name": "나무"}, {"name": "바닥"}]})
        self.wait_until(lambda: self.picture_of("entities.나무") != self.picture_of("entities.바닥"),
                        "the names to differ")

    def test_letters_that_no_font_has_are_named(self):
        self.open_panels({"entities": [{"name": "나"}]}, **only_fonts(self, LATIN_FONT))
        self.wait_for_message("no installed font has U+B098")

    def test_the_panels_work_on_a_system_with_no_font(self):
        self.open_panels(**only_fonts(self))
        self.darken_sun()
