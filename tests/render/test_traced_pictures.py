"""From samples to a picture: noise, the denoiser, the finish, and the commands."""
import os
import pty
import subprocess

import numpy

from support.case import BAD_INPUT
from support.colors import srgb
from support.drawing import MIDDLE, SIDE
from support.scenes import HEAD_ON_SUN, MATTE, dark_room, post_shader, unlit, wall
from support.tracing import WHITE_MATTE, TracingCase, card, traced
from support.vulkan import use_descriptor_indexing


def half_open(material=WHITE_MATTE):
    """A wall, of whose sky a far black sheet hides half. Each sample brings all or nothing."""
    scene = wall(material, ambient=1)
    scene["camera"] = {**scene["camera"], "near": 1}
    scene["entities"].append(card(0, unlit(0), scale=2e5, position=[-1e5, 0, -300]))
    return scene


def corner():
    """Light bounces between two walls, and a ball."""
    scene = wall(MATTE, [{"name": "lamp", "type": "point", "position": [1, 1, -2], "radius": 0.3}])
    scene["entities"] += [card(0, {"diffuse": "#f40"}, rotation=[0, -60, 0], position=[-1.5, 0, 0]),
                          {"mesh": "sphere", "position": [0, -0.5, -0.5]}]
    return scene


class Noise(TracingCase):
    def test_it_falls_faster_than_that_of_random_samples(self):
        samples = 64
        of_random_samples = 0.5 / samples ** 0.5
        self.assertLess(self.trace(half_open(), samples=samples).std(), of_random_samples / 3)

    def test_the_denoiser_removes_most_and_keeps_the_mean(self):
        noisy = self.trace(half_open(), side=32, samples=5)
        smooth = self.trace(half_open(), side=32, samples=5, denoise=True)
        self.assertLess(smooth.std(), noisy.std() / 5)
        self.assert_within_share(smooth.mean(), noisy.mean())

    def test_it_keeps_a_textures_detail(self):
        checks = numpy.indices((32, 32)).sum(axis=0) % 2
        self.write_image(numpy.dstack([srgb(0.5 + 0.2 * checks).round()] * 3))
        scene = half_open({**WHITE_MATTE, "diffuse_map": "t.png", "filter": "point"})
        light = self.trace(scene, side=32, samples=5, denoise=True)[..., 0]
        self.assert_within_share(light[checks == 1].mean() / light[checks == 0].mean(), 0.7 / 0.5)

    def test_it_keeps_a_crease_that_the_noise_hides(self):
        scene = half_open()
        scene["entities"][0] = card(0, WHITE_MATTE, scale=[2, 4, 1], position=[-1, 0, 0])
        scene["entities"].append(card(0, WHITE_MATTE, scale=[8, 4, 1], rotation=[0, -30, 0],
                                      position=[4 * 0.75 ** 0.5, 0, 2]))
        true = self.trace(scene, side=16, samples=256).mean(axis=(0, 2))
        smooth = self.trace(scene, side=16, samples=3, denoise=True).mean(axis=(0, 2))
        self.assertGreater(true[8] - true[7], 0.15)
        self.assert_near(smooth[7:9], true[7:9], 0.04)

    def test_it_keeps_a_small_highlight(self):
        glossy = {"shading": "pbr", "diffuse": [0.5, 0, 0], "roughness": 0.2}
        lamp = {"type": "area", "position": [-2, 3, -4], "target": [0, 0, 0], "intensity": 12}
        scene = dark_room([{"mesh": "sphere", "scale": 3, "material": glossy}], [lamp])
        converged = self.trace(scene, side=32, samples=256)[..., 1].max()
        denoised = self.trace(scene, side=32, samples=64, denoise=True)[..., 1].max()
        self.assertGreater(denoised, 0.75 * converged)

    def test_it_keeps_a_sharp_shadow(self):
        scene = wall(WHITE_MATTE, [HEAD_ON_SUN])
        scene["camera"] = {**scene["camera"], "position": [0, 0, -0.5]}
        scene["camera"]["near"] = 0.1
        scene["entities"].append(card(-2, unlit(0), position=[-2, 0, -2]))
        middle_row = self.trace(scene, samples=64, denoise=True)[8, :, 0]
        self.assert_near(middle_row, [0] * 8 + [1] * 8, 0.01)


