"""Mirrored, sheared and spinning entities."""
import math
from fractions import Fraction

import numpy

from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, VIEW_HEIGHT, dark_room, unlit

ROUNDING = 0.5


class Normals(DrawingCase):
    def test_a_mirrored_cube_shows_its_lit_outside(self):
        cube = {"mesh": "cube", "material": MATTE}
        rows = {"by its own scale": {**cube, "scale": [-1, 1, 1]},
                "by its parent's": {"scale": [1, 1, -1], "children": [cube]}}
        for name, entity in rows.items():
            with self.subTest(name):
                picture = self.render(dark_room([entity], [HEAD_ON_SUN]))
                self.assert_color(picture[CENTER], srgb(MATTE_DIFFUSE), ROUNDING)

    def test_a_normal_stays_square_to_a_sheared_surface(self):
        stretch = 3
        quad = {"mesh": "quad", "material": MATTE, "rotation": [0, 45, 0]}
        scene = dark_room([{"scale": [stretch, 1, 1], "children": [quad]}], [HEAD_ON_SUN])
        # The surface now runs `stretch` units across for each unit of depth.
        n_dot_l = stretch / math.hypot(stretch, 1)
        self.assert_color(self.render(scene)[CENTER], srgb(MATTE_DIFFUSE * n_dot_l), ROUNDING)


class LongSpin(DrawingCase):
    """After a million seconds, a float has too few digits for the time or for the angle."""

    TIME = "1000000.03"
    SPIN = [0, 0, 33.3]
    DEGREES = float(Fraction("33.3") * Fraction(TIME) % 360)
    ARM_LENGTH = 1.5

    def arm(self, **motion):
        tip = {"name": "tip", "mesh": "quad", "scale": 0.3, "position": [self.ARM_LENGTH, 0, 0],
               "material": unlit()}
        return dark_room([{**motion, "children": [tip]}])

    def test_dump_has_the_angle(self):
        _, tip = self.dump(self.arm(spin=self.SPIN), "--time", self.TIME)["entities"]
        x, y, _ = tip["position"]
        self.assertAlmostEqual(math.degrees(math.atan2(y, x)) % 360, self.DEGREES, 3)

    def test_the_picture_has_the_angle(self):
        side = 400
        spun = self.render(self.arm(spin=self.SPIN), "--time", self.TIME, size=(side, side))
        turned = self.render(self.arm(rotation=[0, 0, self.DEGREES]), size=(side, side))
        tips = [numpy.argwhere(picture[..., 0] > 127).mean(axis=0) for picture in (spun, turned)]
        arm_pixels = self.ARM_LENGTH * side / VIEW_HEIGHT
        self.assertLess(math.degrees(math.dist(*tips) / arm_pixels), 0.05)

    def test_a_scene_test_is_run_at_its_time_to_the_last_digit(self):
        # A float would make the time 1200000, a quarter of a turn short of straight up.
        test = {"name": "t", "size": [64, 64], "time": 1200000.03,
                "pixels": [{"at": [32, 8], "entity": "tip"}]}
        self.write({**self.arm(spin=[0, 0, 3000]), "tests": [test]})
        self.call("test", "s.json")
