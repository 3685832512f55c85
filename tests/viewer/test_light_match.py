"""In the window: pick a pixel, choose its colour, and the selected light follows."""
from support.colors import MAGENTA, linear
from support.panels import ON_THE_WALL, RIG, PanelsCase
from support.untidy_json import parsed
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

    def assert_follows_through(self, tone_map):
        """The sun is all red, and has to give channels that it lacks."""
        render = '"render": {"exposure": -2, "tone_map": "%s"},' % tone_map
        self.pick(RIG.replace("// A rig.", render).replace('"#00f"', "0"))
        self.type_into("pixel colour", "#90c8b0")
        self.assert_shows_nearly((0x90, 0xc8, 0xb0))
        self.assertIsNone(self.rectangle_of("out of reach"))
        self.assertEqual(self.traced("selected")[-1], ["lights.sun"])

    def test_the_light_follows_through_exposure_and_aces(self):
        self.assert_follows_through("aces")

    def test_it_follows_through_agx(self):
        self.assert_follows_through("agx")

    def test_it_follows_through_the_neutral_tone_map(self):
        self.assert_follows_through("neutral")

    def test_a_colour_that_other_lights_forbid_is_said_to_be_out_of_reach(self):
        self.pick()
        self.type_into("pixel colour", "#800000")
        self.assert_shows_nearly((0x80, 0, 255))
        self.assertTrue(self.rectangle_of("out of reach"))

    def test_it_works_on_a_traced_picture_under_a_warm_light(self):
        self.pick(RIG.replace("// A rig.", '"render": {"method": "trace", "samples": 1},')
                     .replace("1.0", '1.0, "temperature": 3000'))
        self.type_into("pixel colour", "#8040ff")
        self.assert_shows_nearly((0x80, 0x40, 255))

    def test_a_keyed_light_gets_a_key(self):
        self.pick(RIG.replace("1.0", '{"keys": [[0, 1], [900, 1]]}'))
        self.type_into("pixel colour", "#8000ff")
        self.assert_shows_nearly((0x80, 0, 255))
        self.save()
        keys = parsed(self.read())["lights"][1]["intensity"]["keys"]
        self.assertEqual(keys[-1], [900, 1])
        self.assert_near(keys[-2][1], linear(0x80), within=0.005)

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
