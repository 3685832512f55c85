"""Bloom spreads the part of the light that is above 1, and adds it to the picture."""
import numpy

from support.colors import srgb
from support.drawing import DrawingCase
from support.scenes import dark_room, wall

SIZE = (128, 128)
HDR_PRECISION = 2 / 128  # Of the value: an .hdr file keeps 7 or 8 bits, and cuts off the rest.


def glowing(light, color=1):
    return {"diffuse": 0, "emissive": color, "emissive_intensity": light}


def lamp(light, color=1):
    """A square of 32 pixels in the middle of the picture."""
    return dark_room([{"mesh": "quad", "material": glowing(light, color)}])


LAMP_RIGHT_EDGE = 80
MIDDLE_ROW = 64


class Bloom(DrawingCase):
    def bloomed(self, scene, strength, *options):
        return self.render_light(scene, f"--set=render.bloom={strength}", *options, size=SIZE)

    def test_even_light_gains_its_excess_times_the_strength(self):
        for light, strength in ((3, 1), (3, 0.5), (9, 0.25), (3, 0)):
            with self.subTest(light=light, strength=strength):
                expected = light + strength * (light - 1)
                self.assert_near(self.bloomed(wall(glowing(light)), strength), expected,
                                 expected * HDR_PRECISION)

    def test_light_of_1_or_less_does_not_glow(self):
        self.assert_near(self.bloomed(lamp(1), 1), self.bloomed(lamp(1), 0), 0)

    def test_exposure_counts_toward_the_excess(self):
        exposed = 0.75 * 2 ** 2
        expected = exposed + (exposed - 1)
        self.assert_near(self.bloomed(wall(glowing(0.75)), 1, "--set=render.exposure=2"), expected,
                         expected * HDR_PRECISION)

    def test_the_glow_fades_with_distance(self):
        outward = self.bloomed(lamp(5), 1)[MIDDLE_ROW, LAMP_RIGHT_EDGE::8, 0]
        self.assertTrue((numpy.diff(outward) < 0).all(), outward)

    def test_the_glow_is_the_same_on_every_side(self):
        light = self.bloomed(lamp(5), 1)[..., 0]
        for name, mirrored in (("across", light[:, ::-1]), ("down", light[::-1]),
                               ("diagonally", light.T)):
            with self.subTest(name):
                self.assert_near(mirrored / light, 1, 2 * HDR_PRECISION)

    def test_the_glow_keeps_the_lights_hue(self):
        red, green, blue = self.bloomed(lamp(5, [1, 0.5, 0]), 1)[MIDDLE_ROW, LAMP_RIGHT_EDGE + 4]
        self.assert_near([green / red, blue / red], [0.5, 0], HDR_PRECISION)

    def test_a_png_shows_the_same_glow_as_an_hdr_file(self):
        picture = self.render(lamp(5), "--set=render.bloom=1", size=SIZE)
        self.assertGreater(picture[MIDDLE_ROW, LAMP_RIGHT_EDGE + 4, 0], 50)
        self.assert_color(picture, srgb(self.bloomed(lamp(5), 1)), within=2)
