"""In the fixed frame, a light's size softens its shadows."""
import math

import numpy

from support.drawing import MIDDLE, PIXELS_PER_UNIT, SIDE, pixel_at
from support.scenes import wall
from support.tracing import WHITE_MATTE, TracingCase, card, pixel_centers, share_of_disc, soft_box

ACROSS = pixel_centers(SIDE)[0][0]  # The x of each column.
RAMP = numpy.clip(0.5 + ACROSS / 2, 0, 1)  # What `ramped` leaves of its light.


def half_shaded(light, gap):
    """A plate, `gap` before the wall, shades all that is left of x = 0. The camera is between."""
    scene = wall(WHITE_MATTE, [{**light, "shadows": True}])
    scene["camera"] = {**scene["camera"], "position": [0, 0, -gap / 2], "near": gap / 4}
    scene["camera"]["target"] = [0, 0, 10]
    scene["entities"].append({"mesh": "quad", "scale": 8, "position": [-4, 0, -gap]})
    return scene


def ramped():
    return half_shaded(soft_box(9, (4, 1)), 3)


def share_past_ball(x, middle, light_side, light_height):
    """Of a square light over the origin, what a ball of radius 1 leaves to the wall at x."""
    steps = numpy.linspace(-0.49, 0.49, 50) * light_side
    ways = numpy.array([(across - x, up, -light_height) for across in steps for up in steps])
    lengths = numpy.linalg.norm(ways, axis=1)
    to_ball = numpy.subtract(middle, (x, 0, 0))
    passes = numpy.linalg.norm(numpy.cross(ways, to_ball), axis=1) / lengths > 1
    return numpy.average(passes, weights=lengths ** -4)


