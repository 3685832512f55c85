"""`diorama test`: what it checks, what it reports, and the references that it writes."""
import base64
import html
import io
import re
import shutil
from xml.etree import ElementTree

from PIL import Image

from support import model_files
from support.case import BAD_INPUT, SUCCESS, Case
from support.colors import BLUE, GREEN
from support.folders import ROOT
from support.scenes import patch

SIDE = 16
REFERENCE = "refs/s/t.png"


def with_tests(scene, *tests):
    return {**scene, "render": {"size": [SIDE, SIDE]}, "tests": list(tests)}


def in_the_middle(color):
    return [{"at": [SIDE // 2, SIDE // 2], "color": color}]


class SceneTestCase(Case):
    def run_tests(self, scene, *options, status=SUCCESS):
        self.write(scene)
        return self.call("test", "s.json", *options, status=status)

    def failures(self, scene, *options):
        return self.run_tests(scene, *options, status=BAD_INPUT).stdout


class Expectations(SceneTestCase):
    def test_each_one_can_fail(self):
        rows = {"the count": {"entities": 2},
                "a pixel's entity": {"pixels": [{"at": [0, 0], "entity": "x"}]},
                "a pixel's colour": {"pixels": in_the_middle("#f00")},
                "a pixel outside the picture": {"pixels": [{"at": [SIDE, 0], "entity": False}]},
                "a missing reference": {"image": True}}
        for name, expectation in rows.items():
            with self.subTest(name):
                self.assertIn("0 passed, 1 failed",
                              self.failures(with_tests(patch(1), {"name": "t", **expectation})))

    def test_the_default_tolerance_sees_small_changes_and_names_them(self):
        for folder in ("scenes", "assets"):
            shutil.copytree(ROOT / folder, self.folder / folder)
        rows = (("lighting", "lights.sun.intensity=1.05", "lights.sun.intensity: 1 -> 1.05"),
                ("cubes", "entities.player.visible=false", "entities.player is in the reference"))
        for sample, change, named in rows:
            with self.subTest(change):
                done = self.call("test", f"scenes/{sample}.json", "--set", change, status=BAD_INPUT)
                self.assertIn(named, done.stdout)

    def test_a_samples_reference_has_the_values_that_its_scene_has_now(self):
        done = self.call_json("test", ROOT / "scenes/cubes.json", "--set=render.exposure=1",
                              status=BAD_INPUT)
        self.assertEqual([change["path"] for change in done["tests"][0]["changes"]],
                         ["render.exposure"])

    def test_a_stated_tolerance_is_exact_in_levels_and_in_pixels(self):
        self.run_tests(with_tests(patch("#808080"), {"name": "t", "image": True}), "--update")
        change, changed_pixels = 0x85 - 0x80, (SIDE // 4) ** 2
        rows = ((change, 0, SUCCESS), (change - 1, changed_pixels, SUCCESS),
                (change - 1, changed_pixels - 1, BAD_INPUT))
        for level, pixels, status in rows:
            with self.subTest(level=level, pixels=pixels):
                test = {"name": "t", "image": True, "tolerance": {"level": level, "pixels": pixels}}
                self.run_tests(with_tests(patch("#858585"), test), status=status)


class References(SceneTestCase):
    IMAGE_TEST = {"name": "t", "entities": 1, "image": True}

    def test_none_is_written_without_update(self):
        self.failures(with_tests(patch(1), self.IMAGE_TEST))
        self.assertFalse((self.folder / "refs").exists())

    def test_update_writes_one_that_names_the_adapter_even_if_another_test_fails(self):
        scene = with_tests(patch(1), {"name": "other", "entities": 2}, self.IMAGE_TEST)
        self.failures(scene, "--update")
        self.assertIn(b"tEXtAdapter", self.read_bytes(REFERENCE))
        self.assertIn("1 passed, 1 failed", self.failures(scene))

    def test_update_leaves_the_reference_of_a_test_that_fails_otherwise(self):
        self.run_tests(with_tests(patch(1), self.IMAGE_TEST), "--update")
        before = self.read_bytes(REFERENCE)
        self.assertIn("was not updated", self.failures(with_tests({}, self.IMAGE_TEST), "--update"))
        self.assertEqual(self.read_bytes(REFERENCE), before)

    def test_two_tests_cannot_share_one(self):
        scene = with_tests({}, {"name": "a", "image": "r.png"}, {"name": "b", "image": "r.png"})
        self.assertIn("already the reference of", self.failures(scene, "--update"))

    def test_a_tests_name_cannot_lead_out_of_the_folder(self):
        self.run_tests(with_tests({}, {"name": "../t", "image": True}), "--update")
        reference, = self.folder.rglob("*.png")
        self.assertEqual(reference.parent, self.folder / "refs/s")


class Reports(SceneTestCase):
    def test_the_page_has_the_expected_the_actual_and_the_difference(self):
        test = {"name": "t", "image": True}
        self.run_tests(with_tests(patch("#0f0"), test), "--update")
        self.failures(with_tests(patch("#00f"), test), "--report", "r")
        middles = set()
        for encoded in re.findall(r'src="data:image/png;base64,(.*?)"', self.read("r/index.html")):
            with Image.open(io.BytesIO(base64.b64decode(encoded))) as picture:
                middles.add(picture.convert("RGB").getpixel((SIDE // 2, SIDE // 2)))
        self.assertEqual(len(middles), 3)
        self.assertIn(GREEN, middles)
        self.assertIn(BLUE, middles)

    def test_markup_in_a_tests_name_is_escaped(self):
        name = "<b>count"
        self.failures(with_tests({}, {"name": name, "entities": 2}),
                      "--junit", "j.xml", "--report", "r")
        junit = ElementTree.parse(self.folder / "j.xml")
        self.assertEqual(junit.find(".//testcase").get("name"), name)
        self.assertNotIn("<b>", self.read("r/index.html"))
        self.assertIn(name, html.unescape(self.read("r/index.html")))

    def test_a_long_run_ends_with_its_failures(self):
        for number in range(11):
            self.write(with_tests({}, {"name": "t", "entities": 0}), f"{number}.json")
        self.write(with_tests({}, {"name": "t", "entities": 1}), "1.json")
        self.assertRegex(self.call("test", ".", status=BAD_INPUT).stdout,
                         r"failed:\n.*\b1.json: t\n10 passed, 1 failed\n\Z")

    def test_a_missing_texture_is_reported_once_for_all_tests(self):
        self.write(model_files.obj(mtl="m.mtl"), "m.obj")
        self.write("newmtl paint\nmap_Kd gone.png\n", "m.mtl")
        scene = with_tests({"entities": [{"mesh": {"file": "m.obj"}}]},
                           {"name": "a", "image": True}, {"name": "b", "set": {"render.msaa": 1}})
        self.assertEqual(self.run_tests(scene, "--update").stderr.count("gone.png"), 1)


class Settings(SceneTestCase):
    RED_BY_NAME = with_tests(
        {**patch("$c"), "values": {"c": "#f00"}},
        {"name": "changed", "set": {"values.c": "#0f0"}, "pixels": in_the_middle("#0f0")},
        {"name": "plain", "set": {}, "pixels": in_the_middle("#f00")},
        {"name": "other", "set": {"render.msaa": 1}, "pixels": in_the_middle("#f00")})

    def test_each_test_starts_from_the_file(self):
        done = self.run_tests(self.RED_BY_NAME, "--set", "tests.plain.time=1")
        self.assertIn("3 passed", done.stdout)

    def test_the_command_lines_set_comes_after_a_tests_own(self):
        self.assertIn("2 passed, 1 failed", self.failures(self.RED_BY_NAME, "--set=values.c=#f00"))

    def test_an_error_in_a_tests_set_is_at_its_line(self):
        self.assertIn("s.json:2:15: error",
                      self.failures('{"tests": [{"name": "t", "set": {\n"camera.fov": -1}}]}'))

    def test_a_test_that_sets_something_of_the_tests_is_warned_of(self):
        done = self.run_tests(with_tests({}, {"name": "t", "set": {"tests.t.time": 1}}))
        self.assertIn("a test cannot change the tests", done.stderr)

    def test_a_path_starts_at_the_file_that_holds_it(self):
        self.write_image([BLUE, BLUE], "rig/sky.png")
        self.write({"values": {"picture": "sky.png"}}, "rig/a.json")
        self.run_tests(with_tests({"include": ["rig/a.json"]}, {
            "name": "t", "set": {"environment.sky": "$picture"}, "pixels": in_the_middle("#00f")}))
