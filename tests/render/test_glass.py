"""Transmission and volume: what glass shows of the things behind it."""
import math

import numpy

from support import optics
from support.colors import linear, srgb
from support.drawing import CENTER, MIDDLE, PIXELS_PER_UNIT, DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, dark_room, unlit

# It reflects nothing, so that it passes just what its colour says.
CLEAR = {"shading": "pbr", "diffuse": 1, "roughness": 0, "transmission": 1, "specular_weight": 0}
BEHIND = numpy.array([0.9, 0.6, 0.3])
BACK_WALL = {"mesh": "quad", "scale": 4, "position": [0, 0, 5], "material": unlit(BEHIND.tolist())}
RIGHT_HALF = {"mesh": "quad", "scale": [2, 4, 1], "position": [1, 0, 5], "material": unlit()}


def pane(z=0, scale=3, **material):
    return {"mesh": "quad", "scale": scale, "position": [0, 0, z],
            "material": {**CLEAR, **material}}


class Transmission(DrawingCase):
    def seen(self, *entities, options=()):
        return self.render(dark_room([BACK_WALL, *entities]), *options)[CENTER]

    def test_diffuse_tints_what_is_behind(self):
        tint = [0.5, 1, 0.25]
        self.assert_color(self.seen(pane(diffuse=tint)), srgb(BEHIND * tint))

    def test_what_is_reflected_is_not_passed(self):
        for ior in (1.5, 3):
            with self.subTest(ior):
                self.assert_color(self.seen(pane(specular_weight=1, ior=ior)),
                                  srgb(BEHIND * (1 - optics.reflectance(ior))), within=2)

    def test_transmission_takes_the_place_of_matte_color(self):
        scene = dark_room([BACK_WALL, pane(transmission=0.75)], [HEAD_ON_SUN])
        probe = self.probe(scene)
        self.assert_near(probe["lights"][0]["diffuse"], 0.25)
        self.assert_near(probe["transmitted"], 0.75 * BEHIND, 0.002)
        self.assert_near(probe["linear"], 0.25 + 0.75 * BEHIND, 0.002)

    def test_metal_passes_nothing(self):
        self.assert_color(self.seen(pane(metallic=1)), 0)

    def test_it_shows_the_background_as_written_at_any_exposure(self):
        scene = dark_room([pane(diffuse=[1, 0.5, 0.25])])
        scene["environment"]["background"] = 0.25
        self.assert_color(self.render(scene, "--set", "render.exposure=2")[CENTER],
                          srgb(0.25 * numpy.array([1, 0.5, 0.25])))

    def test_clear_glass_keeps_the_background_from_the_tone_map(self):
        scene = dark_room([pane()])
        scene["environment"]["background"] = 0.02
        self.assert_color(self.render(scene, "--set", "render.tone_map=neutral"), srgb(0.02))

    def test_in_a_transparent_picture_it_has_its_color_over_white(self):
        tint = numpy.array([0.9, 0.6, 0.25])
        self.draw(dark_room([pane(diffuse=tint.tolist())]), "--set", "render.transparent=true")
        cover = self.alpha()[CENTER] / 255
        self.assert_near(cover, 1 - tint.min(), 0.01)
        self.assert_near(linear(self.picture()[CENTER]) * cover + 1 - cover, tint, 0.01)

    def test_what_is_behind_it_is_fogged_once(self):
        scene = dark_room([BACK_WALL, pane(scale=1)])
        scene["environment"]["fog"] = {"color": 0.5, "start": 0, "end": 30}
        expected = (BEHIND + 0.5) / 2  # The wall is 15 away.
        self.assert_color(self.render(scene)[CENTER], srgb(expected))
        probe = self.probe(scene)
        self.assert_near(numpy.add(probe["transmitted"], probe["fog"]), expected, 0.002)

    def test_a_light_behind_rough_glass_shines_through_it(self):
        to_light = optics.unit([0.3, 0, 1])
        sun = {"type": "directional", "direction": (-to_light).tolist()}
        light, = self.probe(dark_room([pane(roughness=0.6)], [sun]))["lights"]
        lobe = optics.microfacets(to_light, numpy.array([0, 0, 1]), 0.6 ** 2)
        self.assert_near(light["specular"], lobe * math.pi * to_light[2], 0.002)

    def test_it_casts_no_shadow_unless_it_is_mostly_matte(self):
        floor = {**BACK_WALL, "material": {"diffuse": 1, "specular": 0}}
        sun = {"type": "directional", "direction": [1, 0, 5], "shadows": True}
        for transmission, reason in ((0.9, None), (0.1, "in shadow")):
            with self.subTest(transmission):
                scene = dark_room([floor, pane(scale=1, transmission=transmission)], [sun])
                light, = self.probe(scene, at=pixel_at(1, 0))["lights"]
                self.assertEqual(light["reason"], reason)


