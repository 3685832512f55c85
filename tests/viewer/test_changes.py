"""In the window, the preview is what a save writes, and nothing loses an unsaved change."""
import json
import resource
import shutil
from pathlib import Path

from support.bad_inputs import ENDLESS_MACRO, SELF_HOLDING
from support.harness import flat
from support.inspector_harness import RIG, WALL, InspectorCase

DARK_SUN = RIG.replace("1.0", "0")


class ChangeCase(InspectorCase):
    def darken_sun(self):
        self.click("lights.sun")
        self.type_into("intensity", "0")
        self.shows("0000ff", *WALL)


class Saving(ChangeCase):
    def test_undo_goes_back_past_a_save_to_the_same_bytes(self):
        self.write(RIG, "rig.json")
        self.open('{ "include": ["rig.json"] }')
        self.darken_sun()
        self.save()
        self.assertEqual(json.loads(self.text())["lights"], [{"name": "sun", "intensity": 0}])
        self.step("key", "ctrl+z")
        self.shows("ff00ff", *WALL)
        self.save()
        self.assertEqual(self.text(), '{ "include": ["rig.json"] }')
        self.step("key", "ctrl+y")
        self.shows("0000ff", *WALL)

    def test_a_broken_next_scene_takes_no_change_from_the_last(self):
        self.write('{"lights": [{"name": "sun", "type": "point", "intensity": -1}]}', "next.json")
        before = (self.folder / "next.json").read_text()
        self.open(RIG, "next.json")
        self.click("lights.sun")
        self.point_at("intensity")
        self.step("key", "Next")
        self.until(lambda: self.traced("broken"), "the error")
        self.shows("1a1f26", *WALL)  # The empty window.
        for action in (("click", 1), ("key", "ctrl+s"), ("key", "Prior")):
            self.step(*action)
        self.shows("ff00ff", *WALL)
        self.assertEqual(((self.folder / "next.json").read_text(), self.text()), (before, RIG))

    def test_a_change_takes_the_place_of_a_set_that_would_hide_it(self):
        self.open(RIG, "--set", "lights.0.intensity=3")
        self.darken_sun()
        self.save()
        self.assertEqual(self.text(), DARK_SUN)

    def test_a_change_that_cannot_be_an_override_waits_for_at_source(self):
        unnamed = RIG.replace('"name": "sun", ', "")
        self.write(unnamed, "rig.json")
        self.open({"include": ["rig.json"]})
        self.click("lights.0")
        self.type_into("intensity", "0")
        self.until(lambda: self.traced("broken"), "the refusal")
        self.click("at source")
        self.shows("0000ff", *WALL)
        self.save()
        self.assertEqual((self.folder / "rig.json").read_text(), unnamed.replace("1.0", "0"))


class Failures(ChangeCase):
    def add_to_wall(self, text):
        self.write(RIG.replace('"material": "white" }', '"material": "white" }, ' + text))

    def assert_change_survived(self):
        self.until(lambda: self.traced("broken"), "the error")
        self.write(RIG)
        self.save()
        self.assertEqual(self.text(), DARK_SUN)

    def test_the_window_answers_and_says_it_is_busy_while_the_compiler_hangs(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.open()
        self.darken_sun()
        self.add_to_wall('{ "mesh": "cube", "material": { "shader": "m.hlsl" } }')
        self.until(lambda: self.traced("busy Loading"), "the busy sign")
        self.step("key", "ctrl+s")
        self.step("mousemove", 600, 300)
        self.assertFalse(self.traced("broken"))
        self.says("leads back to itself")
        self.assert_change_survived()

    def test_closing_does_not_wait_for_the_compiler(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.open(DIORAMA_LIMIT_SCALE="1000")
        self.add_to_wall('{ "mesh": "cube", "material": { "shader": "m.hlsl" } }')
        self.until(lambda: self.traced("busy Loading"), "the busy sign")
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.viewer.wait(60), 0)

    def test_a_model_that_crashes_the_importer_loses_nothing(self):
        self.write(SELF_HOLDING, "m.dae")
        self.open()
        self.darken_sun()
        self.add_to_wall('{ "mesh": { "file": "m.dae" } }')
        self.says("the importer crashed")
        self.assert_change_survived()

    def test_a_scene_that_memory_cannot_hold_loses_nothing(self):
        self.open()
        self.darken_sun()
        mapped = int(Path(f"/proc/{self.viewer.pid}/statm").read_text().split()[0]) * resource.getpagesize()
        resource.prlimit(self.viewer.pid, resource.RLIMIT_AS, (mapped + (700 << 20),) * 2)
        self.add_to_wall('{ "mesh": "cube", "grid": { "count": [270, 270, 270] } }')
        self.says("not enough memory")
        self.assert_change_survived()

    def test_a_window_whose_device_is_gone_for_good_still_saves(self):
        driver = shutil.copy(next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")), self.folder / "driver.json")
        self.open(VK_ICD_FILENAMES=str(driver), DIORAMA_TEST_LOSE_DEVICE="200")
        self.darken_sun()
        driver.unlink()

        def goes_blind():
            self.xdotool("mousemove", 600, 300, "mousemove", 601, 300)
            return self.traced("blind")
        self.until(goes_blind, "the device to be lost")
        self.xdotool("key", "ctrl+s")
        self.assertEqual(self.viewer.wait(60), 3)
        self.assertEqual(self.text(), DARK_SUN)


class Shaders(InspectorCase):
    def open_shaded(self, source):
        self.write(source, "m.hlsl")
        scene = flat(1)
        scene["entities"][0].update(name="wall", scale=2, material={"shader": "m.hlsl"})
        self.start_display()
        self.write(scene)
        self.open_window()
        self.until(lambda: self.traced("loaded"), "the scene")

    def test_a_first_click_shows_a_busy_sign_and_explains_a_shader_with_an_unused_param(self):
        self.open_shaded("cbuffer Params { float k = 0.5; };\nvoid surface(SurfaceInput i, inout Surface s) { s.roughness = k; }")
        self.xdotool("mousemove", 512 + WALL[0], 384 + WALL[1], "click", 1)
        self.until(lambda: self.traced("selected"), "the selection")
        self.assertEqual(self.traced("selected"), [["selected", "entities.wall"]])
        self.assertTrue(self.traced("busy"))
        self.assertEqual((self.folder / "messages").read_text(), "")

    def test_nan_pixels_are_reported(self):
        self.open_shaded("void surface(SurfaceInput i, inout Surface s) { s.emissive = sqrt(i.position.x); }")
        self.says("this shader gives NaN")
