"""Colour temperature, the AgX tone map, and the blurred sky."""
import numpy

from support import radiance
from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.optics import XYZ_TO_RGB
from support.scenes import HEAD_ON_SUN, unlit, wall

LUMINANCE = numpy.array([0.2126, 0.7152, 0.0722])

# The CIE's x and y of a black body, by its kelvin.
BLACK_BODIES = {2000: (0.5267, 0.4133), 2856: (0.4476, 0.4074), 6500: (0.3135, 0.3237),
                10000: (0.2807, 0.2884), 20000: (0.2565, 0.2577)}


class Temperature(DrawingCase):
    def radiance_at(self, kelvin, **members):
        light = {"type": "point", "temperature": kelvin, **members}
        return numpy.array(self.dump({"lights": [light]})["lights"][0]["radiance"])

    def test_it_has_the_black_bodys_color(self):
        for kelvin, expected in BLACK_BODIES.items():
            with self.subTest(kelvin):
                xyz = numpy.linalg.solve(XYZ_TO_RGB, self.radiance_at(kelvin))
                self.assert_near(xyz[:2] / xyz.sum(), expected, 0.002)

    def test_its_luminance_is_1_even_for_an_ember(self):
        for kelvin in (1000, 3000, 20000):
            with self.subTest(kelvin):
                self.assert_near(self.radiance_at(kelvin) @ LUMINANCE, 1)
                self.assertGreaterEqual(self.radiance_at(kelvin).min(), 0)

    def test_it_multiplies_the_color_in_the_picture(self):
        sun = {**HEAD_ON_SUN, "temperature": 3000, "color": [0.2, 0.4, 1]}
        picture = self.render(wall({"diffuse": 1, "specular": 0}, [sun]))
        self.assert_color(picture[CENTER], srgb(self.radiance_at(3000) * sun["color"]))

    def test_it_has_limits(self):
        self.assert_refused({"lights": [{"type": "point", "temperature": 999}]}, "1000 to 20000")


def agx_of_grey(light):
    """Sobotka's sigmoid, with its pivot at middle grey, a slope of 2 and powers of 3 and 3.25."""
    place = (numpy.log2(light / 0.18) + 10) / 16.5
    pivot = 10 / 16.5
    room, power = (1 - pivot, 3.25) if place > pivot else (pivot, 3)
    scale = ((2 * room) ** -power * ((2 * room / 0.5) ** power - 1)) ** (-1 / power)
    step = 2 * (place - pivot) / scale
    return 255 * (0.5 + scale * step / (1 + abs(step) ** power) ** (1 / power))


class Agx(DrawingCase):
    def mapped(self, color, stops=0):
        scene = {**wall(unlit(color)), "render": {"tone_map": "agx", "exposure": stops}}
        return self.render(scene)[CENTER]

    def test_greys_follow_its_sigmoid(self):
        for stops in (-5, -2, 0, 2, 5):
            with self.subTest(stops):
                self.assert_color(self.mapped(0.18, stops), agx_of_grey(0.18 * 2 ** stops), 3)

    def test_a_pure_color_goes_toward_white_as_it_brightens(self):
        dim, bright = self.mapped([0, 0, 1], -3), self.mapped([0, 0, 1], 6)
        self.assertLess(dim[0], dim[2] / 4)
        self.assertGreater(bright[0], 200)


class SkyBlur(DrawingCase):
    def half_lit(self, **environment):
        """The sky is white to the right of +Z, and black to the left."""
        self.write(radiance.encode([[[0] * 3] * 64 + [[1] * 3] * 64] * 64), "sky.hdr")
        return {"camera": {"position": [0, 0, -10], "fov": 90}, "lights": [],
                "environment": {"sky": "sky.hdr", **environment}}

    def test_at_1_the_camera_sees_what_a_matte_surface_would(self):
        for lights_scene in (True, False):
            with self.subTest(lights_scene):
                row = self.render_light(self.half_lit(sky_blur=1, sky_light=lights_scene))[32, :, 0]
                slope = (numpy.arange(65) - 32) / 32.5
                self.assert_near(row, (1 + slope / numpy.hypot(1, slope)) / 2, 0.03)

    def test_more_blurs_more(self):
        beside_edge = [self.render_light(self.half_lit(sky_blur=blur))[32, 26, 0]
                       for blur in (0, 0.3, 0.6)]
        self.assertEqual(beside_edge[0], 0)
        self.assertTrue(0.01 < beside_edge[1] < beside_edge[2] < 0.5, beside_edge)

    def test_a_mirror_still_shows_it_sharp(self):
        chrome = {"shading": "pbr", "diffuse": 1, "metallic": 1, "roughness": 0}
        ball = {"entities": [{"mesh": "sphere", "scale": 12, "material": chrome}]}
        middle = (slice(20, 45), slice(20, 45))
        sharp = self.render({**self.half_lit(), **ball})[middle]
        self.assertGreater(sharp.std(), 50)
        self.assert_color(self.render({**self.half_lit(sky_blur=1), **ball})[middle], sharp, 0)
