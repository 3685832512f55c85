"""`diorama match` finds the values that made a picture, or that a formula says would."""
import math
import os
import pty
import random
import subprocess

import numpy

from support.case import BAD_INPUT, WRONG_CALL
from support.colors import linear, srgb
from support.drawing import DrawingCase, set_options
from support.folders import ROOT
from support.scenes import HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, post_shader, wall

SIZE = (96, 54)
SUN = {"name": "sun", **HEAD_ON_SUN}
WALL = wall(MATTE, [SUN])


def still_life(light_count=2):
    rng = random.Random(1)
    turns = [2 * math.pi * index / light_count + 2 for index in range(light_count)]
    lights = [{"name": f"l{index}", "type": "point", "intensity": 24 / light_count,
               "position": [3 * math.sin(turn), 2, 3 * math.cos(turn)], "shadows": index < 2,
               "color": [round(rng.uniform(0.2, 1), 2) for _ in range(3)]}
              for index, turn in enumerate(turns)]
    return {"camera": {"position": [0, 2.5, -4], "target": [0, 0.3, 0]}, "lights": lights,
            "materials": {"clay": {"diffuse": [0.6, 0.3, 0.1], "specular": 0.5, "shininess": 60}},
            "entities": [{"mesh": "plane", "scale": 9, "material": {"diffuse": 0.5}},
                         {"mesh": "sphere", "material": "clay", "position": [0, 0.8, 0],
                          "scale": 1.6}]}


class MatchCase(DrawingCase):
    def match(self, scene, *options):
        self.write(scene)
        self.result = self.call_json("match", "s.json", *options)
        return self.result["values"]

    def recover(self, scene, spoiled, *free, size=SIZE):
        """Draws the scene, and then matches that from other values."""
        self.draw(scene, size=size, output="t.png")
        return self.match(scene, *set_options(*spoiled), "--to", "t.png", "--free", *free)

    def said(self, scene, *options, status=0):
        self.write(scene)
        return self.call("match", "s.json", "--size=8x8", *options, status=status).stderr

    def assert_within(self, share, actual, expected):
        numpy.testing.assert_allclose(actual, expected, rtol=share)

    def assert_lights_recovered(self, scene, share=0.02, size=SIZE):
        paths = [f"lights.{light['name']}.color" for light in scene["lights"]]
        values = self.recover(scene, [f"{path}=1" for path in paths], "lights.*.color", size=size)
        self.assert_within(share, [values[path] for path in paths],
                           [light["color"] for light in scene["lights"]])


