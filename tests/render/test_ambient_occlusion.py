"""Ambient occlusion takes from the ambient and sky terms what nearby things hide."""
import math

import numpy

from support.drawing import CENTER, MIDDLE, SIDE, pixel_at
from support.keys import ramp
from support.scenes import HEAD_ON_SUN, wall
from support.tracing import WHITE_MATTE, TracingCase, card, even_sky


def occluded(scene, **settings):
    return {**scene, "render": {"ambient_occlusion": settings or True}}


def groove(**settings):
    """Two walls meet at a right angle, along the picture's upright. Each hides half of the other's
    sky at the crease."""
    sides = [{"mesh": "quad", "scale": 20, "rotation": [0, turn, 0], "material": WHITE_MATTE}
             for turn in (45, -45)]
    return occluded({**wall(WHITE_MATTE, ambient=1), "entities": sides}, **settings)


BESIDE_CREASE = (MIDDLE, MIDDLE + 2)


class AmbientOcclusion(TracingCase):
    def test_a_crease_gets_half(self):
        light = self.render_light(groove(radius=4), size=(4 * SIDE, 4 * SIDE))
        self.assert_near(light[2 * SIDE, 2 * SIDE + 3], 0.5, 0.05)

    def test_the_same_in_perspective(self):
        scene = {**groove(radius=4), "camera": {"position": [0, 0, -10], "fov": 22}}
        light = self.render_light(scene, size=(4 * SIDE, 4 * SIDE))
        self.assert_near(light[2 * SIDE, 2 * SIDE + 3], 0.5, 0.05)

    def test_nothing_counts_beyond_the_radius(self):
        light = self.render_light(groove(radius=0.5))
        self.assertLess(light[BESIDE_CREASE][0], 0.9)
        self.assert_near(light[:, pixel_at(0.5, 0)[1]:], 1, 0.01)

    def test_the_default_radius_is_an_eighth_of_the_view(self):
        self.assert_near(self.render_light(groove()), self.render_light(groove(radius=0.5)), 0)

    def test_an_open_slope_or_ball_loses_nothing(self):
        scene = occluded(wall(WHITE_MATTE, ambient=1))
        scene["environment"]["background"] = 1
        scene["camera"] = {"position": [0, 2, -10]}
        for shape in ({"mesh": "plane", "scale": 30}, {"mesh": "sphere", "scale": 5}):
            with self.subTest(shape):
                scene["entities"] = [{**shape, "material": WHITE_MATTE}]
                self.assert_near(self.render_light(scene), 1, 0.02)

    def test_a_thing_far_in_front_has_no_halo(self):
        scene = occluded(wall(WHITE_MATTE, ambient=1))
        scene["entities"].append(card(-2, WHITE_MATTE, scale=1.5, rotation=[0, 0, 20]))
        self.assert_near(self.render_light(scene), 1, 0.01)

    def test_the_edge_of_a_thing_before_a_dark_crease_is_not_dark(self):
        scene = groove(radius=1)
        scene["entities"].append(card(-6, {"diffuse": [0, 1, 0]}, scale=1.5, rotation=[0, 0, 20]))
        scene["entities"][0]["material"] = scene["entities"][1]["material"] = {"diffuse": [1, 0, 0]}
        plain = self.render_light(scene, "--set", "render.ambient_occlusion=false")
        self.assert_near(self.render_light(scene)[..., 1], plain[..., 1], 0.01)

    def test_a_blended_surface_does_not_take_that_of_what_is_behind_it(self):
        scene = groove(radius=1)
        scene["entities"].append(card(-6, {**WHITE_MATTE, "opacity": 0.5}))
        self.assert_near(self.probe(scene, at=BESIDE_CREASE)["ambient_occlusion"], 1)

    def test_strength_is_a_power(self):
        once = self.probe(groove(radius=2), at=BESIDE_CREASE)["ambient_occlusion"]
        scene = groove(radius=2, strength=ramp(0, 4))
        twice = self.probe(scene, "--time", "0.5", at=BESIDE_CREASE)["ambient_occlusion"]
        self.assert_near(twice, once ** 2, 0.002)

    def test_it_dims_ambient_and_sky_and_no_light(self):
        scene = groove(radius=2)
        scene["lights"] = [HEAD_ON_SUN]
        scene["environment"].update(even_sky(0.5))
        probe = self.probe(scene, at=BESIDE_CREASE)
        left = probe["ambient_occlusion"]
        self.assertLess(left, 0.7)
        self.assert_near(probe["ambient"], left)
        self.assert_near(probe["sky"], 0.5 * left, 0.002)
        self.assert_near(probe["lights"][0]["diffuse"], math.sqrt(0.5))
        self.assert_within_share(self.render_light(scene)[BESIDE_CREASE], probe["linear"], 0.01)

    def test_a_probe_names_its_line(self):
        self.write(groove(radius=2))
        text = self.call("probe", "s.json", *BESIDE_CREASE[::-1], "--size", f"{SIDE}x{SIDE}").stdout
        self.assertRegex(text, r"occlusion  left \d\d% of ambient and sky +s.json:\d+")

    def test_a_hole_in_a_cut_out_hides_nothing(self):
        scene = occluded(wall(WHITE_MATTE, ambient=1), radius=2)
        scene["entities"].append(card(-0.2, {"alpha_mode": "mask", "opacity": 0}, scale=1))
        self.assert_near(self.render_light(scene), 1, 0.01)

    def test_no_earlier_frame_changes_it(self):
        scene = groove()
        scene["entities"][0]["position"] = ramp([0, 0, 0], [2, 0, 0])
        self.draw(scene, "--frames", "3", "--fps", "2", output="f%d.png")
        alone = self.render(scene, "--time", "1")
        self.assertGreater(numpy.ptp(alone[CENTER[0]]), 30)
        self.assert_color(self.picture("f2.png"), alone, 0)

    def test_a_key_can_be_set_on_true(self):
        self.write('{"render": {"ambient_occlusion": true}}')
        self.call("set", "s.json", "render.ambient_occlusion.radius=2")
        self.assertEqual(self.read_json()["render"]["ambient_occlusion"], {"radius": 2})
