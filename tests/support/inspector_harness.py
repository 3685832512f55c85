"""Drives the inspector with the mouse and keys. The window is 800x600, and a unit is 150 pixels in it."""
import json

from support.harness import Case

RIG = """{ // A rig.
  "camera": { "position": [0, 0, -10], "projection": "orthographic", "height": 4 },
  "environment": { "ambient": 0, "background": "#000" },
  "materials": { "white": { "diffuse": 1, "specular": 0 } },
  "lights": [{ "name": "sun", "type": "directional", "direction": [0, 0, 1], "color": "#f00", "intensity": 1.0 },
             { "name": "fill", "type": "directional", "direction": [0, 0, 1], "color": "#00f" }],
  "entities": [{ "name": "wall", "mesh": "quad", "scale": 2, "position": [0, 0, 0], "material": "white" }]
}"""
WALL = (60, 60)  # From the window's centre: clear of the panel and the icons.


class InspectorCase(Case):
    def open(self, scene=RIG, *arguments, **env):
        self.start_display()
        self.write(scene)
        self.open_window(*arguments, **env)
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

    def type_into(self, name, text):
        self.point_at(name)
        for action in (("keydown", "ctrl"), ("click", 1), ("keyup", "ctrl"), ("type", text), ("keydown", "Return"),
                       ("keyup", "Return")):
            self.step(*action)

    def says(self, words):
        self.until(lambda: words in (self.folder / "messages").read_text(), words)
