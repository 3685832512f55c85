"""Fog fades a surface toward its colour, linearly with the distance from the camera."""
import math

import numpy

from support.colors import srgb
from support.drawing import CENTER, MIDDLE, SIDE, DrawingCase
from support.scenes import CAMERA_DISTANCE, patch, unlit, wall

SURFACE = numpy.array([0.8, 0.2, 0])
FOG = numpy.array([0, 0.4, 0.6])


def fogged_wall(**fog):
    scene = wall(unlit(SURFACE.tolist()))
    scene["environment"]["fog"] = fog
    return scene


def faded(distance, start, end):
    share = numpy.clip((distance - start) / (end - start), 0, 1)
    return SURFACE * (1 - share) + FOG * share


class Fog(DrawingCase):
    def test_the_fade_is_linear_from_start_to_end(self):
        rows = {"before the start": (12, 20), "a quarter in": (8, 16), "halfway": (0, 20),
                "past the end": (2, 6)}
        for name, (start, end) in rows.items():
            with self.subTest(name):
                picture = self.render(fogged_wall(color=FOG.tolist(), start=start, end=end))
                self.assert_color(picture, srgb(faded(CAMERA_DISTANCE, start, end)))

    def test_in_perspective_the_distance_is_along_the_ray(self):
        scene = fogged_wall(color=FOG.tolist(), start=0, end=20)
        scene["camera"] = {"position": [0, 0, -CAMERA_DISTANCE], "fov": 90}
        scene["entities"][0]["scale"] = 100
        slope_at_edge = MIDDLE / (SIDE / 2)
        distance = CAMERA_DISTANCE * math.hypot(1, slope_at_edge)
        self.assert_color(self.render(scene)[MIDDLE, 0], srgb(faded(distance, 0, 20)))

    def test_its_color_is_the_backgrounds_by_default(self):
        scene = fogged_wall(end=20)
        scene["environment"]["background"] = FOG.tolist()
        self.assert_color(self.render(scene)[CENTER], srgb(faded(CAMERA_DISTANCE, 0, 20)))

    def test_the_background_is_not_fogged(self):
        scene = {**patch(1), "environment": {"background": 0, "fog": {"color": 0.5, "end": 1}}}
        picture = self.render(scene)
        self.assert_color(picture[CENTER], srgb(0.5))
        self.assert_color(picture[0, 0], 0)

    def test_a_probe_dims_the_other_terms_and_has_the_fog_as_one(self):
        probe = self.probe(fogged_wall(color=FOG.tolist(), end=4 * CAMERA_DISTANCE))
        self.assert_near(probe["emissive"], SURFACE * 0.75)
        self.assert_near(probe["fog"], FOG * 0.25)
        self.assert_near(probe["linear"], SURFACE * 0.75 + FOG * 0.25)
