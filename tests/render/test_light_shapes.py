"""In the fixed frame: area lights, and lights whose size softens shadows and widens highlights."""
import math

import numpy

from support.drawing import CENTER, MIDDLE, PIXELS_PER_UNIT, SIDE, pixel_at
from support.keys import ramp
from support.scenes import MATTE, MATTE_DIFFUSE, surface_shader, wall
from support.tracing import WHITE_MATTE, TracingCase, pixel_centers, under_rectangle

MIRROR = {"shading": "pbr", "diffuse": 1, "metallic": 1, "roughness": 0}


def soft_box(height=1, size=(2, 1), **members):
    """It faces the wall."""
    return {"type": "area", "position": [0, 0, -height], "direction": [0, 0, 1], "size": size,
            **members}


class AreaLights(TracingCase):
    def test_a_wall_gets_the_mean_over_the_rectangle(self):
        light = self.render_light(wall(MATTE, [soft_box(intensity=3)]))
        expected = 3 * MATTE_DIFFUSE * under_rectangle(*pixel_centers(SIDE), (2, 1), 1)
        self.assert_within_share(light[..., 0], expected, 0.01)

    def test_from_afar_it_is_a_point_light_of_the_same_intensity(self):
        for height in (30, 3000):
            with self.subTest(height):
                probe = self.probe(wall(MATTE, [soft_box(height, intensity=height ** 2)]))
                self.assert_within_share(probe["linear"], MATTE_DIFFUSE, 0.002)

    def test_it_shines_from_one_side(self):
        probe = self.probe(wall(MATTE, [soft_box(direction=[0, 0, -1])]))
        self.assert_near(probe["linear"], 0)
        self.assertEqual(probe["lights"][0]["reason"], "it faces away")

    def test_the_part_below_the_horizon_gives_nothing(self):
        standing = {"type": "area", "position": [-1, 0, 0], "direction": [1, 0, 0], "size": 2}
        steps = (numpy.arange(400) + 0.5) / 200 - 1
        y, z = numpy.meshgrid(steps, steps)
        expected = (numpy.maximum(z, 0) / (1 + y ** 2 + z ** 2) ** 2).mean()
        probe = self.probe(wall(WHITE_MATTE, [standing]))
        self.assert_within_share(probe["linear"], expected, 0.005)

    def test_its_width_turns_with_its_parent(self):
        scene = wall(WHITE_MATTE, [soft_box(parent="arm")])
        scene["entities"].append({"name": "arm", "rotation": [0, 0, 90]})
        expected = under_rectangle(*pixel_centers(SIDE), (1, 2), 1)
        self.assert_within_share(self.render_light(scene)[..., 0], expected, 0.01)

    def test_its_range_fades_it(self):
        probe = self.probe(wall(WHITE_MATTE, [soft_box(range=2)]))
        self.assert_within_share(probe["linear"], under_rectangle(0, 0, (2, 1), 1) * 15 / 16, 0.002)

    def test_a_mirror_shows_its_shape_and_its_radiance(self):
        light = self.render_light(wall(MIRROR, [soft_box(3)]))[..., 0]
        radiance = math.pi / (2 * 1)
        self.assert_within_share(light[CENTER], radiance)
        self.assert_extent(light > radiance / 2, -1, -0.5, 1, 0.5)

    def test_its_size_can_be_keyed(self):
        growing = soft_box(size=ramp([1, 1], [5, 3]))
        probe = self.probe(wall(WHITE_MATTE, [growing]), "--time", "0.5")
        self.assert_within_share(probe["linear"], under_rectangle(0, 0, (3, 2), 1), 0.002)


def half_shaded(light, gap):
    """A plate, `gap` before the wall, shades all that is left of x = 0. The camera is between."""
    scene = wall(WHITE_MATTE, [{**light, "shadows": True}])
    scene["camera"] = {**scene["camera"], "position": [0, 0, -gap / 2], "near": gap / 4}
    scene["camera"]["target"] = [0, 0, 10]
    scene["entities"].append({"mesh": "quad", "scale": 8, "position": [-4, 0, -gap]})
    return scene


def share_of_disc(x):
    """That lies left of x, for a disc of radius 1."""
    x = numpy.clip(x, -1, 1)
    return 0.5 + (x * numpy.sqrt(1 - x ** 2) + numpy.arcsin(x)) / math.pi


def share_past_ball(x, middle, light_side, light_height):
    """Of a square light over the origin, what a ball of radius 1 leaves to the wall at x."""
    steps = numpy.linspace(-0.49, 0.49, 50) * light_side
    ways = numpy.array([(across - x, up, -light_height) for across in steps for up in steps])
    lengths = numpy.linalg.norm(ways, axis=1)
    to_ball = numpy.subtract(middle, (x, 0, 0))
    passes = numpy.linalg.norm(numpy.cross(ways, to_ball), axis=1) / lengths > 1
    return numpy.average(passes, weights=lengths ** -4)