class SoftShadows(TracingCase):
    def lit_shares(self, scene):
        """Of the first light, at each pixel."""
        bare = self.render_light(scene, "--set", "lights.0.shadows=false")
        return self.render_light(scene)[..., 0] / bare[..., 0]

    def lit_share(self, scene):
        """Along the middle rows."""
        return self.lit_shares(scene)[MIDDLE - 4:MIDDLE + 5].mean(axis=0)

    def test_a_suns_edge_is_as_wide_as_its_angle_makes_it_and_narrows_toward_the_caster(self):
        sun = {"type": "directional", "direction": [0, 0, 1], "angle": 20}
        for gap in (5, 1):
            with self.subTest(gap):
                half_width = gap * math.tan(math.radians(10))
                self.assert_near(self.lit_share(half_shaded(sun, gap)),
                                 share_of_disc(ACROSS / half_width), 0.06)

    def test_a_bulbs_edge_follows_its_radius(self):
        for kind in ({"type": "point"}, {"type": "spot", "direction": [0, 0, 1]}):
            with self.subTest(kind):
                bulb = {**kind, "position": [0, 0, -9], "radius": 1.2}
                self.assert_near(self.lit_share(half_shaded(bulb, 3)),
                                 share_of_disc(ACROSS / 0.6), 0.06)

    def test_an_area_lights_edge_is_a_straight_ramp(self):
        self.assert_near(self.lit_share(ramped()), RAMP, 0.06)

    def test_a_wide_edge_has_no_grain(self):
        self.assert_near(self.lit_shares(ramped())[4:-4, 4:-4].std(axis=0), 0, 0.02)

    def test_each_light_has_a_shadow_of_its_own(self):
        scene = ramped()
        scene["lights"][0].update(color=[1, 0, 0], intensity=81)
        sun = {"type": "directional", "direction": [0, 0, 1], "shadows": True}
        scene["lights"] += [{**sun, "color": [0, 1, 0]}, {**sun, "color": [0, 0, 1], "angle": 20}]
        light = self.render_light(scene)[MIDDLE - 4:MIDDLE + 5].mean(axis=0)
        self.assert_near(self.lit_share(scene), RAMP, 0.06)
        self.assert_near(light[MIDDLE - 1, 1], 0, 0.01)
        self.assert_near(light[MIDDLE + 1, 1], 1, 0.01)
        self.assert_near(light[:, 2], share_of_disc(ACROSS / 3 / math.tan(math.radians(10))), 0.06)

    def test_a_mostly_opaque_blended_surface_gets_it_too(self):
        scene = ramped()
        scene["entities"][0]["material"] = {**WHITE_MATTE, "opacity": 0.8}
        scene["environment"]["background"] = 0
        self.assert_near(self.lit_share(scene), RAMP, 0.06)

    def test_a_faint_pane_does_not_take_the_shadow_of_what_is_behind_it(self):
        scene = half_shaded({"type": "directional", "direction": [1, 0, 1], "angle": 5}, 10)
        scene["entities"][-1]["position"] = [-13, 0, -10]  # Its edge falls on the wall at x = 1.
        self.assertEqual(self.probe(scene)["lights"][0]["unshadowed"], 0)
        scene["entities"].append(card(-2, {**WHITE_MATTE, "opacity": 0.3}))
        self.assertEqual(self.probe(scene)["lights"][0]["unshadowed"], 1)

    def test_the_rim_of_a_surface_has_the_same_shadow_as_its_middle(self):
        scene = ramped()
        scene["entities"][0] = card(0, WHITE_MATTE, scale=2.5, rotation=[0, 0, 30])
        scene["environment"]["background"] = 0
        shaded = self.render_light(scene)[..., 0]
        bare = self.render_light(scene, "--set", "lights.0.shadows=false")[..., 0]
        self.assert_near(shaded / bare.max(), bare * RAMP / bare.max(), 0.12)

    def test_a_thin_bar_draws_no_bright_line_across_the_shadow_of_a_plate_below_it(self):
        sun = {"type": "directional", "direction": [0, 0, 1], "angle": 4}
        scene = half_shaded(sun, 1)
        scene["entities"].append({"mesh": "cube", "scale": [0.3, 8, 0.3], "position": [-1, 0, -8]})
        self.assert_near(self.lit_share(scene)[ACROSS < -0.5], 0, 0.01)

    def test_a_balls_shadow_is_that_of_its_outline_and_not_of_its_top(self):
        middle = [0, 0, -1.1]
        scene = half_shaded(soft_box(6, (3, 3)), 0.1)
        scene["entities"][-1] = {"mesh": "sphere", "scale": 2, "position": middle}
        expected = [share_past_ball(x, middle, 3, 6) for x in ACROSS]
        self.assertLess(abs(self.lit_share(scene) - expected).mean(), 0.04)

    def test_a_ball_keeps_its_shadow_where_it_touches_under_a_light_far_larger_than_it(self):
        middle = [0, 0, -1.02]
        scene = half_shaded(soft_box(4, (8, 8)), 0.02)
        scene["entities"][-1] = {"mesh": "sphere", "scale": 2, "position": middle}
        near_it = slice(pixel_at(-0.5, 0)[1], pixel_at(0.5, 0)[1])
        expected = [share_past_ball(x, middle, 8, 4) for x in ACROSS[near_it]]
        self.assert_near(self.lit_share(scene)[near_it], expected, 0.08)

    def test_a_crease_that_faces_the_light_has_no_dark_specks(self):
        box = {"type": "area", "position": [-1, 3, -3], "target": [0, 0, 0], "size": 2,
               "intensity": 16, "shadows": True}
        plinth = {"mesh": "cylinder", "scale": [3, 0.4, 3], "material": WHITE_MATTE}
        scene = {"camera": {"position": [0, 1, -4], "target": [0, 0, -1.5], "fov": 8},
                 "lights": [box], "environment": {"ambient": 0},
                 "entities": [plinth, {"mesh": "plane", "scale": 20, "material": WHITE_MATTE}]}
        self.assert_near(self.lit_shares(scene), 1, 0.1)

    def test_a_surface_does_not_shade_itself(self):
        sun = {"type": "directional", "direction": [3, 1, 1], "angle": 30, "shadows": True}
        light = self.render_light(wall(WHITE_MATTE, [sun]))
        self.assert_within_share(light, 1 / math.sqrt(11), 0.01)

    def test_a_probe_says_how_much_is_in_shadow(self):
        scene = ramped()
        row, column = pixel_at(0.5, 0)
        expected = 0.5 + (column - MIDDLE) / PIXELS_PER_UNIT / 2
        light = self.probe(scene, at=(row, column))["lights"][0]
        self.assert_near(light["unshadowed"], expected, 0.06)
        text = self.call("probe", "s.json", column, row, "--size", f"{SIDE}x{SIDE}").stdout
        self.assertIn(f"{100 * (1 - light['unshadowed']):.0f}% in shadow", text)