class Lights(MatchCase):
    def test_eight_colours_are_recovered_from_one_drawing_each(self):
        self.assert_lights_recovered(still_life(8), size=(320, 180))
        self.assertLess(self.result["drawings"], 3 * 8)  # One a channel would be that many.

    def test_they_are_recovered_under_each_way_of_finishing(self):
        self.write(post_shader("color = color.gbr * 0.8;"), "p.hlsl")
        for render in ({"tone_map": "neutral", "exposure": 1}, {"tone_map": "aces"},
                       {"tone_map": "agx", "exposure": -1}, {"color_space": "raw"},
                       {"transparent": True}, {"bloom": 0.5, "exposure": 1},
                       {"post_shader": "p.hlsl"}):
            with self.subTest(render):
                self.assert_lights_recovered({**still_life(), "render": render})

    def test_they_are_recovered_under_the_tracer(self):
        render = {"method": "trace", "samples": 4, "bounces": 2}
        self.assert_lights_recovered({**still_life(), "render": render}, size=(48, 27))

    def test_a_pixel_gives_the_radiance_that_the_formula_does(self):
        values = self.match(WALL, "--size=8x8", "--pixel=4,4=#e08040",
                            "--free=lights.sun.color", "--free=lights.sun.intensity")
        radiance = numpy.multiply(values["lights.sun.color"], values["lights.sun.intensity"])
        self.assert_within(0.02, radiance, linear([0xe0, 0x80, 0x40]) / MATTE_DIFFUSE)
        self.assertEqual(max(values["lights.sun.color"]), 1)

    def test_it_starts_as_well_from_black_or_from_burnt_out(self):
        for start in (0, 0.0001, 500):
            with self.subTest(start):
                values = self.match(WALL, "--size=8x8", "--pixel=4,4=#808080",
                                    f"--set=lights.sun.intensity={start}",
                                    "--free=lights.sun.intensity")
                self.assert_within(0.02, values["lights.sun.intensity"],
                                   linear(0x80) / MATTE_DIFFUSE)

    def test_a_bright_grey_comes_down_under_the_neutral_tone_map(self):
        scene = {**wall(MATTE, [{**SUN, "intensity": 0.9}], ambient=1),
                 "render": {"tone_map": "neutral", "exposure": 1}}
        self.assertEqual(self.match(scene, "--size=8x8", "--pixel=4,4=#000",
                                    "--free=lights.sun.intensity"), {"lights.sun.intensity": 0})

    def test_a_fill_light_stands_in_for_the_bounces_of_a_traced_picture(self):
        scene = still_life(1)
        self.draw(scene, *set_options("render.method=trace", "render.samples=8"), size=(48, 27),
                  output="t.png")
        scene["lights"].append({"name": "fill", "type": "directional", "direction": [0, 1, 0.3],
                                "intensity": 0})
        values = self.match(scene, "--to=t.png", "--free=lights.*.intensity")
        self.assertGreater(values["lights.fill.intensity"], 0.05)
        self.assertLess(self.result["error_after"], 0.9 * self.result["error_before"])


class OtherNumbers(MatchCase):
    def test_a_materials_colour_and_shininess_are_recovered(self):
        paths = ("materials.clay.diffuse", "materials.clay.shininess")
        values = self.recover(still_life(), [f"{paths[0]}=0.8", f"{paths[1]}=10"], *paths)
        self.assert_within(0.05, [*values[paths[0]], values[paths[1]]], [0.6, 0.3, 0.1, 60])

    def test_a_roughness_is_not_left_at_zero_where_nothing_shows_of_it(self):
        material = {"shading": "pbr", "diffuse": "#e8743b", "roughness": 0.25, "metallic": 1}
        scene = {"materials": {"m": material}, "entities": [{"mesh": "sphere", "material": "m"}],
                 "lights": [{**SUN, "direction": [1, -1, 1]}]}
        values = self.recover(scene, ["materials.m.roughness=0.4", "materials.m.metallic=0"],
                              "materials.m.roughness", "materials.m.metallic", size=(320, 180))
        self.assert_within(0.05, list(values.values()), [0.25, 1])

    def test_a_shaders_whole_number_is_said_to_be_one(self):
        self.write(post_shader("color *= n;", "cbuffer Params { int n; };"), "p.hlsl")
        scene = {**WALL, "render": {"post_shader": "p.hlsl", "params": {"n": 1}}}
        self.assertIn("render.params.n cannot vary smoothly",
                      self.said(scene, "--pixel=4,4=#888", "--free=render.params.n"))

    def test_a_direction_is_recovered_at_the_length_that_it_had(self):
        scene = {**still_life(), "lights": [{**SUN, "direction": [1, -2, 2]}]}
        values = self.recover(scene, ["lights.sun.direction=[0,-6,0]"], "lights.sun.direction")
        self.assert_near(values["lights.sun.direction"], [2, -4, 4], within=0.1)

    def test_exposure_and_a_light_are_recovered_together(self):
        scene = {**still_life(), "render": {"exposure": -1.5, "tone_map": "agx"}}
        values = self.recover(scene, ["render.exposure=0", "lights.l0.intensity=1"],
                              "render.exposure", "lights.l0.intensity")
        self.assert_within(0.03, list(values.values()), [-1.5, 12])

    def test_a_models_own_material_starts_from_its_files_value(self):
        self.write((ROOT / "assets/walker.glb").read_bytes(), "w.glb")
        scene = {"entities": [{"name": "w", "mesh": {"file": "w.glb"}}]}
        path = "entities.w.materials.coat.diffuse"
        self.draw(scene, f"--set={path}=[0.1,0.3,0.6]", size=SIZE, output="t.png")
        self.assert_within(0.05, self.match(scene, "--to=t.png", "--free", path)[path],
                           [0.1, 0.3, 0.6])

    def test_a_named_value_and_a_shaders_param_can_be_free(self):
        self.write(post_shader("color.r *= gain;", "cbuffer Params { float gain; };"), "p.hlsl")
        scene = {**wall({**MATTE, "diffuse": "$grey"}, [{**SUN, "intensity": "$power"}]),
                 "values": {"grey": 0.5, "power": 0.6},
                 "render": {"post_shader": "p.hlsl", "params": {"gain": 2}}}
        values = self.recover(scene, ["values.power=1", "render.params.gain=1"],
                              "values.power", "render.params.gain")
        self.assert_within(0.03, list(values.values()), [0.6, 2])

    def test_a_colour_keeps_its_alpha(self):
        scene = wall({"diffuse": [1, 1, 1, 0.5], "specular": 0}, [SUN])
        path = "entities.wall.material.diffuse"
        values = self.match(scene, "--size=8x8", "--pixel=4,4=#444", "--free", path)
        self.assertEqual(values[path][3], 0.5)


