"""Pixels where a user's shader gives NaN are counted, and the shader is named."""
import re

from support.drawing import DrawingCase
from support.scenes import FRONT, VIEW_HEIGHT, post_shader, surface_shader

SIDE = 64
HALF_THE_PIXELS = SIDE * SIDE // 2


def shaded_wall(**material):
    quad = {"mesh": "quad", "scale": VIEW_HEIGHT, "material": {"shader": "m.hlsl", **material}}
    return {"camera": FRONT, "entities": [quad]}


class Nans(DrawingCase):
    def make_left_half_nan(self, member):
        self.write(surface_shader(f"s.{member} = sqrt(i.position.x);"), "m.hlsl")

    def warnings(self, scene, *options):
        return self.draw(scene, *options, size=(SIDE, SIDE))

    def test_the_pixels_are_counted_and_drawn_black_in_every_target(self):
        self.make_left_half_nan("emissive")
        rows = (("opaque", "msaa=4"), ("opaque", "msaa=1"), ("opaque", "exposure=1"),
                ("opaque", "bloom=1"), ("blend", "msaa=4"), ("blend", "color_space=raw"))
        for mode, setting in rows:
            with self.subTest(mode=mode, setting=setting):
                said = self.warnings(shaded_wall(alpha_mode=mode), "--set=render." + setting)
                self.assertIn("warning: entities.0.material.shader: this shader gives NaN "
                              f"(not a number) at {HALF_THE_PIXELS} pixels", said)
                self.assertEqual(self.alpha().min(), 255)
                brightest = 254 if setting == "bloom=1" else 0  # The right half glows onto it.
                self.assertLessEqual(self.picture()[SIDE // 2, 2].max(), brightest)

    def test_a_normal_or_an_opacity_that_is_nan_is_reported(self):
        rows = (("normal", "opaque"), ("normal", "blend"), ("opacity", "blend"),
                ("opacity", "mask"))
        for member, mode in rows:
            with self.subTest(member=member, mode=mode):
                self.make_left_half_nan(member)
                self.assertIn(f"at {HALF_THE_PIXELS} pixels",
                              self.warnings(shaded_wall(alpha_mode=mode)))

    def test_a_post_shader_is_named(self):
        self.write(post_shader("color = sqrt(i.uv.y - 0.25);"), "p.hlsl")
        top_quarter = SIDE * SIDE // 4
        self.assertRegex(self.warnings({"render": {"post_shader": "p.hlsl"}}),
                         f"render.post_shader: this shader .* at {top_quarter} pixels")

    def test_of_two_shaders_the_guilty_one_is_named(self):
        self.make_left_half_nan("emissive")
        self.write(surface_shader(""), "sound.hlsl")
        scene = shaded_wall()
        scene["entities"].insert(0, {"mesh": "quad", "position": [1, 0, -1],
                                     "material": {"shader": "sound.hlsl"}})
        self.assertEqual(re.findall(r"warning: (\S+):", self.warnings(scene)),
                         ["entities.1.material.shader"])

    def test_a_nan_that_is_hidden_behind_something_is_not_reported(self):
        self.make_left_half_nan("emissive")
        scene = shaded_wall()
        scene["entities"].append({"mesh": "quad", "scale": 4, "position": [-1.5, 0, -1]})
        self.assertEqual(self.warnings(scene), "")
