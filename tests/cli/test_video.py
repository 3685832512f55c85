"""render to a .gif or an .mp4, and --turntable."""
import json
import os

import numpy
from PIL import Image, ImageSequence

from support.case import BAD_INPUT, MACHINE_FAULT, WRONG_CALL
from support.colors import srgb
from support.keys import MotionCase, track
from support.scenes import unlit, wall

FADE = wall(unlit(track((0, [1, 0, 0]), (2, [0, 0.5, 1]))))
TOYS = [{"mesh": "cube", "position": [1, 0, 0]}, {"mesh": "sphere", "position": [-1, 0, 1]}]


def faded(time):
    return srgb(numpy.array([1 - time / 2, time / 4, time / 2]))


class VideoCase(MotionCase):
    def film(self, scene, output, *options, size=(32, 32)):
        return self.draw(scene, "--fps=2", *options, size=size, output=output)

    def gif_frames(self, name="o.gif"):
        with Image.open(self.folder / name) as gif:
            return [numpy.asarray(frame.convert("RGBA")).astype(int)
                    for frame in ImageSequence.Iterator(gif)]

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


class Videos(VideoCase):
    def test_a_gif_has_the_frames_of_the_duration(self):
        self.film(FADE, "o.gif")
        self.assert_color([frame[16, 16, :3] for frame in self.gif_frames()],
                          [faded(time) for time in (0, 0.5, 1, 1.5)], within=3)
        self.assertEqual(self.names(), ["o.gif", "s.json"])

    def test_frames_and_start_choose_a_part(self):
        self.film(FADE, "o.gif", "--start=1", "--frames=2")
        self.assert_color([frame[16, 16, :3] for frame in self.gif_frames()],
                          [faded(0.5), faded(1)], within=3)

    def test_an_mp4_keeps_the_colours_and_the_pace(self):
        self.film(FADE, "o.mp4")
        self.run_tool("ffmpeg", "-v", "error", "-i", "o.mp4", "f%d.png")
        self.assert_color([self.picture(f"f{frame}.png")[16, 16] for frame in (1, 4)],
                          [faded(0), faded(1.5)], within=4)
        self.assertEqual(self.stream_of("o.mp4")["duration"], "2.000000")

    def stream_of(self, name):
        facts = self.run_tool("ffprobe", "-v", "error", "-show_streams", "-of", "json", name)
        return json.loads(facts)["streams"][0]

    def test_an_odd_side_of_an_mp4_grows_by_a_pixel(self):
        self.film(FADE, "o.mp4", size=(33, 20))
        stream = self.stream_of("o.mp4")
        self.assertEqual((stream["width"], stream["height"]), (34, 20))

    def test_a_gif_may_be_transparent_and_an_mp4_says_that_it_cannot(self):
        scene = {"render": {"transparent": True}, "entities": TOYS}
        self.assertEqual(self.film(scene, "o.gif", "--frames=1"), "")
        self.assertEqual(self.gif_frames()[0][0, 0, 3], 0)
        self.assertIn("cannot be transparent", self.film(scene, "o.mp4", "--frames=1"))

    def test_a_transparent_gif_says_that_it_cannot_hold_glass_or_blending(self):
        for material in ({"shading": "pbr", "transmission": 1}, {"opacity": 0.3}):
            with self.subTest(material):
                scene = {"render": {"transparent": True},
                         "entities": [{"mesh": "sphere", "material": material}]}
                self.assertIn("either clear or solid", self.film(scene, "o.gif", "--frames=1"))

    def test_a_name_is_only_a_name_to_ffmpeg(self):
        for name in ("-y.gif", "concat:a b;%d.gif"):
            with self.subTest(name):
                self.write(FADE)
                self.call("render", "s.json", "--size=8x8", "--fps=1", f"--output={name}")
                self.assertEqual(len(self.gif_frames(name)), 2)


class Failures(VideoCase):
    def fail_to_film(self, *options, status, **env):
        """Checks that an old video stays, and that nothing is left behind."""
        self.write(FADE)
        self.write("old", "o.gif")
        before = self.names()
        said = self.call("render", "s.json", "-o", "o.gif", "--size=256x256", *options,
                         status=status, **env).stderr
        self.assertEqual((self.names(), self.read("o.gif")), (before, "old"))
        return said

    def test_with_no_ffmpeg_one_line_says_what_to_install(self):
        said = self.fail_to_film(status=MACHINE_FAULT, PATH=str(self.folder))
        self.assertEqual(len(said.splitlines()), 1)
        self.assertIn("apt install ffmpeg", said)

    def test_an_ffmpeg_that_gives_up_is_an_error(self):
        for script in ("exit 1", "cat >/dev/null; exit 1"):
            with self.subTest(script):
                self.write(f"#!/bin/sh\n{script}\n", "bin/ffmpeg")
                (self.folder / "bin/ffmpeg").chmod(0o755)
                path = f"{self.folder / 'bin'}:{os.environ['PATH']}"
                self.assertIn("ffmpeg failed", self.fail_to_film(status=MACHINE_FAULT, PATH=path))

    def test_a_gif_cannot_be_faster_than_fifty(self):
        self.assertIn("at most 50", self.fail_to_film("--fps=60", status=WRONG_CALL))

    def test_a_start_past_the_end_is_refused(self):
        self.assertIn("past the end", self.fail_to_film("--start=60", status=BAD_INPUT))

    def test_a_turntable_of_one_picture_is_a_wrong_call(self):
        self.write(FADE)
        said = self.call("render", "s.json", "--turntable", "-o", "o.png", status=WRONG_CALL).stderr
        self.assertIn("--turntable needs", said)

    def test_a_duration_of_too_many_frames_is_refused(self):
        self.assertIn("10,000,000 frames",
                      self.fail_to_film("--set=render.duration=1000000", status=BAD_INPUT))


class Turntable(VideoCase):
    def test_the_camera_goes_round_its_target_in_the_duration(self):
        def seen_from(position):
            return {"camera": {"position": position, "target": [0, 0, 1]}, "entities": TOYS,
                    "render": {"duration": 2}}
        self.film(seen_from([0, 2, -4]), "f%d.png", "--turntable", size=(65, 65))
        self.assertEqual(self.names(), ["f0.png", "f1.png", "f2.png", "f3.png", "s.json"])
        for frame, position in enumerate(([0, 2, -4], [-5, 2, 1], [0, 2, 6], [5, 2, 1])):
            self.assert_alike(self.picture(f"f{frame}.png"), self.render(seen_from(position)))

    def test_a_camera_that_fills_the_picture_keeps_all_of_a_long_thing_in_it(self):
        plank = {"mesh": "cube", "scale": [0.3, 0.3, 5], "material": unlit()}
        self.film({"camera": {"fill": 0.9}, "environment": {"background": 0}, "entities": [plank]},
                  "o.gif", "--turntable", size=(48, 48))
        swept = numpy.max(self.gif_frames(), axis=0)[..., 0]
        self.assertEqual(swept.sum(), swept[1:-1, 1:-1].sum())
        self.assertGreater(swept.any(axis=0).sum(), 36)
