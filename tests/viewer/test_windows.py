"""The window on Windows, under Wine."""
import json
import re
import shutil

from support.case import SUCCESS
from support.colors import BLUE, RED
from support.folders import BUILD
from support.fonts import KOREAN_FONT, LATIN_FONT
from support.panels import PanelsCase
from support.scenes import patch
from support.window import LEFT_BUTTON, MIDDLE_OF_WINDOW
from support.wine import WineWindowCase

ALLOW_TEARING = 0x200  # Present's flag.
SQUARE = "mtllib m.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"


class LockedFiles(WineWindowCase):
    def test_the_error_of_a_locked_scene_ends_when_the_file_is_let_go(self):
        self.open_window(patch("#f00"))
        self.assert_shows(RED)
        scanner = self.begin_act("save-and-hold", "s.json", json.dumps(patch("#00f")))
        self.wait_for_message("another program has locked it")
        self.end_act(scanner)
        self.assert_shows(BLUE)

    def test_a_model_is_read_again_when_a_locked_part_of_it_is_let_go(self):
        self.write(SQUARE, "m.obj")
        scanner = self.begin_act("save-and-hold", "m.mtl", "newmtl m\nKd 0 0 0\nKe 0 0 1\n")
        self.open_window({"camera": patch(0)["camera"], "lights": [],
                          "entities": [{"mesh": {"file": "m.obj"}}]})
        self.wait_for("loaded")
        self.end_act(scanner)
        self.assert_shows(BLUE)


class Dragging(WineWindowCase):
    def test_the_picture_follows_the_size_and_the_file_while_an_edge_is_held(self):
        self.open_window(patch("#f00"))
        self.assert_shows(RED)
        frames = self.count("frame")
        self.xdotool("mousemove", *MIDDLE_OF_WINDOW, "mousedown", LEFT_BUTTON)
        self.wait_for("frame", after=frames)
        self.act("drag-edge", 777, 555)
        self.wait_until(lambda: self.last_frame()[:2] == (777, 555), "the new size")
        self.replace_scene(patch("#00f"))
        self.assert_shows(BLUE)
        self.xdotool("mouseup", LEFT_BUTTON)
        self.assertEqual(self.exit_status(), SUCCESS)


class Presenting(WineWindowCase):
    def last_present(self, vsync):
        """Its interval and flags, from Wine's account of the calls."""
        self.open_window({**patch("#f00"), "render": {"vsync": vsync}}, WINEDEBUG="-all,+dxgi")
        self.assert_shows(RED)
        calls = re.findall(r"sync_interval (\d), flags (\w+)", self.read("messages"))
        return tuple(int(number, 16) for number in calls[-1])

    def test_frames_may_tear_without_vsync(self):
        self.assertEqual(self.last_present(vsync=False), (0, ALLOW_TEARING))

    def test_frames_wait_for_the_display_with_vsync(self):
        self.assertEqual(self.last_present(vsync=True), (1, 0))


class Building(WineWindowCase, PanelsCase):
    def test_a_chosen_image_is_written_with_forward_slashes(self):
        for name in ("dawn", "노을"):  # Where the folder was, it would be a double click.
            self.write_image(RED, f"art/{name}.png")
        self.open_panels({"environment": {"ambient": 0}})
        self.choose("Add", "Sky image...")
        self.click("file art")
        self.click("file 노을.png")
        self.save()
        self.assertEqual(self.read_json()["environment"]["sky"], "art/노을.png")

    def test_korean_names_come_from_the_font_that_windows_has_for_them(self):
        for font, name in ((LATIN_FONT, "segoeui.ttf"), (KOREAN_FONT, "malgun.ttf")):
            stand_in = BUILD / "wine/drive_c/windows/Fonts" / name
            shutil.copy(font, stand_in)
            self.addCleanup(stand_in.unlink)
        self.open_panels({"entities": [{"name": "나무"}, {"name": "바닥"}]})
        self.wait_until(lambda: self.picture_of("entities.나무") != self.picture_of("entities.바닥"),
                        "the names to differ")