class Finish(TracingCase):
    def test_exposure_tone_map_bloom_and_post_shader_are_the_fixed_frames(self):
        self.write(post_shader("color = color.bgr * (0.5 + i.uv.x);"), "p.hlsl")
        scene = wall(unlit([0.1, 0.2, 0.4]))
        scene["entities"].append(card(-1, unlit(1), scale=1))
        scene["render"] = {"exposure": 1.5, "tone_map": "agx", "bloom": 0.5,
                           "post_shader": "p.hlsl"}
        fixed = self.render(scene, size=(16, 16))
        self.assertGreater(fixed.std(), 10)
        self.assert_color(self.render(traced(scene), size=(16, 16)), fixed)

    def test_a_size_that_is_not_whole_blocks(self):
        picture = self.render(traced(wall(unlit(0.5)), denoise=True), size=(11, 13))
        self.assert_color(picture[1:-1], srgb(0.5))

    def test_a_film_of_several_strips(self):
        scene = {"camera": {"position": [0, 0, -1]}, "environment": {"sky": {}}}
        size = (2048, 1032)
        fixed = self.render(scene, size=size)
        self.assert_color(self.render(traced(scene, samples=1), size=size), fixed, 2)


class Commands(TracingCase):
    def test_the_same_scene_gives_the_same_bytes(self):
        for name in ("a.hdr", "b.hdr"):
            self.draw(traced(corner(), denoise=True), size=(24, 24), output=name)
        self.assertEqual(self.read_bytes("a.hdr"), self.read_bytes("b.hdr"))

    def test_a_driver_with_descriptor_indexing_gives_the_same_light(self):
        plain = self.trace(corner())
        use_descriptor_indexing(self)
        indexed = self.trace(corner())
        self.assert_within_share(indexed.mean(axis=(0, 1)), plain.mean(axis=(0, 1)), 0.002)

    def test_a_probe_has_the_pictures_own_pixel(self):
        scene = traced(corner(), samples=4, denoise=True)
        at = (MIDDLE + 9, MIDDLE - 7)
        self.assert_color(self.probe(scene, at=at)["srgb"], self.render(scene)[at], 0)

    def test_a_probes_shares_add_up_to_the_pixel(self):
        probe = self.trace_pixel(corner(), samples=32)
        self.assertGreater(probe["lights"][0]["bounced"][0], 0.005)
        self.assert_color(probe["srgb"], srgb(probe["linear"]))

    def test_each_cell_of_a_sweep_is_its_own_render(self):
        side = 64
        scene = traced(corner(), samples=2, denoise=True)
        self.write(scene)
        self.call("sweep", "s.json", "--vary", "lights.lamp.intensity=0,3",
                  "--size", f"{side}x{side}", "-o", "sheet.png")
        alone = self.render(scene, "--set", "lights.lamp.intensity=3", size=(side, side))
        sheet = self.picture("sheet.png")
        windows = numpy.lib.stride_tricks.sliding_window_view(sheet, alone.shape)
        self.assertGreater(alone.std(), 10)
        self.assertTrue((windows == alone).all(axis=(2, 3, 4, 5)).any())

    def test_a_scene_test_notices_a_change_in_bounced_light_alone(self):
        self.write({**traced(corner()), "tests": [{"name": "t", "size": [24, 24], "image": True}]})
        self.call("test", "s.json", "--update")
        self.call("test", "s.json")
        self.call("test", "s.json", "--set", "render.bounces=0", status=BAD_INPUT)

    def test_bench_gives_the_samples_and_the_longest_step(self):
        figures = self.bench(traced(corner(), samples=64))
        self.assertEqual(figures["samples"], 64)
        self.assertTrue(0 < figures["longest_step_ms"] < figures["frame_ms"]["median"], figures)

    def test_a_terminal_is_shown_the_progress_and_the_time_left(self):
        self.write(traced(corner(), samples=65536))
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        options = ["-o", "f%d.png", "--frames", "2", "--size", f"{SIDE}x{SIDE}"]
        self.start([*self.program, "render", "s.json", *options],
                   stdout=subprocess.DEVNULL, stderr=theirs)
        os.close(theirs)
        shown = b""
        while b"/65536" not in shown:
            shown += os.read(ours, 100)
        bar = r"Tracing 1 of 2, [\d.]+ (s|min|h) left \[[# ]+\] \d+/65536"
        self.assertRegex(shown.decode(), bar)
