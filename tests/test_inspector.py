"""The inspector, driven by the mouse and keys. The window is 800x600, and a unit is 150 pixels in it."""
import json

from harness import FRONT, Case

RIG = """{ // A rig.
  "camera": { "position": [0, 0, -10], "projection": "orthographic", "height": 4 },
  "environment": { "ambient": 0, "background": "#000" },
  "materials": { "white": { "diffuse": 1, "specular": 0 } },
  "lights": [{ "name": "sun", "type": "directional", "direction": [0, 0, 1], "color": "#f00", "intensity": 1.0 },
             { "name": "fill", "type": "directional", "direction": [0, 0, 1], "color": "#00f" }],
  "entities": [{ "name": "wall", "mesh": "quad", "scale": 2, "position": [0, 0, 0], "material": "white" }]
}"""
WALL = (60, 60)  # From the window's centre: clear of the panel and the icons.


class Inspector(Case):
    def open(self, scene=RIG, **env):
        self.start_display()
        self.write(scene)
        self.open_window(**env)
        self.until(lambda: self.traced("loaded"), "the scene")
        self.on_window("windowfocus")
        self.step("key", "Tab")

    def text(self):
        return (self.folder / "s.json").read_text()

    def step(self, *arguments):
        before = len(self.traced("frame"))
        self.xdotool(*arguments)
        self.until(lambda: len(self.traced("frame")) >= before + 3, arguments)  # Any event earns three.

    def point_at(self, name):
        def rectangles():
            return [list(map(int, w[1:5])) for w in self.traced("widget") if " ".join(w[5:]) == name]
        self.until(rectangles, name)
        left, top, right, bottom = rectangles()[-1]
        self.step("mousemove", 112 + min(left + 100, (left + right) // 2), 84 + (top + bottom) // 2)

    def click(self, name):
        self.point_at(name)
        self.step("click", 1)

    def drag(self, name, right):
        self.point_at(name)
        loads = len(self.traced("loaded"))
        for action in (("mousedown", 1), ("mousemove_relative", "--", right, 0), ("mouseup", 1)):
            self.step(*action)
        self.until(lambda: len(self.traced("loaded")) > loads, "the change")

    def save(self):
        before = len(self.traced("saved"))
        self.step("key", "ctrl+s")
        self.until(lambda: len(self.traced("saved")) > before, "the save")

    def changed_value(self, text, old):
        before, after = text.split(old)
        self.assertTrue(self.text().startswith(before) and self.text().endswith(after), self.text())
        return json.loads(self.text()[len(before):-len(after)])

    def test_a_slider_changes_one_value_on_top_of_an_outside_edit(self):
        self.open()
        self.click("lights.sun")
        self.drag("intensity", 20)
        outside = RIG.replace("A rig", "My rig").replace("#00f", "#0f0")
        self.write(outside)
        self.shows("ffff00", *WALL)
        self.save()
        self.assertTrue(4 < self.changed_value(outside, "1.0") < 8)

    def test_a_conflict_is_shown_before_anything_is_overwritten(self):
        self.open()
        self.click("lights.sun")
        self.drag("intensity", 20)
        self.write(RIG.replace("1.0", "0.5"))
        self.step("key", "ctrl+s")
        self.until(lambda: "the file now has 0.5" in (self.folder / "messages").read_text(), "the conflict")
        self.assertEqual(self.changed_value(RIG, "1.0"), 0.5)
        self.save()
        self.assertGreater(self.changed_value(RIG, "1.0"), 4)

    def test_a_handle_moves_what_was_clicked_with_undo_and_redo(self):
        self.open()
        self.step("mousemove", 512 + WALL[0], 384 + WALL[1], "click", 1)
        self.until(lambda: self.traced("selected"), "the selection")
        self.assertEqual(self.traced("selected"), [["selected", "entities.wall"]])
        self.drag("handle0", 225)
        self.shows("000000", 30, -60)
        self.step("key", "ctrl+z")
        self.shows("ff00ff", 30, -60)
        self.step("key", "ctrl+y")
        self.shows("000000", 30, -60)
        self.save()
        self.assertEqual(self.changed_value(RIG, "[0, 0, 0]"), [1.5, 0, 0])

    def test_solo_and_hide_are_never_saved(self):
        self.open()
        for item, switch, color in (("lights.fill", "solo", "0000ff"), ("entities.wall", "hide", "000000")):
            self.click(item)
            self.click(switch)
            self.shows(color, 100, -60)
        self.step("key", "ctrl+s")
        self.click("Show all")
        self.shows("ff00ff", 100, -60)
        self.assertEqual(self.text(), RIG)

    def test_keeping_the_view_and_closing_with_changes_asks(self):
        self.open({"camera": FRONT})
        for action in (("mousemove", 600, 300), ("mousedown", 3), ("mousemove", 750, 300), ("mouseup", 3)):
            self.step(*action)
        self.click("Keep view")
        self.step("key", "ctrl+q")
        self.point_at("Save and close")
        self.assertEqual(json.loads(self.text()), {"camera": FRONT})
        self.xdotool("click", 1)
        self.assertEqual(self.viewer.wait(60), 0)
        self.assertEqual(json.loads(self.text()), {"camera": {**FRONT, "position": [-1, 0, -10], "target": [-1, 0, 0]}})

    def test_the_editor_gets_the_file_and_line_as_arguments(self):
        self.write('#!/bin/sh\nprintf "%s\\n" "$@" >t && mv t arguments\n', "my editor")
        (self.folder / "my editor").chmod(0o755)
        self.open(DIORAMA_EDITOR='"./my editor" $HOME {line} {file}')
        self.click("lights.fill")
        self.click("Open")
        self.until((self.folder / "arguments").exists, "the editor")
        self.assertEqual((self.folder / "arguments").read_text(), f"$HOME\n6\n{self.folder}/s.json\n")
