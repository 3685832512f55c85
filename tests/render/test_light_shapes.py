"""In the fixed frame: area lights, and lights whose size widens highlights."""
import math

import numpy

from support.drawing import CENTER, SIDE
from support.keys import ramp
from support.scenes import MATTE, MATTE_DIFFUSE, surface_shader, wall
from support.tracing import (MIRROR, WHITE_MATTE, TracingCase, pixel_centers, soft_box,
                             under_rectangle)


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
    def test_a_material_shader_has_time_to_compile_beside_an_area_light_and_layers(self):
        self.write(surface_shader("s.diffuse = 0.5;"), "m.hlsl")
        material = {"shading": "pbr", "clearcoat": 1, "shader": "m.hlsl"}
        self.write(wall(material, [soft_box()]))
        slower_machine = {"DIORAMA_LIMIT_SCALE": "0.2", "XDG_CACHE_HOME": str(self.folder / "new")}
        done = self.call("check", "s.json", "--set", "render.view=diffuse", **slower_machine)
        self.assertEqual(done.stderr, "")


class Mistakes(TracingCase):
    def test_an_angle_on_a_spot_is_taken_for_its_cone(self):
        self.assert_refused({"lights": [{"type": "spot", "angle": 20}]}, 'mean "outer_angle"')

    def test_a_size_of_another_kind_of_light_is_a_warning(self):
        self.assert_warned({"lights": [{"type": "area", "radius": 1}]},
                           '"radius" does not apply to an area light')
