"""Runs the program in a scratch folder, and starts displays for it."""
import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DIORAMA_BUILD", ROOT / "build"))
FRONT = {"position": [0, 0, -10], "projection": "orthographic", "height": 4}


def srgb(linear):
    linear = numpy.clip(linear, 0, 1)
    return 255 * numpy.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def flat(color):
    return {"camera": FRONT, "entities": [{"mesh": "quad", "material": {"shading": "unlit", "diffuse": color}}]}


class Case(unittest.TestCase):
    program = [BUILD / "diorama"]

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "장면"
        self.folder.mkdir()
        self.env = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
        self.env.update(XDG_CACHE_HOME=str(BUILD / "test-cache"), LC_ALL="C.UTF-8")

    def write(self, content, name="s.json"):
        text = json.dumps(content, indent=1) if isinstance(content, dict) else content
        (self.folder / name).write_bytes(text.encode() if isinstance(text, str) else text)

    def call(self, *arguments, status=0, **env):
        done = subprocess.run([*self.program, *map(str, arguments)], cwd=self.folder, env={**self.env, **env},
                              capture_output=True, encoding="utf-8", timeout=120)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def refuses(self, scene, *words):
        self.write(scene)
        message = self.call("check", "s.json", status=1).stderr
        for word in words:
            self.assertIn(word, message)

    def picture(self, name="o.png"):
        with Image.open(self.folder / name) as image:
            return numpy.asarray(image.convert("RGBA")).astype(int)

    def render(self, scene, *arguments, size="65x65"):
        self.write(scene)
        self.call("render", "s.json", "-o", "o.png", "--size", size, *arguments)
        return self.picture()

    def near(self, actual, expected, within=1):
        self.assertLessEqual(numpy.abs(numpy.asarray(actual)[..., :3] - expected).max(), within)

    def until(self, condition, what):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, what)
            time.sleep(0.03)

    def start(self, command, **options):
        process = subprocess.Popen(command, cwd=self.folder, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.terminate)
        return process

    def start_display(self):
        server = self.start(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"],
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.env["DISPLAY"] = ":" + server.stdout.readline().decode().strip()

    def open_window(self, *arguments, **env):
        with open(self.folder / "trace", "w") as out, open(self.folder / "messages", "w") as err:
            self.viewer = self.start([*self.program, "view", "s.json", "--size", "800x600", *arguments],
                                     env={**self.env, "DIORAMA_TEST_TRACE": "1", **env}, stdout=out, stderr=err)
        self.addCleanup(self.viewer.kill)
        self.until(lambda: self.traced("frame"), "a first frame")

    def traced(self, word):
        lines = (self.folder / "trace").read_text().split("\n")[:-1]
        return [line.split() for line in lines if line.startswith(word)]

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True, timeout=60)

    def on_window(self, action, *arguments):
        self.xdotool("search", "--sync", "--onlyvisible", "--name", " - Diorama", action, "%1", *arguments)

    def shows(self, color, right=0, down=0):
        def matches():
            place = f"1x1+{512 + right}+{384 + down}"
            pixel = subprocess.run(["import", "-window", "root", "-crop", place, "-depth", "8", "rgb:-"],
                                   env=self.env, capture_output=True).stdout
            return pixel.hex() == color
        self.until(matches, f"the window to show {color}")
