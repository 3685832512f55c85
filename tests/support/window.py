"""For tests of the real window, on a virtual display.

With DIORAMA_TEST_TRACE set, the viewer prints a line for each event: "frame", "loaded", "broken",
"saved" and so on. Tests wait for those lines, or for a colour on the screen, and never for a time.
"""
import resource
import subprocess
from collections import namedtuple
from pathlib import Path

from support.case import PATIENCE_SECONDS
from support.drawing import DrawingCase

# The window opens in the middle of the screen.
SCREEN_WIDTH, SCREEN_HEIGHT = 1024, 768
WINDOW_WIDTH, WINDOW_HEIGHT = 800, 600
LEFT_BUTTON, RIGHT_BUTTON = 1, 3

Frame = namedtuple("Frame", "width height player_x player_z coarseness")
Memory = namedtuple("Memory", "mapped_bytes resident_bytes")


def from_center(right, down):
    """A point of the screen."""
    return SCREEN_WIDTH // 2 + right, SCREEN_HEIGHT // 2 + down


MIDDLE_OF_WINDOW = from_center(0, 0)


class WindowCase(DrawingCase):
    window_size = (WINDOW_WIDTH, WINDOW_HEIGHT)
    preferences = {"shows_panels": False}  # As an earlier run left them; None for a first run.

    def setUp(self):
        super().setUp()
        self.env["XDG_CONFIG_HOME"] = str(self.folder / "settings")
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
                             "-screen", "0", f"{SCREEN_WIDTH}x{SCREEN_HEIGHT}x24"],
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()

    def preferences_file(self):
        return self.folder / "settings/diorama/window.json"

    def write_preferences(self):
        if self.preferences is not None:
            self.write(self.preferences, self.preferences_file())

    def open_window(self, scene, *arguments, **env):
        self.write(scene)
        self.write_preferences()
        command = [*self.program, "view", "s.json", "--size", "%dx%d" % self.window_size,
                   *arguments]
        with open(self.folder / "trace", "w") as trace, open(self.folder / "messages", "w") as said:
            self.viewer = self.start(command, {**self.env, "DIORAMA_TEST_TRACE": "1", **env},
                                     stdout=trace, stderr=said)
        self.addCleanup(self.viewer.kill)  # Asked to end, it would ask about unsaved changes.
        self.wait_for("frame")

    def on_screen(self, x, y):
        """From a point of the window."""
        width, height = self.window_size
        return (SCREEN_WIDTH - width) // 2 + x, (SCREEN_HEIGHT - height) // 2 + y

    def replace_scene(self, scene):
        """As most editors save: the file is never half written."""
        self.write(scene, "new")
        (self.folder / "new").rename(self.folder / "s.json")

    def traced(self, event):
        """The words after `event`, for each time that it has happened."""
        whole_lines = self.read("trace").split("\n")[:-1]
        return [line[len(event):].split() for line in whole_lines if line.startswith(event)]

    def count(self, event):
        return len(self.traced(event))

    def last_frame(self):
        return Frame(*map(float, self.traced("frame")[-1][:len(Frame._fields)]))

    def wait_for(self, event, after=0):
        """Waits until it has happened more than `after` times."""
        self.wait_until(lambda: self.count(event) > after, f'"{event}"')

    def wait_for_message(self, words):
        self.wait_until(lambda: words in self.read("messages"), f'the message "{words}"')

    def color_at(self, point):
        return tuple(subprocess.run(
            ["import", "-window", "root", "-crop", "1x1+%d+%d" % point, "-depth", "8", "rgb:-"],
            env=self.env, capture_output=True).stdout)

    def assert_shows(self, color, at=MIDDLE_OF_WINDOW):
        self.wait_until(lambda: self.color_at(at) == color, f"the window to show {color} at {at}")

    def exit_status(self):
        return self.viewer.wait(PATIENCE_SECONDS)

    def memory(self):
        pages = Path(f"/proc/{self.viewer.pid}/statm").read_text().split()
        return Memory(*(int(count) * resource.getpagesize() for count in pages[:2]))

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True,
                       timeout=PATIENCE_SECONDS)

    def on_window(self, action, *arguments):
        self.xdotool("search", "--sync", "--onlyvisible", "--name", " - Diorama",
                     action, "%1", *arguments)

    def focus(self):
        self.on_window("windowfocus")

    def resize(self, width, height):
        self.on_window("windowsize", width, height)