class Order(DrawingCase):
    def test_glass_shows_glass_four_deep(self):
        panes = [pane(z, diffuse=0.8) for z in (2, 0, 3, 1)]
        scene = dark_room([*panes, BACK_WALL])
        self.assert_color(self.render(scene)[CENTER], srgb(BEHIND * 0.8 ** 4))

    def test_past_that_the_farthest_is_not_seen(self):
        panes = [pane(z, diffuse=0.8) for z in range(4)]
        scene = dark_room([*panes, pane(4, diffuse=0), BACK_WALL])
        self.assert_color(self.render(scene)[CENTER], srgb(BEHIND * 0.8 ** 4))

    def test_glass_that_does_not_overlap_uses_up_no_depth(self):
        beside = [{**pane(scale=0.2), "position": [x / 2, 1.7, 0.4 + x / 10]}
                  for x in range(-3, 4)]
        scene = dark_room([BACK_WALL, *beside, pane(3, 2, diffuse=0.5), pane(2, 2, diffuse=0.5)])
        self.assert_color(self.render(scene)[CENTER], srgb(BEHIND / 4))

    def test_it_shows_what_is_blended_inside_it(self):
        jar = {"mesh": "cube", "scale": 3, "material": {**CLEAR, "diffuse": 0.5}}
        veil = {"mesh": "quad", "position": [0, 0, -1], "material": unlit(1, opacity=0.5)}
        scene = dark_room([BACK_WALL, jar, veil])
        self.assert_color(self.render(scene)[CENTER], srgb(0.5 * (BEHIND + 1) / 2))

    def test_what_is_blended_in_front_of_it_is_not_tinted(self):
        veil = {"mesh": "quad", "position": [0, 0, -1], "material": unlit(1, opacity=0.5)}
        scene = dark_room([BACK_WALL, pane(diffuse=0.5), veil])
        self.assert_color(self.render(scene)[CENTER], srgb((0.5 * BEHIND + 1) / 2))

    def test_a_slanted_pane_is_ordered_by_its_plane_and_not_by_its_center(self):
        """The pane is at z = 1 where x = -1, and at z = -1 where x = 1."""
        slanted = {**pane(scale=5, diffuse=0.5), "rotation": [0, 45, 0]}
        veils = [{"mesh": "quad", "scale": 0.3, "position": [x, 0, z],
                  "material": unlit(1, opacity=0.5)} for x, z in ((-1, 0.5), (1, -0.5))]
        for projection in ("orthographic", "perspective"):
            with self.subTest(projection):
                picture = self.render(dark_room([BACK_WALL, slanted, *veils]), "--set",
                                      f"camera.projection={projection}", "--set", "camera.fov=22.6")
                self.assert_color(picture[pixel_at(-1, 0)], srgb((0.5 * BEHIND + 1) / 2))
                self.assert_color(picture[pixel_at(1, 0)], srgb(0.5 * (BEHIND + 1) / 2))

    def test_glass_that_ignores_depth_shows_all_the_rest(self):
        scene = dark_room([BACK_WALL, pane(7, diffuse=0.5, depth_test=False)])
        self.assert_color(self.render(scene)[CENTER], srgb(0.5 * BEHIND))
        self.assert_near(self.probe(scene)["transmitted"], 0.5 * BEHIND, 0.002)

    def test_a_probe_of_the_farther_glass_has_its_own_backdrop(self):
        scene = dark_room([BACK_WALL, pane(2, diffuse=0.5), pane(0, 1, diffuse=0.5)])
        probe = self.probe(scene, at=pixel_at(1.2, 0))
        self.assert_near(probe["transmitted"], 0.5 * BEHIND, 0.002)


