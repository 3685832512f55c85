"""What happens to a pixel after it is shaded: resolving edges, the views of data, and the report of NaN."""
import json
import re

import numpy

from support.harness import FRONT, Case, flat, srgb

# At 64 pixels for 4 units, the white quad ends halfway across column 32.
HALF_COVERED = {"camera": FRONT, "environment": {"background": 0}, "entities": [
    {"mesh": "quad", "scale": 2, "position": [-1 + 1 / 32, 0, 0], "material": {"shading": "unlit"}}]}
LEFT_HALF_IS_NAN = "void surface(SurfaceInput i, inout Surface s) { s.%s = sqrt(i.position.x); }"


class Edges(Case):
    def test_a_half_covered_pixel_has_half_the_light(self):
        for options in ((), ("--set", "render.exposure=1e-9")):
            with self.subTest(options):
                self.near(self.render(HALF_COVERED, *options, size="64x64")[32, 31:34], [[255], [srgb(0.5)], [0]], 0.5)

    def test_raw_levels_are_averaged_as_they_are(self):
        self.near(self.render(HALF_COVERED, "--set", "render.color_space=raw", size="64x64")[32, 32], 127.5)


class DataViews(Case):
    def test_nothing_that_is_meant_for_light_alters_them(self):
        self.write("void post(PostInput i, inout float3 color) { color = 1 - color; }", "p.hlsl")
        scene = {"camera": FRONT, "entities": [{"mesh": "sphere", "scale": 3}]}
        inside = numpy.s_[20:45, 20:45]
        for view in ("normal", "uv", "depth"):
            plain = self.render(scene, "--set", "render.view=" + view)
            self.assertGreater(plain[inside].std(axis=(0, 1)).max(), 1)
            for setting in ("exposure=2", "tone_map=aces", "bloom=1", "post_shader=p.hlsl", "transparent=true"):
                with self.subTest(view=view, setting=setting):
                    picture = self.render(scene, "--set", "render.view=" + view, "--set", "render." + setting)
                    self.near(picture[inside], plain[inside][..., :3])

    def test_a_normal_is_its_half_plus_a_half(self):
        scene = {**flat(1), "render": {"view": "normal", "exposure": 2}}
        scene["entities"].append({"mesh": "quad", "position": [1.5, 0, 0], "material": {"opacity": 0.5}})
        self.near(self.render(scene)[32, 32], [127.5, 127.5, 0])


class Nans(Case):
    def draw(self, scene, *options):
        self.write(scene)
        return self.call("render", "s.json", "-o", "o.png", "--size", "64x64", *options).stderr

    def wall(self, **material):
        return {"camera": FRONT, "entities": [{"mesh": "quad", "scale": 4, "material": {"shader": "m.hlsl", **material}}]}

    def test_the_pixels_are_counted_and_drawn_black_in_every_target(self):
        self.write(LEFT_HALF_IS_NAN % "emissive", "m.hlsl")
        for material, setting in (({}, "msaa=4"), ({}, "msaa=1"), ({}, "exposure=1"), ({}, "bloom=1"),
                                  ({"alpha_mode": "blend"}, "msaa=4"), ({"alpha_mode": "blend"}, "color_space=raw")):
            with self.subTest(material=material, setting=setting):
                said = self.draw(self.wall(**material), "--set", "render." + setting)
                self.assertIn("warning: entities.0.material.shader: this shader gives NaN (not a number) at 2048 pixels", said)
                self.assertEqual(self.picture()[..., 3].min(), 255)
                self.assertLess(self.picture()[32, 2, 0], 255 if "bloom" in setting else 1)

    def test_a_normal_or_an_opacity_that_is_nan_is_reported(self):
        for member, mode in (("normal", "opaque"), ("normal", "blend"), ("opacity", "blend"), ("opacity", "mask")):
            with self.subTest(member=member, mode=mode):
                self.write(LEFT_HALF_IS_NAN % member, "m.hlsl")
                self.assertIn("at 2048 pixels", self.draw(self.wall(alpha_mode=mode)))

    def test_a_post_shader_is_named(self):
        self.write("void post(PostInput i, inout float3 color) { color = sqrt(i.uv.y - 0.25); }", "p.hlsl")
        self.assertRegex(self.draw({"render": {"post_shader": "p.hlsl"}}), "render.post_shader: this shader .* at 1024 pixels")

    def test_of_two_shaders_the_guilty_one_is_named(self):
        self.write(LEFT_HALF_IS_NAN % "emissive", "m.hlsl")
        self.write("void surface(SurfaceInput i, inout Surface s) {}", "sound.hlsl")
        scene = self.wall()
        scene["entities"].insert(0, {"mesh": "quad", "position": [1, 0, -1], "material": {"shader": "sound.hlsl"}})
        self.assertEqual(re.findall(r"warning: (\S+):", self.draw(scene)), ["entities.1.material.shader"])

    def test_a_sound_shader_and_a_hidden_nan_are_not_reported(self):
        self.write(LEFT_HALF_IS_NAN % "emissive", "m.hlsl")
        scene = self.wall()
        scene["entities"].append({"mesh": "quad", "scale": 4, "position": [-1.5, 0, -1]})
        self.assertEqual(self.draw(scene), "")


class Probes(Case):
    def test_an_input_that_only_the_probes_variant_uses_is_bound(self):
        for source in ("cbuffer Params { float k = 0.5; };\nvoid surface(SurfaceInput i, inout Surface s) { s.roughness = k; }",
                       "Texture2D t;\nvoid surface(SurfaceInput i, inout Surface s) {\n"
                       "s.metallic = t.Sample(linear_clamp, i.uv).r; }"):
            with self.subTest(source):
                self.write(source, "m.hlsl")
                self.write({"camera": FRONT, "entities": [{"name": "wall", "mesh": "quad", "material": {"shader": "m.hlsl"}}]})
                probe = json.loads(self.call("probe", "s.json", 32, 32, "--size", "64x64", "--format", "json").stdout)
                self.assertEqual(probe["entity"], "wall")
                self.near(probe["srgb"], srgb(numpy.array(probe["linear"])))
