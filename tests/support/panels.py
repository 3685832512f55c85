"""Drives the window's panels with the mouse and the keys."""
import json
import re

from support.colors import BLUE
from support.scenes import VIEW_HEIGHT
from support.window import LEFT_BUTTON, WindowCase, from_center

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
PICTURE_SIDE = 400
ON_THE_WALL = from_center(60, 60)  # Clear of the handle and the icons.
PIXELS_PER_UNIT = PICTURE_SIDE // VIEW_HEIGHT

FRAMES_PER_EVENT = 3  # What the viewer draws after any input.
WHEEL_DOWN = 5
MOST_WHEEL_CLICKS = 30


class PanelsCase(WindowCase):
    """Its panels leave a square of PICTURE_SIDE, near the middle of the screen."""
    window_size = (960, 554)
    preferences = {"shows_panels": False, "shows_drawer": False, "tree_width": 280,
                   "properties_width": 280, "drawer_height": 60}

    def open_panels(self, scene=RIG, *arguments, **env):
        self.open_window(scene, *arguments, **env)
        self.wait_for("loaded")
        self.focus()
        if not self.rectangle_of("menu File"):
            self.press("Tab")

    def step(self, *arguments):
        """Sends one input, and waits until the viewer has taken it in."""
        frames = self.count("frame")
        self.xdotool(*arguments)
        self.wait_until(lambda: self.count("frame") >= frames + FRAMES_PER_EVENT, arguments)

    def press(self, keys):
        self.step("key", keys)

    def in_last_frame(self, event):
        """What follows `event` on each of its lines, in the last frame that was finished."""
        last_frame = ("\nframe " + self.read("trace")).rsplit("\nframe ", 2)[-2]
        return re.findall(f"^{event} (.*)$", last_frame, re.MULTILINE)

    def widgets(self):
        """The left, top, right and bottom of each, in the window, by name."""
        lines = (line.split(" ", 4) for line in self.in_last_frame("widget"))
        return {name: tuple(map(int, edges)) for *edges, name in lines}

    def rectangle_of(self, name):
        return self.widgets().get(name)

    def middle_of(self, name):
        self.wait_until(lambda: self.rectangle_of(name), name)
        left, top, right, bottom = self.rectangle_of(name)
        return self.on_screen((left + right) // 2, (top + bottom) // 2)

    def point_at(self, name):
        x, y = self.middle_of(name)
        self.step("mousemove", x + 1, y, "mousemove", x, y)  # It may be there already.

    def click(self, name):
        self.point_at(name)
        self.step("click", LEFT_BUTTON)

    def choose(self, menu, label):
        self.click(f"menu {menu}")
        self.click(label)

    def is_whole_in_form(self, name):
        widget, form = self.rectangle_of(name), self.rectangle_of("form")
        return widget and form[1] <= widget[1] and widget[3] <= form[3]

    def scroll_form_to(self, name):
        self.point_at("form")
        for _ in range(MOST_WHEEL_CLICKS):
            if self.is_whole_in_form(name):
                return
            self.step("click", WHEEL_DOWN)
        self.fail(f"the form has no {name}")

    def drag_to(self, name, point):
        self.point_at(name)
        loads = self.count("loaded")
        self.step("mousedown", LEFT_BUTTON)
        self.step("mousemove", *point)
        self.step("mouseup", LEFT_BUTTON)
        self.wait_for("loaded", after=loads)

    def drag(self, name, pixels_right):
        x, y = self.middle_of(name)
        self.drag_to(name, (x + pixels_right, y))

    def enter(self, text):
        self.step("type", "--", text)
        self.press("Return")

    def type_into(self, name, text):
        self.click(name)
        self.enter(text)

    def picture_of(self, name):
        """The bytes of a widget's pixels."""
        self.middle_of(name)
        left, top, right, bottom = self.rectangle_of(name)
        area = "%dx%d+%d+%d" % (right - left, bottom - top, *self.on_screen(left, top))
        self.run_tool("import", "-window", "root", "-crop", area, "-depth", "8", "widget.rgb")
        return self.read_bytes("widget.rgb")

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
