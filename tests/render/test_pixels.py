"""Rendered pixels against the formulas and against geometry."""
import json
import math

import numpy
from PIL import Image

from support.harness import FRONT, Case, flat, srgb

SUN = {"type": "directional", "direction": [0, 0, 1]}
MATTE = {"diffuse": 0.5, "specular": 0}


def wall(material, lights, ambient=0, **rest):
    return {"camera": FRONT, "environment": {"ambient": ambient}, "lights": lights,
            "entities": [{"mesh": "quad", "scale": 4, "material": material}], **rest}


class Pixels(Case):
    def test_phong_and_blinn_terms(self):
        material = {"diffuse": [0.5, 0.2, 0], "specular": 0.3, "shininess": 4, "emissive": [0, 0, 0.2]}
        lights = [{"type": "directional", "direction": [0.6, 0, 0.8], "intensity": 0.9}]
        for shading, alignment in (("phong", 0.8), ("blinn", math.sqrt(0.9))):
            linear = numpy.array([0.5, 0.2, 0]) * (0.1 + 0.9 * 0.8) + 0.9 * 0.3 * alignment ** 4 + [0, 0, 0.2]
            scene = wall({**material, "shading": shading}, lights, 0.1)
            self.near(self.render(scene)[32, 32], srgb(linear))
        self.near(self.render(scene, "--set", "render.color_space=raw")[32, 32], linear * 255)

    def test_rim_emission(self):
        scene = wall({"diffuse": 0, "emissive": 1, "emissive_mode": "rim"}, [])
        scene["entities"][0]["rotation"] = [0, 60, 0]
        self.near(self.render(scene)[32, 32], srgb(0.25))

    def test_point_and_spot_falloff(self):
        lamp = {"type": "point", "position": [0, 0, -2], "range": 4, "intensity": 4}
        self.near(self.render(wall(MATTE, [lamp]))[32, 32], srgb(0.5 * (1 - 0.5 ** 4)))
        spot = {**lamp, "type": "spot", "direction": [1, 0, 1], "outer_angle": 60, "inner_angle": 0}
        cone = ((math.sqrt(0.5) - 0.5) / 0.5) ** 2
        self.near(self.render(wall(MATTE, [spot]))[32, 32], srgb(0.5 * (1 - 0.5 ** 4) * cone))

    def test_mirrored_sheared_and_top_down(self):
        cube = {"mesh": "cube", "material": MATTE}
        entities = [{**cube, "scale": [-1, 1, 1]}, {"position": [1.5, 0, 0], "scale": [1, 1, -1], "children": [cube]},
                    {"position": [0, 1.3, 0], "scale": [3, 1, 1],
                     "children": [{**cube, "mesh": "quad", "rotation": [0, 45, 0]}]}]
        picture = self.render(wall({}, [SUN], entities=entities))
        self.near(picture[[32, 32, 11], [32, 56, 32]], numpy.array([[188], [188], [183]]), 0)
        entity = {"mesh": "cube", "position": [0, 0, 1], "material": {"shading": "unlit", "diffuse": "#f00"}}
        picture = self.render({"camera": {"position": [0, 6, 0]}, "entities": [entity]}, size="65x33")
        self.near(picture[[9, 24], 32], [[255, 0, 0], [0x1b, 0x1f, 0x27]], 0)

    def test_shadows_fall_where_geometry_says(self):
        # The wall is at z = 0 and the caster at (-1, 0, -1), so light from (-2, 0, -2) shades the origin.
        for kind, size in (("directional", 0.01), ("directional", 1000), ("point", 1), ("spot", 1)):
            light = {"type": kind, "position": [-2 * size, 0, -2 * size], "direction": [1, 0, 1], "shadows": True}
            entities = [{"mesh": "quad", "scale": 4, "material": MATTE},
                        {"mesh": "quad", "scale": 0.3, "position": [-1, 0, -1]}]
            scene = wall({}, [light], entities=[{"scale": size, "children": entities}],
                         camera={**FRONT, "position": [0, 0, -10 * size], "height": 4 * size})
            shaded, plain = self.render(scene), self.render(scene, "--set", "lights.0.shadows=false")
            changed = numpy.argwhere(numpy.abs(shaded - plain).max(axis=2) > 1)
            reach = 65 / 4 * (0.15 if kind == "directional" else 0.3)
            self.near(shaded[32, 32], 0)
            self.near(changed.min(axis=0), 32 - reach, 1.1)
            self.near(changed.max(axis=0), 32 + reach, 1.1)

    def test_masked_deformed_and_unseen_casters(self):
        # Light at 45 degrees moves a shadow right by its caster's height, here 5: the caster is out of view.
        Image.frombytes("LA", (2, 1), bytes([255, 255, 255, 0])).save(self.folder / "half.png")
        self.write('#include "surface.hlsli"\nvoid deform(DeformInput i, inout Vertex v) { v.position.y += 1; }', "up.hlsl")
        light = {"type": "directional", "direction": [1, 0, 1], "shadows": True}
        for material, copies, low, high in (({}, 1, [24, 24], [40, 40]), ({}, 5000, [24, 24], [40, 40]),
                                            ({"diffuse_map": "half.png", "filter": "point", "alpha_mode": "mask"}, 1,
                                             [24, 24], [40, 32]), ({"deform_shader": "up.hlsl"}, 1, [8, 24], [24, 40])):
            scene = wall(MATTE, [light])
            scene["entities"].append({"mesh": "quad", "position": [-5, 0, -5], "material": material,
                                      "grid": {"count": [1, 1, copies], "spacing": 1e-6}})
            dark = numpy.argwhere(self.render(scene)[..., 0] < 100)
            self.near([dark.min(axis=0), dark.max(axis=0)], [low, high])

    def test_culling_changes_nothing_as_the_camera_moves_among_casters(self):
        self.write({"camera": {"position": [0, 0, -1], "target": [0, 0, 40]},
                    "lights": [{**SUN, "direction": [1, -2, 1], "shadows": True}],
                    "entities": [{"mesh": "cube", "grid": {"count": [27, 27, 27], "spacing": 3}, "spin": 40}]})
        for culling in ("true", "false"):
            self.call("sweep", "s.json", "--size", "96x64", "--time", 1, "--set", "render.culling=" + culling,
                      "--vary", "camera.position=[20,9,-70],[1.5,1.5,-20],[-30,4.5,10],[0,60,41]", "-o", culling + ".png")
        self.assertGreater(self.picture("true.png")[..., 0].std(), 10)
        self.near(self.picture("true.png"), self.picture("false.png")[..., :3], 0)

    def test_a_partly_filled_word_of_copies_draws_only_its_own(self):
        self.write({"render": {"culling": False}, "entities": [{"mesh": "cube", "grid": {"count": [103, 10, 1]}}]})
        report = self.call("bench", "s.json", "--size", "64x64", "--frames", 1, "--format", "json").stdout
        self.assertEqual(json.loads(report)["drawn"], 1030)

    def test_culling_and_clusters_change_nothing(self):
        lamps = {"type": "point", "range": 9, "scatter": {"count": 40, "size": [50, 50, 20]}, "intensity": 5}
        for copies in ({"grid": {"count": [27, 27, 27]}}, {"scatter": {"count": 20000, "size": [40, 40, 0]}}):
            scene = {"camera": {"position": [10, 8, -35]}, "lights": [lamps, SUN],
                     "entities": [{"mesh": "cube", **copies, "vary": {"tint": [0, 1], "spin": [[0, 0, 0], [0, 0, 90]]}}]}
            self.write(scene)
            for culling in ("true", "false"):
                self.call("render", "s.json", "--size", "96x64", "--frames", 3, "--fps", 1, "-o", culling + "%d.png",
                          "--set", "render.culling=" + culling, "--set", f"render.msaa={4 if 'grid' in copies else 1}")
            self.assertGreater(self.picture("true2.png")[..., 0].std(), 10)
            self.near(self.picture("true2.png"), self.picture("false2.png")[..., :3], 0)

    def test_white_furnace(self):
        spheres = [{"mesh": "sphere", "position": [m * 2 - 1, r * 2 - 1, 0],
                    "material": {"shading": "pbr", "diffuse": 1, "metallic": m, "roughness": r}}
                   for m in (0, 1) for r in (0, 0.5, 1)]
        sky = {"sky": {"zenith": 0.5, "horizon": 0.5, "ground": 0.5}}
        self.near(self.render(wall({}, [], entities=spheres, environment=sky)), srgb(0.5), 2)
        against_black = self.render(wall({}, [], entities=spheres, environment={**sky, "sky_visible": False, "background": 0}))
        self.near(against_black[16:49:16, 16:49:32], srgb(0.5), 2)

    def test_tone_maps_and_the_background(self):
        for name, value in (("none", 1), ("aces", 2 * 5.05 / (2 * 5.45 + 0.14)), ("neutral", 1 - 0.24 ** 2 / 1.44)):
            picture = self.render({**flat(0.5), "render": {"exposure": 2, "tone_map": name}})
            self.near(picture[32, 32], srgb(value))
            self.near(picture[0, 0], [0x1b, 0x1f, 0x27], 0)
        self.assertEqual(list(self.render({**flat(1), "render": {"transparent": True}})[[0, 32], 32, 3]), [0, 255])

    def test_blending_is_sorted_and_linear(self):
        panes = [{"mesh": "quad", "position": [0, 0, z], "material": {"shading": "unlit", "diffuse": c, "opacity": 0.5}}
                 for z, c in ((0, "#f00"), (1, "#0f0"))]
        picture = self.render(wall({}, [], entities=panes, environment={"background": 0}))
        self.near(picture[32, 32], srgb(numpy.array([0.5, 0.25, 0])))
