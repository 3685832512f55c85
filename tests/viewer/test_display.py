"""The window on a dense display, beside an input method, and with a driver that has threads.

support/programs/sdl_spy.c stands in for all three.
"""
from support.folders import BUILD
from support.panels import ON_THE_WALL, PanelsCase
from support.window import LEFT_BUTTON


class SpiedOn(PanelsCase):
    def setUp(self):
        super().setUp()
        self.open_panels(LD_PRELOAD=str(BUILD / "libsdl_spy.so"))
        self.wait_until(lambda: self.rectangle_of("lights.sun"), "the tree")


class Scale(SpiedOn):
    def height_of(self, name):
        _, top, _, bottom = self.rectangle_of(name)
        return bottom - top

    def move_to_dense_display(self):
        self.write("", "dense")
        self.step("mousemove", *self.on_screen(1, 1))

    def test_the_panels_grow_on_a_denser_display(self):
        plain_height = self.height_of("guides")
        self.move_to_dense_display()
        self.assert_near(self.height_of("guides"), 2 * plain_height, within=2)

    def test_a_click_lands_where_the_pointer_is_on_a_denser_display(self):
        self.move_to_dense_display()
        left, top, right, bottom = self.rectangle_of("guides")
        x_in_points, y_in_points = (left + right) // 4, (top + bottom) // 4
        self.step("mousemove", *self.on_screen(x_in_points, y_in_points))
        self.step("click", LEFT_BUTTON)
        self.assertEqual(self.traced("selected")[-1], ["guides"])


class TextInput(SpiedOn):
    def takes_text(self):
        return self.traced("takes text")[-1] == ["1"]

    def test_no_text_is_taken_in_the_picture_or_the_tree(self):
        self.assertFalse(self.takes_text())
        self.click("lights.sun")
        self.step("mousemove_relative", 1, 0)
        self.assertFalse(self.takes_text())

    def test_text_is_taken_from_the_click_on_a_field_until_it_is_left(self):
        self.click("lights.sun")
        self.point_at("intensity")
        self.step("keydown", "ctrl")
        self.step("click", LEFT_BUTTON)
        self.step("keyup", "ctrl")
        self.step("mousemove", *ON_THE_WALL)
        self.assertTrue(self.takes_text())
        self.press("Return")
        self.step("mousemove_relative", 1, 0)
        self.assertFalse(self.takes_text())


class Waiting(SpiedOn):
    def test_a_click_that_does_not_end_the_wait_is_still_taken(self):
        self.click("lights.sun")
        self.assertEqual(self.traced("selected")[-1], ["lights.sun"])