class Targets(MatchCase):
    def test_transparent_pixels_do_not_count(self):
        target = numpy.full((8, 8, 4), (255, 0, 0, 0))
        target[2, 5] = (100, 100, 100, 255)
        self.write_image(target)
        values = self.match(WALL, "--to=t.png", "--free=lights.sun.intensity")
        self.assert_within(0.02, values["lights.sun.intensity"], linear(100) / MATTE_DIFFUSE)
        self.assert_near([self.result["error_before"], self.result["error_after"]],
                         [srgb(MATTE_DIFFUSE) - 100, 0], within=0.6)

    def test_a_light_never_goes_below_zero_and_the_target_is_then_out_of_reach(self):
        scene = wall(MATTE, [SUN], ambient=0.5)
        said = self.said(scene, "--pixel=4,4=#000", "--free=lights.sun.intensity", "--write")
        self.assertRegex(said,
                         f"out of reach.* {round(float(srgb(0.25)))}.0 levels off.*: lights.sun\n")
        self.assertEqual(self.read_json()["lights"][0]["intensity"], 0)

    def test_a_value_with_no_effect_is_said_and_left(self):
        said = self.said(WALL, "--pixel=4,4=#888", "--write", "--free", "camera.speed",
                         "lights.sun.intensity")
        self.assertIn("camera.speed has no effect", said)
        self.assertNotIn("out of reach", said)
        self.assertNotIn("speed", self.read())


