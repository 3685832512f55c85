"""Drives the inspector with the mouse and the keys."""
import json

from support.colors import BLUE
from support.scenes import VIEW_HEIGHT
from support.window import (LEFT_BUTTON, WINDOW_HEIGHT, WINDOW_LEFT, WINDOW_TOP, WindowCase,
                            from_center)

# A red sun and a blue fill make the wall magenta. The sun's intensity is the only "1.0".
RIG = """{ // A rig.
  "camera": { "position": [0, 0, -10], "projection": "orthographic", "height": 4 },
  "environment": { "ambient": 0, "background": "#000" },
  "materials": { "white": { "diffuse": 1, "specular": 0 } },
  "lights": [
    { "name": "fill", "type": "directional", "direction": [0, 0, 1], "color": "#00f" },
    { "name": "sun", "type": "directional", "direction": [0, 0, 1], "color": "#f00",
      "intensity": 1.0 }],
  "entities": [
    { "name": "wall", "mesh": "quad", "scale": 2, "position": [0, 0, 0], "material": "white" }]
}"""
RIG_WITH_DARK_SUN = RIG.replace("1.0", "0")
ON_THE_WALL = from_center(60, 60)  # Clear of the panel and the icons.
PIXELS_PER_UNIT = WINDOW_HEIGHT // VIEW_HEIGHT

FRAMES_PER_EVENT = 3  # What the viewer draws after any input.
CLEAR_OF_THE_LABEL = 100  # A widget's rectangle includes its label, which is on the right.


class InspectorCase(WindowCase):
    def open_inspector(self, scene=RIG, *arguments, **env):
        self.open_window(scene, *arguments, **env)
        self.wait_for("loaded")
        self.focus()
        self.press("Tab")

    def step(self, *arguments):
        """Sends one input, and waits until the viewer has taken it in."""
        frames = self.count("frame")
        self.xdotool(*arguments)
        self.wait_until(lambda: self.count("frame") >= frames + FRAMES_PER_EVENT, arguments)

    def press(self, keys):
        self.step("key", keys)

    def rectangle_of(self, name):
        """Left, top, right and bottom in the window, or None if it has not been drawn."""
        for left, top, right, bottom, *words in reversed(self.traced("widget")):
            if " ".join(words) == name:
                return int(left), int(top), int(right), int(bottom)
        return None

    def point_at(self, name):
        self.wait_until(lambda: self.rectangle_of(name), name)
        left, top, right, bottom = self.rectangle_of(name)
        x = min(left + CLEAR_OF_THE_LABEL, (left + right) // 2)
        y = (top + bottom) // 2
        self.step("mousemove", WINDOW_LEFT + x, WINDOW_TOP + y)

    def click(self, name):
        self.point_at(name)
        self.step("click", LEFT_BUTTON)

    def drag(self, name, pixels_right):
        self.point_at(name)
        loads = self.count("loaded")
        self.step("mousedown", LEFT_BUTTON)
        self.step("mousemove_relative", "--", pixels_right, 0)
        self.step("mouseup", LEFT_BUTTON)
        self.wait_for("loaded", after=loads)

    def type_into(self, name, text):
        self.point_at(name)
        self.step("keydown", "ctrl")
        self.step("click", LEFT_BUTTON)
        self.step("keyup", "ctrl")
        self.step("type", text)
        self.step("keydown", "Return")
        self.step("keyup", "Return")

    def darken_sun(self):
        self.click("lights.sun")
        self.type_into("intensity", "0")
        self.assert_shows(BLUE, ON_THE_WALL)

    def save(self):
        saves = self.count("saved")
        self.press("ctrl+s")
        self.wait_for("saved", after=saves)

    def saved_value(self, old_value, old_text=RIG):
        """What the file has in place of `old_value`. Also checks that nothing else has changed."""
        before, after = old_text.split(old_value)
        text = self.read()
        self.assertTrue(text.startswith(before) and text.endswith(after), text)
        return json.loads(text[len(before):-len(after)])