class Volume(DrawingCase):
    LEFT = numpy.array([0.8, 0.5, 0.1])

    def tinted(self, scale=1, **material):
        glass = pane(scale=scale, attenuation_color=self.LEFT.tolist(), **material)
        return self.render(dark_room([BACK_WALL, glass]))[CENTER]

    def test_light_falls_by_beers_law(self):
        self.assert_color(self.tinted(thickness=3, attenuation_distance=2),
                          srgb(BEHIND * self.LEFT ** 1.5))

    def test_thickness_grows_with_the_entity(self):
        self.assert_color(self.tinted(scale=2, thickness=1, attenuation_distance=1),
                          srgb(BEHIND * self.LEFT ** 2))

    def test_green_of_its_map_multiplies_it(self):
        self.write_image([0, 102, 0])
        self.assert_color(self.tinted(thickness=5, thickness_map="t.png", attenuation_distance=1),
                          srgb(BEHIND * self.LEFT ** 2))

    def test_a_thin_wall_or_an_endless_distance_takes_nothing(self):
        for material in ({"attenuation_distance": 1}, {"thickness": 1}):
            with self.subTest(material):
                self.assert_color(self.tinted(**material), srgb(BEHIND))

    def test_a_slab_shifts_an_edge_by_snells_law(self):
        """The ray bends toward the inward normal, which points to the right."""
        yaw, scale, thickness = math.radians(40), 4, 0.5
        for ior in (1, 1.5, 2.4):
            with self.subTest(ior):
                slab = {**pane(scale=scale, ior=ior, thickness=thickness), "rotation": [0, 40, 0]}
                row = linear(self.render(dark_room([RIGHT_HALF, slab]))[MIDDLE, :, 0])
                bend = yaw - math.asin(math.sin(yaw) / ior)
                self.assert_near(row.sum() / PIXELS_PER_UNIT,
                                 2 + scale * thickness * math.sin(bend), 0.03)


class Roughness(DrawingCase):
    def edge(self, side=128, **material):
        """How far an edge is spread, as a share of the picture; and the mean light."""
        scene = dark_room([RIGHT_HALF, pane(scale=4, **material)])
        row = linear(self.render(scene, size=(side, side))[side // 2, :, 0])
        return numpy.minimum(row, 1 - row).mean(), row.mean()

    def test_rougher_glass_blurs_more_and_keeps_the_light(self):
        spreads, means = zip(*(self.edge(roughness=value) for value in (0, 0.4, 0.7, 1)))
        self.assertLess(spreads[0], 0.001)
        self.assertGreater(min(numpy.diff(spreads)), 0.005)
        self.assert_near(means, 0.5, 0.01)

    def test_what_new_memory_holds_does_not_show_at_the_pictures_edges(self):
        wall = {**BACK_WALL, "scale": 20}
        picture = self.render(dark_room([wall, pane(scale=20, roughness=1)]), size=(160, 90))
        self.assert_color(picture, srgb(BEHIND))

    def test_an_index_of_1_blurs_nothing(self):
        self.assertLess(self.edge(roughness=1, ior=1)[0], 0.001)

    def test_the_blur_is_the_same_at_any_size(self):
        small, large = (self.edge(side, roughness=0.7)[0] for side in (100, 333))
        self.assert_near(small / large, 1, 0.2)