class SoftShadows(TracingCase):
    def lit_share(self, scene):
        """Along the middle rows."""
        rows = slice(MIDDLE - 4, MIDDLE + 5)
        shaded = self.render_light(scene)[rows, :, 0].mean(axis=0)
        bare = self.render_light(scene, "--set", "lights.0.shadows=false")[rows, :, 0].mean(axis=0)
        return shaded / bare

    def test_a_suns_edge_is_as_wide_as_its_angle_makes_it_and_narrows_toward_the_caster(self):
        sun = {"type": "directional", "direction": [0, 0, 1], "angle": 20}
        x = pixel_centers(SIDE)[0][0]
        for gap in (5, 1):
            with self.subTest(gap):
                half_width = gap * math.tan(math.radians(10))
                self.assert_near(self.lit_share(half_shaded(sun, gap)),
                                 share_of_disc(x / half_width), 0.06)

    def test_a_bulbs_edge_follows_its_radius(self):
        x = pixel_centers(SIDE)[0][0]
        for kind in ({"type": "point"}, {"type": "spot", "direction": [0, 0, 1]}):
            with self.subTest(kind):
                bulb = {**kind, "position": [0, 0, -9], "radius": 1.2}
                self.assert_near(self.lit_share(half_shaded(bulb, 3)), share_of_disc(x / 0.6), 0.06)

    def test_an_area_lights_edge_is_a_straight_ramp(self):
        x = pixel_centers(SIDE)[0][0]
        self.assert_near(self.lit_share(half_shaded(soft_box(9, (4, 1)), 3)),
                         numpy.clip(0.5 + x / 2, 0, 1), 0.06)

    def test_a_balls_shadow_is_that_of_its_outline_and_not_of_its_top(self):
        middle = [0, 0, -1.1]
        scene = half_shaded(soft_box(6, (3, 3)), 0.1)
        scene["entities"][-1] = {"mesh": "sphere", "scale": 2, "position": middle}
        expected = [share_past_ball(x, middle, 3, 6) for x in pixel_centers(SIDE)[0][0]]
        self.assertLess(abs(self.lit_share(scene) - expected).mean(), 0.04)

    def test_a_ball_keeps_its_shadow_where_it_touches_under_a_light_far_larger_than_it(self):
        middle = [0, 0, -1.02]
        scene = half_shaded(soft_box(4, (8, 8)), 0.02)
        scene["entities"][-1] = {"mesh": "sphere", "scale": 2, "position": middle}
        near_it = slice(pixel_at(-0.5, 0)[1], pixel_at(0.5, 0)[1])
        expected = [share_past_ball(x, middle, 8, 4) for x in pixel_centers(SIDE)[0][0][near_it]]
        self.assert_near(self.lit_share(scene)[near_it], expected, 0.08)

    def test_a_surface_does_not_shade_itself(self):
        sun = {"type": "directional", "direction": [3, 1, 1], "angle": 30, "shadows": True}
        light = self.render_light(wall(WHITE_MATTE, [sun]))
        self.assert_within_share(light, 1 / math.sqrt(11), 0.01)

    def test_a_probe_says_how_much_is_in_shadow(self):
        scene = half_shaded(soft_box(9, (4, 1)), 3)
        row, column = pixel_at(0.5, 0)
        expected = 0.5 + (column - MIDDLE) / PIXELS_PER_UNIT / 2
        light = self.probe(scene, at=(row, column))["lights"][0]
        self.assert_near(light["unshadowed"], expected, 0.06)
        text = self.call("probe", "s.json", column, row, "--size", f"{SIDE}x{SIDE}").stdout
        self.assertIn(f"{100 * (1 - light['unshadowed']):.0f}% in shadow", text)


class Highlights(TracingCase):
    def test_a_size_leaves_the_matte_light_as_it_was(self):
        bulb = {"type": "point", "position": [0, 0, -2], "radius": 0.5}
        self.assert_near(self.probe(wall(WHITE_MATTE, [bulb]))["linear"], 1 / 4)

    def test_a_mirror_shows_a_bulbs_disc(self):
        bulb = {"type": "point", "position": [0, 0, -20], "radius": 1}
        light = self.render_light(wall(MIRROR, [bulb]))[..., 0]
        self.assert_within_share(light[CENTER], 1 / 1 ** 2, 0.03)  # One over the radius squared.
        self.assert_extent(light > 0.5, -1, -1, 1, 1, within_pixels=2)

    def test_a_phong_highlight_widens_and_dims(self):
        shiny = {"diffuse": 0, "specular": 1, "shininess": 400}
        bulb = {"type": "point", "position": [0, 0, -5], "intensity": 25}
        sharp = self.render_light(wall(shiny, [bulb]))[..., 0]
        soft = self.render_light(wall(shiny, [{**bulb, "radius": 1}]))[..., 0]
        self.assertLess(soft.max(), sharp.max() / 4)
        self.assertGreater((soft > soft.max() / 2).sum(), 8 * (sharp > sharp.max() / 2).sum())


class Shaders(TracingCase):
    def test_a_material_shader_has_time_to_compile_beside_soft_shadows_and_layers(self):
        self.write(surface_shader("s.diffuse = 0.5;"), "m.hlsl")
        material = {"shading": "pbr", "clearcoat": 1, "shader": "m.hlsl"}
        self.write(wall(material, [soft_box()]))
        self.assertEqual(self.call("check", "s.json", "--set", "render.view=diffuse").stderr, "")


class Mistakes(TracingCase):
    def test_an_angle_on_a_spot_is_taken_for_its_cone(self):
        self.assert_refused({"lights": [{"type": "spot", "angle": 20}]}, 'mean "outer_angle"')

    def test_a_size_of_another_kind_of_light_is_a_warning(self):
        self.assert_warned({"lights": [{"type": "area", "radius": 1}]},
                           '"radius" does not apply to an area light')
