"""probe, sweep, sequences, scene tests, and the exit statuses."""
import html
import json
import shutil
from xml.etree import ElementTree

import numpy

from support.harness import FRONT, ROOT, Case, flat, srgb
from support.vulkan import ValidationLayer


class Commands(Case):
    def test_a_probe_adds_up_and_gives_reasons(self):
        lamp = {"type": "point", "position": [0, 0, -2]}
        self.write({"camera": FRONT, "lights": [
            lamp, {**lamp, "enabled": False}, {**lamp, "range": 1}, {**lamp, "type": "spot"},
            {**lamp, "position": [0, 0, 2]}, {**lamp, "position": [2, 0, -2], "shadows": True}],
            "entities": [{"name": "wall", "mesh": "quad"}, {"mesh": "cube", "position": [1, 0, -1]}]})
        probe = json.loads(self.call("probe", "s.json", 32, 32, "--size", "65x65", "--format", "json").stdout)
        self.assertEqual([light["reason"] for light in probe["lights"]],
                         [None, "disabled", "out of range", "outside the cone", "behind the surface", "in shadow"])
        total = numpy.sum([probe["ambient"], probe["lights"][0]["diffuse"], probe["lights"][0]["specular"]], axis=0)
        self.near(total, 0.08 + 0.8 / 4 + 0.25 / 4, 1e-4)
        self.near(probe["srgb"], srgb(total))
        self.assertEqual(probe["entity"], "wall")

    def test_a_sweep_has_each_value_and_a_sequence_can_be_split(self):
        self.write(flat(1))
        self.call("sweep", "s.json", "--vary", "entities.0.material.diffuse=0:1:3", "--size", "64x64", "-o", "o.png")
        self.near(self.picture()[36, [36, 104, 172]], srgb(numpy.array([[0], [0.5], [1]])))
        common = ("render", "s.json", "--size", "64x64", "--fps", 1, "--set", "entities.0.spin=[0,0,20]", "--frames")
        self.call(*common, 3, "-o", "a%02d.png")
        self.call(*common, 1, "--start", 2, "-o", "b%02d.png")
        self.assertTrue((self.picture("a02.png") == self.picture("b02.png")).all())
        self.assertTrue((self.picture("a02.png") != self.picture("a01.png")).any())

    def test_each_expectation_can_fail(self):
        self.write({**flat(1), "render": {"size": [64, 64]}, "tests": [
            {"name": "<b>count", "entities": 2}, {"name": "entity", "pixels": [{"at": [0, 0], "entity": "x"}]},
            {"name": "color", "pixels": [{"at": [32, 32], "color": "#f00"}]}, {"name": "image", "image": True}]})
        self.assertIn("0 passed, 4 failed", self.call("test", ".", "--junit", "j.xml", "--report", "r", status=1).stdout)
        self.assertEqual(ElementTree.parse(self.folder / "j.xml").find(".//testcase").get("name"), "<b>count")
        self.assertNotIn("<b>", (self.folder / "r/index.html").read_text())
        self.assertIn("<b>count", html.unescape((self.folder / "r/index.html").read_text()))
        self.assertFalse((self.folder / "refs").exists())
        self.call("test", "s.json", "--update", status=1)
        self.assertIn(b"tEXtAdapter", (self.folder / "refs/s/image.png").read_bytes())
        self.assertIn("1 passed", self.call("test", "s.json", status=1).stdout)

    def test_a_long_run_ends_with_its_failures(self):
        for i in range(11):
            self.write({"render": {"size": [8, 8]}, "tests": [{"name": "t", "entities": int(i == 1)}]}, f"{i}.json")
        self.assertRegex(self.call("test", ".", status=1).stdout, r"failed:\n.*\b1.json: t\n10 passed, 1 failed\n\Z")

    def test_the_default_tolerance_sees_small_changes(self):
        for folder in ("scenes", "assets"):
            shutil.copytree(ROOT / folder, self.folder / folder)
        for scene, change, named in (("lighting", "lights.sun.intensity=1.05", "diffuse"),
                                     ("cubes", "entities.player.visible=false", "entities.player is in the reference")):
            self.assertIn(named, self.call("test", f"scenes/{scene}.json", "--set", change, status=1).stdout)

    def test_statuses(self):
        self.write(flat(1))
        self.call("render", "s.json", status=2)
        self.call("render", "s.json", "-o", "o.png", "--size", "9000x1", status=2)
        self.assertIn("device was lost", self.call("test", "s.json", status=3, DIORAMA_TEST_LOSE_DEVICE="1").stderr)
        no_driver = self.call("render", "s.json", "-o", "o.png", status=3, VK_ICD_FILENAMES="/none.json")
        self.assertRegex(no_driver.stderr, r"\A.*mesa-vulkan-drivers.*\n\Z")
        self.assertRegex(self.call("s.json", status=3).stderr, r"\A.*no display.*\n\Z")

    def test_drawing_more_frames_takes_no_more_memory(self):
        self.write('#include "surface.hlsli"\ncbuffer Params { float2 k = 1; };\nTexture2D t;\n'
                   "void surface(SurfaceInput i, inout Surface s) {\n"
                   "  [branch] if (k.x > k.y) { s.diffuse = t.SampleLevel(linear_clamp, i.uv, 0).rgb; } }\n"
                   "void post(PostInput i, inout float3 c) { [loop] for (int n = 0; n < k.x; n++) { c *= k.y; } }", "m.hlsl")
        self.write({"render": {"post_shader": "m.hlsl", "bloom": 1}, "entities": [
            {"mesh": "cube", "grid": {"count": [26, 26, 26]}}, {"mesh": "cube", "material": {"shader": "m.hlsl"}}]})
        peaks = [json.loads(self.call("bench", "s.json", "--size", "16x16", "--frames", frames, "--format", "json").stdout)
                 ["host_bytes"] for frames in (1, 5, 105)]  # The first run fills the caches.
        self.assertLess(peaks[2] - peaks[1], 8 << 20)

    def test_the_validation_layer_is_silent(self):
        layer = ValidationLayer(self.folder)
        for scene in ("showcase", "night", "materials"):
            done = self.call("probe", ROOT / f"scenes/{scene}.json", 32, 40, "--size", "64x64", **layer.env)
            self.assertEqual(done.stderr, "")
            self.assertRegex(done.stdout, r"\Apixel ")
            self.assertEqual(layer.take_complaints(), [])
