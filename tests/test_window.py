"""The real window, on a virtual display."""
import shutil

from harness import ROOT, Case, flat


class Window(Case):
    def setUp(self):
        super().setUp()
        self.start_display()

    def test_saves_show_and_broken_ones_keep_the_picture(self):
        shutil.copytree(ROOT / "shaders", self.folder / "shaders")
        self.write(flat("#f00"))
        self.open_window("--shaders", "shaders", VK_INSTANCE_LAYERS="VK_LAYER_KHRONOS_validation")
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
        self.assertFalse(self.traced("VUID") + self.traced("Validation"))

    def test_a_lost_device_is_rebuilt(self):
        self.write(flat("#f00"))
        self.open_window(DIORAMA_TEST_LOSE_DEVICE="2")
        self.shows("ff0000")
        self.assertIn("device was lost", (self.folder / "messages").read_text())

    def point_at(self, name):
        self.until(lambda: any(w[5] == name for w in self.traced("widget")), name)
        left, top, _, bottom = map(int, [w for w in self.traced("widget") if w[5] == name][-1][1:5])
        self.step("mousemove", 112 + left + 100, 84 + (top + bottom) // 2)

    def step(self, *arguments):
        before = len(self.traced("frame"))
        self.xdotool(*arguments)
        self.until(lambda: len(self.traced("frame")) > before + 1, arguments)

    def test_a_slider_changes_one_value(self):
        text = '{ // A rig.\n  "lights": [{ "name": "sun", "type": "directional", "intensity": 1 }], "entities": []\n}'
        self.write(text)
        self.open_window()
        self.until(lambda: self.traced("loaded"), "the scene")
        self.on_window("windowfocus")
        self.step("key", "Tab")
        self.point_at("lights.sun")
        self.step("click", 1)
        self.point_at("intensity")
        for action in (("mousedown", 1), ("mousemove_relative", 20, 0), ("mouseup", 1), ("key", "ctrl+s")):
            self.step(*action)
        self.until(lambda: self.traced("saved"), "the save")
        before, after = text.split("1")
        saved = (self.folder / "s.json").read_text()
        self.assertTrue(4 < float(saved.removeprefix(before).removesuffix(after)) < 8, saved)

    def test_the_player_walks(self):
        self.write({"camera": {"position": [0, 2, -8], "control": "follow"},
                    "entities": [{"mesh": "cube", "player": True}]})
        self.open_window()
        self.on_window("windowfocus")
        self.xdotool("keydown", "d")
        self.until(lambda: float(self.traced("frame")[-1][3]) > 3, "the player to go right")
        self.assertTrue(0 < float(self.traced("frame")[-1][4]) < 1)
