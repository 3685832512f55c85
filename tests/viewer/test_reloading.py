"""The window follows the scene's files, and keeps its last good picture."""
import shutil
import statistics
import time

from support import model_files
from support.colors import BLUE, GREEN, RED, hex_color
from support.folders import ROOT
from support.scenes import FRONT, dark_room, patch
from support.vulkan import ValidationLayer
from support.window import MIDDLE_OF_WINDOW, RIGHT_BUTTON, WindowCase, from_center

MIB = 1 << 20


def square(color):
    return patch(hex_color(color))


class Validated(WindowCase):
    """Each of these replaces resources of the GPU, with the validation layer watching."""

    def open_red_square(self, *arguments):
        self.layer = ValidationLayer(self.folder)
        self.open_window(square(RED), *arguments, **self.layer.env)
        self.assert_shows(RED)

    def tearDown(self):
        self.assertEqual(self.layer.take_complaints(), [])

    def test_each_save_shows(self):
        self.open_red_square()
        for color in (GREEN, BLUE, (255, 128, 0)):
            self.replace_scene(square(color))
            self.assert_shows(color)

    def test_a_broken_save_keeps_the_picture_until_it_is_mended(self):
        self.open_red_square()
        self.write("{\n  oops")
        self.wait_for("broken")
        self.wait_for_message("s.json:2:3")
        self.assert_shows(RED)
        self.write(square(GREEN))
        self.assert_shows(GREEN)

    def test_a_save_of_a_built_in_shaders_copy_shows(self):
        shutil.copytree(ROOT / "shaders", self.folder / "mine")
        self.open_red_square("--shaders", "mine")
        unlit_term = "terms.diffuse = s.diffuse"
        lighting = self.read("mine/lighting.hlsli")
        self.assertIn(unlit_term, lighting, "this test edits that line, so it needs another")
        self.write(lighting.replace(unlit_term, unlit_term + ".bgr"), "mine/lighting.hlsli")
        self.assert_shows(BLUE)

    def test_a_resized_window_is_drawn_at_its_new_size(self):
        self.open_red_square()
        self.resize(777, 555)
        self.wait_for("frame 777 555")
        self.assert_shows(RED)


class Files(WindowCase):
    def test_a_models_texture_and_its_material_file_are_followed(self):
        self.write_image(RED)
        self.write(model_files.obj([(-1, -1, 0), (1, -1, 0), (0, 1, 0)], mtl="m.mtl"), "m.obj")
        self.write("newmtl paint\nmap_Kd t.png\n", "m.mtl")
        self.open_window(dark_room([{"mesh": {"file": "m.obj"}}], ambient=1))
        self.assert_shows(RED)
        self.write_image(BLUE)
        self.assert_shows(BLUE)
        self.write("newmtl paint\nKd 0 1 0\n", "m.mtl")
        self.assert_shows(GREEN)

    def test_a_scene_that_is_broken_at_launch_is_waited_for(self):
        self.open_window("{ oops")
        self.wait_for("broken")
        self.write(square(RED))
        self.assert_shows(RED)

    def delete_parts(self):
        errors = self.count("broken")
        shutil.rmtree(self.folder / "parts")
        self.wait_for("broken", after=errors)

    def test_a_deleted_folder_keeps_the_picture_and_is_followed_again_when_it_is_back(self):
        self.write(square(RED), "parts/a.json")
        self.open_window({"include": ["parts/a.json"]})
        self.assert_shows(RED)
        self.delete_parts()
        self.wait_for_message("cannot read parts/a.json")
        self.assert_shows(RED)
        self.write(square(GREEN), "parts/a.json")
        self.assert_shows(GREEN)
        self.delete_parts()
        self.assert_shows(GREEN)

    def test_a_reload_keeps_the_view_unless_it_changed_the_camera(self):
        aside = from_center(300, 0)
        self.open_window(square(RED))
        self.assert_shows(RED)
        self.xdotool("mousemove", *MIDDLE_OF_WINDOW, "mousedown", RIGHT_BUTTON,
                     "mousemove", *aside, "mouseup", RIGHT_BUTTON)
        self.assert_shows(RED, aside)
        self.write(square(GREEN))
        self.assert_shows(GREEN, aside)
        self.write({**square(GREEN), "camera": {**FRONT, "height": 5}})
        self.assert_shows(GREEN)


class LongUse(WindowCase):
    def reload(self, number):
        """With a new mesh, material and count each time. Every fifth scene is broken."""
        entity = {"mesh": {"shape": "plane", "segments": 40, "size": 1 + number},
                  "material": {"diffuse": number / 500}, "grid": {"count": [1 + number % 3, 1, 1]}}
        is_broken = number % 5 == 2
        event = "broken" if is_broken else "loaded"
        before = self.count(event)
        self.replace_scene(f"[{number}" if is_broken else {"entities": [entity]})
        self.wait_for(event, after=before)

    def rests_for_a_second(self):
        frames = self.count("frame")
        time.sleep(1)
        return self.count("frame") == frames

    def test_500_reloads_leave_memory_flat_and_then_nothing_is_drawn(self):
        self.open_window(patch(0), "--size", "64x64")
        resident = []
        for number in range(500):
            self.reload(number)
            resident.append(self.memory().resident_bytes)
        growth = statistics.median(resident[400:]) - statistics.median(resident[100:200])
        self.assertLess(growth, 2 * MIB)
        self.wait_until(self.rests_for_a_second, "a second with no frame")
