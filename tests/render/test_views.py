"""`render.view` shows one term of the lighting, or data about the surface."""
import numpy

from support.colors import srgb
from support.drawing import CENTER, SIDE, DrawingCase, pixel_at, set_options
from support.scenes import FRONT, HEAD_ON_SUN, dark_room, patch, post_shader, wall


def as_level(normal):
    return 255 * (numpy.array(normal) / 2 + 0.5)


class Terms(DrawingCase):
    def test_each_term_shows_alone_and_color_is_their_sum(self):
        ambient_light, sun = 0.5, 0.8
        material = {"ambient": [0.2, 0, 0], "diffuse": [0, 0.3, 0], "specular": [0, 0, 0.4],
                    "emissive": [0.1, 0.1, 0]}
        scene = wall(material, [{**HEAD_ON_SUN, "intensity": sun}], ambient_light)
        # With the light and the eye head on, N.L and R.E are both 1.
        terms = {"ambient": ambient_light * numpy.array(material["ambient"]),
                 "diffuse": sun * numpy.array(material["diffuse"]),
                 "specular": sun * numpy.array(material["specular"]),
                 "emissive": numpy.array(material["emissive"])}
        terms["color"] = sum(terms.values())
        for view, light in terms.items():
            with self.subTest(view):
                self.assert_color(self.render(scene, "--set=render.view=" + view)[CENTER],
                                  srgb(light))

    def test_the_skys_light_counts_as_ambient(self):
        scene = wall({"diffuse": 0.5})
        scene["environment"]["sky"] = {"zenith": 0.4, "horizon": 0.4, "ground": 0.4}
        self.assert_color(self.render(scene, "--set=render.view=ambient")[CENTER], srgb(0.5 * 0.4))


class Data(DrawingCase):
    def test_a_normal_is_its_half_plus_a_half(self):
        scene = dark_room([{"mesh": "quad", "rotation": [0, 30, 0]}])
        yaw = numpy.radians(30)
        self.assert_color(self.render(scene, "--set=render.view=normal")[CENTER],
                          as_level([-numpy.sin(yaw), 0, -numpy.cos(yaw)]))

    def test_a_blended_surface_elsewhere_does_not_change_how_data_is_stored(self):
        scene = {**patch(1), "render": {"view": "normal", "exposure": 2}}
        scene["entities"].append({"mesh": "quad", "position": [1.5, 0, 0],
                                  "material": {"opacity": 0.5}})
        self.assert_color(self.render(scene)[CENTER], as_level([0, 0, -1]))

    def test_uv_is_red_from_the_left_and_green_from_the_top(self):
        v, u = (numpy.indices((SIDE, SIDE)) + 0.5) / SIDE
        self.assert_color(self.render(wall({}), "--set=render.view=uv"),
                          255 * numpy.dstack([u, v, 0 * u]))

    def test_uv_has_the_materials_scale_and_offset_and_repeats(self):
        picture = self.render(wall({"uv_scale": [3, 1], "uv_offset": 0.25}), "--set=render.view=uv")
        self.assert_color(picture[CENTER], [255 * ((0.5 * 3 + 0.25) % 1), 255 * (0.5 + 0.25), 0])

    def test_depth_falls_evenly_from_the_nearest_surface_to_the_farthest(self):
        depth_at_x = {-1.5: 0, 0: 1, 1.5: 4}
        scene = dark_room({"mesh": "quad", "position": [x, 0, z]} for x, z in depth_at_x.items())
        picture = self.render(scene, "--set=render.view=depth")
        nearest, between, farthest = (picture[pixel_at(x, 0)][0] for x in depth_at_x)
        self.assertGreater(nearest - farthest, 100)
        self.assert_color(between, nearest + (farthest - nearest) / 4)

    def test_nothing_that_is_meant_for_light_alters_data(self):
        self.write(post_shader("color = 1 - color;"), "p.hlsl")
        scene = {"camera": FRONT, "entities": [{"mesh": "sphere", "scale": 3}]}
        inside = numpy.s_[20:45, 20:45]
        settings = ("exposure=2", "tone_map=aces", "bloom=1", "post_shader=p.hlsl",
                    "transparent=true")
        for view in ("normal", "uv", "depth"):
            plain = self.render(scene, "--set=render.view=" + view)[inside]
            self.assertGreater(plain[..., 0].std(), 1)
            for setting in settings:
                with self.subTest(view=view, setting=setting):
                    options = set_options("render.view=" + view, "render." + setting)
                    self.assert_color(self.render(scene, *options)[inside], plain)
