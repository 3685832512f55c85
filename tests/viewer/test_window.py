"""The real window, on a virtual display."""
import shutil
import statistics
import time
from pathlib import Path

from support.harness import FRONT, ROOT, Case, flat
from support.vulkan import ValidationLayer


class Window(Case):
    def setUp(self):
        super().setUp()
        self.start_display()

    def test_saves_show_and_broken_ones_keep_the_picture(self):
        shutil.copytree(ROOT / "shaders", self.folder / "shaders")
        self.write(flat("#f00"))
        layer = ValidationLayer(self.folder)
        self.open_window("--shaders", "shaders", **layer.env)
        for color in ("00ff00", "0000ff", "ff8000"):
            self.write(flat("#" + color), "t")
            (self.folder / "t").rename(self.folder / "s.json")
            self.shows(color)
        self.write("{\n  oops")
        self.until(lambda: self.traced("broken"), "the error")
        self.assertIn("s.json:2:3", (self.folder / "messages").read_text())
        self.shows("ff8000")
        self.write(flat("#f00"))
        self.shows("ff0000")
        shader = self.folder / "shaders/lighting.hlsli"
        shader.write_text(shader.read_text().replace("terms.diffuse = s.diffuse", "terms.diffuse = s.diffuse.bgr"))
        self.shows("0000ff")
        self.on_window("windowsize", 777, 555)
        self.until(lambda: self.traced("frame 777 555"), "the new size")
        self.shows("0000ff")
        self.assertEqual(layer.take_complaints(), [])

    def test_a_lost_device_is_rebuilt(self):
        self.write(flat("#f00"))
        self.open_window(DIORAMA_TEST_LOSE_DEVICE="2")
        self.shows("ff0000")
        self.assertIn("device was lost", (self.folder / "messages").read_text())

    def test_the_player_walks(self):
        self.write({"camera": {"position": [0, 2, -8], "control": "follow"},
                    "entities": [{"mesh": "cube", "player": True}]})
        self.open_window()
        self.on_window("windowfocus")
        self.xdotool("keydown", "d")
        self.until(lambda: float(self.traced("frame")[-1][3]) > 3, "the player to go right")
        self.assertTrue(0 < float(self.traced("frame")[-1][4]) < 1)

    def test_a_scene_broken_at_launch_waits_and_keys_switch_scenes(self):
        self.write("{ oops")
        self.write(flat("#00f"), "other.json")
        self.open_window("other.json")
        self.until(lambda: self.traced("broken"), "the error")
        self.write(flat("#f00"))
        self.shows("ff0000")
        self.on_window("windowfocus")
        for color in ("0000ff", "ff0000"):
            self.xdotool("key", "Next")
            self.shows(color)

    def test_a_deleted_folder_keeps_the_picture_until_it_is_back(self):
        self.write({"include": ["parts/a.json"]})
        for color in ("ff0000", "00ff00"):
            (self.folder / "parts").mkdir()
            self.write(flat("#" + color), "parts/a.json")
            if color == "ff0000":
                self.open_window()
            self.shows(color)
            errors = len(self.traced("broken"))
            shutil.rmtree(self.folder / "parts")
            self.until(lambda: len(self.traced("broken")) > errors, "the error")
            self.shows(color)
        self.assertIn("cannot read parts/a.json", (self.folder / "messages").read_text())

    def test_a_reload_keeps_the_view_unless_it_changed_the_camera(self):
        self.write(flat("#f00"))
        self.open_window()
        self.shows("ff0000")
        self.xdotool("mousemove", 512, 384, "mousedown", 3, "mousemove", 812, 384, "mouseup", 3)
        self.shows("ff0000", 300)
        self.write(flat("#0f0"))
        self.shows("00ff00", 300)
        self.write({**flat("#0f0"), "camera": {**FRONT, "height": 5}})
        self.shows("00ff00")

    def test_500_reloads_leave_memory_flat_and_then_nothing_is_drawn(self):
        self.write(flat(0))
        self.open_window("--size", "64x64")
        resident = []
        for i in range(500):
            word = "broken" if i % 5 == 2 else "loaded"
            scene = {"entities": [{"mesh": {"shape": "plane", "segments": 40, "size": 1 + i},
                                   "material": {"diffuse": i / 500}, "grid": {"count": [1 + i % 3, 1, 1]}}]}
            before = len(self.traced(word))
            self.write(f"[{i}" if word == "broken" else scene, "t")
            (self.folder / "t").rename(self.folder / "s.json")
            self.until(lambda: len(self.traced(word)) > before, word)
            resident.append(int(Path(f"/proc/{self.viewer.pid}/statm").read_text().split()[1]) * 4096)
        self.assertLess(statistics.median(resident[400:]) - statistics.median(resident[100:200]), 2 << 20)

        def rests():
            frames = len(self.traced("frame"))
            time.sleep(1)
            return len(self.traced("frame")) == frames
        self.until(rests, "a second with no frame")
