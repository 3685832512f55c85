"""In the window: pick a pixel, choose its colour, and the selected light follows."""
from support.colors import MAGENTA
from support.panels import ON_THE_WALL, RIG, PanelsCase
from support.window import LEFT_BUTTON, from_center

BESIDE_THE_WALL = from_center(150, 0)


class LightMatch(PanelsCase):
    preferences = {**PanelsCase.preferences, "drawer_height": 80}

    def click_pixel(self, at=ON_THE_WALL):
        self.step("mousemove", *at)
        self.step("click", LEFT_BUTTON)

    def pick(self, scene=RIG, at=ON_THE_WALL):
        self.open_panels(scene)
        self.click("lights.sun")
        self.click("button Match a pixel")
        self.click_pixel(at)

    def assert_shows_nearly(self, color):
        self.wait_until(lambda: all(abs(shown - wanted) <= 1 for shown, wanted in
                                    zip(self.color_at(from_center(20, -20)), color)), color)

    def test_the_light_gives_a_channel_that_it_lacked_through_exposure_and_a_tone_map(self):
        self.pick(RIG.replace("// A rig.", '"render": {"exposure": -2, "tone_map": "aces"},'))
        blue = self.color_at(from_center(20, -20))[2]
        self.type_into("pixel colour", f"#40c0{blue:02x}")
        self.assert_shows_nearly((0x40, 0xc0, blue))
        self.assertIsNone(self.rectangle_of("out of reach"))
        self.assertEqual(self.traced("selected")[-1], ["lights.sun"])

    def test_a_colour_that_other_lights_forbid_is_said_to_be_out_of_reach(self):
        self.pick()
        self.type_into("pixel colour", "#800000")
        self.assert_shows_nearly((0x80, 0, 255))
        self.assertTrue(self.rectangle_of("out of reach"))

    def test_undo_takes_it_back_and_ends_it(self):
        self.pick()
        self.type_into("pixel colour", "#8000ff")
        self.assert_shows_nearly((0x80, 0, 255))
        self.press("ctrl+z")
        self.assert_shows_nearly(MAGENTA)
        self.assertIsNone(self.rectangle_of("pixel colour"))

    def test_a_pixel_that_the_light_does_not_reach_is_refused_and_another_may_follow(self):
        self.pick(at=BESIDE_THE_WALL)
        self.wait_for_message("does not reach that pixel")
        self.click_pixel()
        self.middle_of("pixel colour")

    def test_a_light_whose_copies_vary_is_refused(self):
        self.open_panels(RIG.replace('"intensity": 1.0', '"vary": {"intensity": [1, 2]}'))
        self.click("lights.sun")
        self.press("m")
        self.wait_for_message("cannot follow a pixel")
