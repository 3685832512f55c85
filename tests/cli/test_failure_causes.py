"""A test that fails against its reference names the values that have changed, and their lines."""
import html
import json
from xml.etree import ElementTree

from PIL import Image, PngImagePlugin

from support.case import BAD_INPUT, Case
from support.colors import BLUE, RED
from support.scenes import FRONT

STUDIO = """{ "camera": %s, "render": { "size": [16, 16] },
  "tests": [{ "name": "picture", "image": true }],
  "lights": [{ "name": "sun", "type": "directional", "direction": [0, 0, 1] }]
}""" % json.dumps(FRONT)
BRIGHTER = STUDIO.replace("[0, 0, 1]", '[0, 0, 1], "intensity": 1.1')
CAUSE = "lights.sun.intensity: 1 -> 1.1 (_studio.json:3)"
FLOOR = {"name": "floor", "mesh": "quad", "scale": 4, "material": {"diffuse": 0.4, "specular": 0}}
SCENES = ("a.json", "b.json", "rooms/c.json")
REFERENCE = "refs/a/picture.png"


class Causes(Case):
    def setUp(self):
        super().setUp()
        self.write(STUDIO, "_studio.json")
        for name in SCENES:
            self.write_scene(name)
        self.call("test", *SCENES, "--update")

    def write_scene(self, name="a.json", **more):
        studio = "../" * name.count("/") + "_studio.json"
        self.write({"include": [studio], "entities": [FLOOR], **more}, name)

    def failures(self, *arguments):
        return self.call("test", *(arguments or ["a.json"]), status=BAD_INPUT).stdout

    def resave_reference(self, change=lambda picture: picture, **notes):
        with Image.open(self.folder / REFERENCE) as picture:
            info = PngImagePlugin.PngInfo()
            for key, text in {**picture.text, **notes}.items():
                if key == "Adapter":
                    info.add_text(key, text)
                elif text:
                    info.add_itxt(key, text, zip=key == "Values")
            change(picture.copy()).save(self.folder / REFERENCE, pnginfo=info)

    def test_a_shared_change_is_said_once_and_the_floor_is_not_blamed(self):
        self.write(BRIGHTER, "_studio.json")
        said = self.failures(*SCENES)
        self.assertEqual(said.count(CAUSE), 1)
        self.assertIn("in 3 failed tests: a.json: picture; b.json: picture; rooms/c.json", said)
        self.assertNotIn("floor", said)

    def test_the_change_that_most_tests_share_comes_first(self):
        self.write(BRIGHTER, "_studio.json")
        self.write_scene(camera={"speed": 9})
        self.assertRegex(self.failures(*SCENES),
                         r"(?s)lights.sun.*camera.speed: 5 -> 9.* 1 failed t")

    def test_the_page_has_it_once_and_junit_and_json_have_it_for_each_test(self):
        self.write(BRIGHTER, "_studio.json")
        results = self.call_json("test", *SCENES, "--report=r", "--junit=j.xml", status=BAD_INPUT)
        self.assertEqual(html.unescape(self.read("r/index.html")).count(CAUSE), 1)
        failures = ElementTree.parse(self.folder / "j.xml").findall(".//failure")
        self.assertEqual([failure.text.split("\n")[0] for failure in failures], [CAUSE] * 3)
        change = {"path": "lights.sun.intensity", "old": 1, "new": 1.1, "source": "_studio.json:3"}
        self.assertEqual([test["changes"] for test in results["tests"]], [[change]] * 3)

    def test_markup_in_a_change_stays_text(self):
        self.write(BRIGHTER, "_studio.json")
        self.write_scene(materials={"<b>": {}})
        self.failures("a.json", "--report=r")
        self.assertNotIn("<b>", self.read("r/index.html"))
        self.assertIn("materials.<b>", html.unescape(self.read("r/index.html")))

    def test_a_value_that_goes_back_to_its_default_is_named(self):
        self.write(BRIGHTER, "_studio.json")
        self.call("test", "a.json", "--update")
        self.write(STUDIO, "_studio.json")
        self.assertIn("lights.sun.intensity: 1.1 -> 1 (_studio.json:3)", self.failures())

    def test_the_tests_own_set_and_time_are_named_and_no_other_tests(self):
        self.write_scene(tests=[{"name": "picture", "time": 2, "set": {"render.exposure": 1}},
                                {"name": "other", "time": 3}])
        changes = self.call_json("test", "a.json", status=BAD_INPUT)["tests"][0]["changes"]
        self.assertEqual([change["path"] for change in changes],
                         ["render.exposure", "tests.picture.time"])

    def test_a_changed_asset_is_named(self):
        self.write_image(RED)
        self.write_scene(entities=[{**FLOOR, "material": {"diffuse_map": "t.png"}}])
        self.call("test", "a.json", "--update")
        self.write_image(BLUE)
        self.assertIn('files["t.png"]: "', self.failures())

    def test_with_no_change_it_says_so_and_names_the_adapter_and_the_entities(self):
        self.resave_reference(lambda picture: picture.point(lambda level: level // 2),
                              Adapter="Old card")
        self.assertRegex(self.failures(),
                         "no value or asset has changed .* on Old card\n.* of them show floor")

    def test_a_reference_with_no_values_or_damaged_ones_still_works(self):
        for values in ("", "{", '{"values": [[5, "a", "1"]], "files": []}',
                       '{"values": [[0, "a", "<"]], "files": []}',
                       '{"values": [[0, null, "1"]], "files": []}'):
            with self.subTest(values):
                self.resave_reference(Values=values)
                self.write(STUDIO, "_studio.json")
                self.call("test", "a.json")
                self.write(BRIGHTER, "_studio.json")
                self.assertRegex(self.failures(),
                                 "does not say which values made it\n.* of them show floor")

    def test_values_past_the_limit_are_left_out_of_the_reference(self):
        self.write_scene(entities=[FLOOR, {"name": "x" * 17 * 2 ** 20}])
        (self.folder / REFERENCE).unlink()
        self.call("test", "a.json", "--update")
        self.assertNotIn(b"iTXtValues", self.read_bytes(REFERENCE))

    def test_the_stored_form_of_the_values_is_still_read(self):
        self.resave_reference(Values='{"values": [[0, "lights", "["], [1, "sun", "{"], '
                                     '[2, "intensity", "7"]], "files": []}')
        self.write(BRIGHTER, "_studio.json")
        self.assertIn("lights.sun.intensity: 7 -> 1.1", self.failures())
