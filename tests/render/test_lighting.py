"""Lit pixels against the formulas of docs/lighting.md."""
import math

import numpy

from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, wall


class Terms(DrawingCase):
    MATERIAL = {"diffuse": [0.5, 0.2, 0], "specular": 0.3, "shininess": 4, "emissive": [0, 0, 0.2]}
    AMBIENT_LIGHT = 0.1
    INTENSITY = 0.9
    N_DOT_L = 0.8
    # The eye is along the normal, so R.E is N.L, and N.H is the cosine of half that angle.
    ALIGNMENT = {"phong": N_DOT_L, "blinn": math.sqrt((1 + N_DOT_L) / 2)}

    def lit_wall(self, shading):
        sun = {"type": "directional", "direction": [0.6, 0, self.N_DOT_L],
               "intensity": self.INTENSITY}
        return wall({**self.MATERIAL, "shading": shading}, [sun], self.AMBIENT_LIGHT)

    def expected_light(self, shading):
        material = {key: numpy.array(value) for key, value in self.MATERIAL.items()}
        ambient = self.AMBIENT_LIGHT * material["diffuse"]
        diffuse = self.INTENSITY * material["diffuse"] * self.N_DOT_L
        highlight = self.ALIGNMENT[shading] ** material["shininess"]
        specular = self.INTENSITY * material["specular"] * highlight
        return ambient + diffuse + specular + material["emissive"]

    def test_a_pixel_is_the_sum_of_the_four_terms(self):
        for shading in self.ALIGNMENT:
            with self.subTest(shading):
                self.assert_color(self.render(self.lit_wall(shading))[CENTER],
                                  srgb(self.expected_light(shading)))

    def test_the_raw_color_space_writes_the_sum_unencoded(self):
        picture = self.render(self.lit_wall("blinn"), "--set=render.color_space=raw")
        self.assert_color(picture[CENTER], 255 * self.expected_light("blinn"))

    def test_rim_emission_grows_as_the_surface_turns_away(self):
        for yaw in (0, 60, 75):
            with self.subTest(yaw=yaw):
                scene = wall({"diffuse": 0, "emissive": 1, "emissive_mode": "rim"})
                scene["entities"][0]["rotation"] = [0, yaw, 0]
                away = 1 - math.cos(math.radians(yaw))
                smoothstep = away ** 2 * (3 - 2 * away)
                self.assert_color(self.render(scene)[CENTER], srgb(smoothstep ** 2))

    def test_a_lights_tints_multiply_their_own_terms(self):
        sun = {**HEAD_ON_SUN, "ambient": [0.5, 0, 0], "diffuse": [0, 0.5, 0],
               "specular": [0, 0, 0.5], "emissive": [0.5, 0.5, 0]}
        material = {"ambient": 0.2, "diffuse": 0.4, "specular": 0.6, "emissive": 0.1}
        self.assert_color(self.render(wall(material, [sun]))[CENTER],
                          srgb(0.5 * numpy.array([0.2 + 0.1, 0.4 + 0.1, 0.6])))


class Falloff(DrawingCase):
    DISTANCE, RANGE, INTENSITY = 2, 4, 4
    LAMP = {"type": "point", "position": [0, 0, -DISTANCE], "range": RANGE, "intensity": INTENSITY}
    LIGHT = MATTE_DIFFUSE * INTENSITY * (1 - (DISTANCE / RANGE) ** 4) / DISTANCE ** 2

    def test_a_point_light_fades_with_distance_and_toward_its_range(self):
        self.assert_color(self.render(wall(MATTE, [self.LAMP]))[CENTER], srgb(self.LIGHT))

    def test_a_spot_also_fades_from_its_inner_angle_to_its_outer(self):
        spot = {**self.LAMP, "type": "spot", "direction": [1, 0, 1], "inner_angle": 0,
                "outer_angle": 60}
        cos_inner, cos_here, cos_outer = numpy.cos(numpy.radians([0, 45, 60]))
        cone = ((cos_here - cos_outer) / (cos_inner - cos_outer)) ** 2
        self.assert_color(self.render(wall(MATTE, [spot]))[CENTER], srgb(self.LIGHT * cone))