class Command(MatchCase):
    def test_its_lines_are_what_set_takes_and_what_write_saves(self):
        options = ("--size=8x8", "--pixel=4,4=#806040", "--free=lights.*.color")
        self.write(WALL)
        self.write(WALL, "copy.json")
        lines = self.call("match", "s.json", *options).stdout.split()
        self.assertEqual(self.read_json(), WALL)
        self.call("set", "copy.json", *lines)
        self.call("match", "s.json", *options, "--write")
        self.assertEqual(self.read(), self.read("copy.json"))
        self.assert_color(self.render(self.read())[4, 4], (0x80, 0x60, 0x40))

    def test_at_source_writes_to_the_include(self):
        self.write(WALL, "_rig.json")
        self.said({"include": ["_rig.json"]}, "--pixel=4,4=#000", "--free=lights.sun.intensity",
                  "--write", "--at-source")
        self.assertEqual(self.read_json("_rig.json")["lights"][0]["intensity"], 0)

    def test_at_source_refuses_to_change_a_name_that_another_value_shares(self):
        scene = {**wall(MATTE, [{**SUN, "color": "$warm"}, {**HEAD_ON_SUN, "color": "$warm"}]),
                 "values": {"warm": 0.2}}
        self.assertIn("lights.1.color shares a named value",
                      self.said(scene, "--pixel=4,4=#888", "--free=lights.sun.color", "--write",
                                "--at-source", status=BAD_INPUT))
        self.assertEqual(self.read_json(), scene)

    def test_a_terminal_sees_its_progress(self):
        self.write(WALL)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run([*self.program, "match", "s.json", "--size=8x8", "--pixel=4,4=#888",
                        "--free=lights.sun.intensity"], cwd=self.folder, env=self.env, check=True,
                       stdout=subprocess.DEVNULL, stderr=theirs)
        os.close(theirs)
        self.assertRegex(os.read(ours, 4096).decode(), r"Matching: round 1, error [\d.]+ \[")

    def test_a_star_passes_over_a_keyed_value_with_a_warning(self):
        scene = wall(MATTE, [SUN, {**SUN, "name": "keyed", "intensity": {"keys": [[0, 0]]}}])
        self.assertIn("warning: lights.keyed.intensity has keys",
                      self.said(scene, "--pixel=4,4=#888", "--free=lights.*.intensity"))

    def test_one_key_of_a_track_is_refused_as_the_track_is(self):
        scene = wall(MATTE, [{**SUN, "intensity": {"keys": [[0, 1]]}}])
        self.assertIn("lights.sun.intensity has keys",
                      self.said(scene, "--pixel=4,4=#888", "--free=lights.sun.intensity.keys.0.1",
                                status=BAD_INPUT))

    def test_at_source_with_nothing_to_write_is_a_wrong_call(self):
        self.assertIn("--write", self.said(WALL, "--pixel=4,4=#888", "--free=lights.sun.intensity",
                                           "--at-source", status=WRONG_CALL))

    def test_what_cannot_be_free_is_refused_with_the_reason(self):
        scene = {**WALL, "materials": {str(index): {} for index in range(11)}}
        rows = (("lights.snu.color", 'did you mean "sun"'), ("lights.sun", "holds other values"),
                ("lights.sun.type", "not a number"), ("render.msaa", "not a number"),
                ("lights.sun.temperature", "give it one with --set"),
                ("lights.sun.direction.1", 'is [0, 0, 1], and has no "1"'),
                ("materials.*.diffuse", "33 numbers"))
        for path, words in rows:
            with self.subTest(path):
                self.assertIn(words, self.said(scene, "--pixel=1,1=#888", "--free", path,
                                               status=BAD_INPUT))

    def test_more_lights_than_the_limit_are_refused(self):
        self.assertIn("65 lights", self.said(wall(MATTE, [HEAD_ON_SUN] * 65), "--pixel=1,1=#888",
                                             "--free=lights.*.color", status=BAD_INPUT))

    def test_a_wrong_target_is_refused_with_the_reason(self):
        self.write_image(numpy.zeros((8, 8, 4)), "clear.png")
        self.write_image([1, 2, 3], "small.png")
        rows = (((), WRONG_CALL, "needs a target"), (("--pixel=1=#888",), WRONG_CALL, "X,Y=#"),
                (("--pixel=8,0=#888",), WRONG_CALL, "outside"),
                (("--to=small.png",), WRONG_CALL, "leave --size out"),
                (("--to=clear.png",), BAD_INPUT, "all transparent"),
                (("--to=gone.png",), BAD_INPUT, "gone.png"))
        for options, status, words in rows:
            with self.subTest(words):
                self.assertIn(words, self.said(WALL, *options, "--free=lights.sun.color",
                                               status=status))
