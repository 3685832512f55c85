"""The GPU sorts a crowd of blended instances, and draws it as the CPU would have."""
import math

import numpy

from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import HEAD_ON_SUN, dark_room, unlit

CROWD = 1100
OUT_OF_SIGHT = [0, 0, -1e4]
# With this anywhere, the CPU sorts everything.
GLASS = {"mesh": "cube", "position": OUT_OF_SIGHT, "cast_shadows": False,
         "material": {"shading": "pbr", "transmission": 1}}
CAMERA = {"position": [3, 4, -30], "near": 1, "far": 500}


def cloud(mesh="cube", **material):
    return {"mesh": mesh, "material": {"opacity": 0.5, **material},
            "scatter": {"count": CROWD, "size": [40, 20, 70]},
            "vary": {"tint": ["#f00", "#0ff"], "spin": [[0, 0, 0], [90, 90, 90]], "scale": [1, 3]}}


def pane(z, color):
    return {"mesh": "quad", "scale": 14, "position": [z / 3, 0, z],
            "material": unlit(color, opacity=0.6)}


class Crowds(DrawingCase):
    def assert_as_on_the_cpu(self, *entities):
        for name, more in (("gpu.png", []), ("cpu.png", [GLASS])):
            scene = {"camera": CAMERA, "render": {"lod": False}, "entities": [*entities, *more]}
            self.draw(scene, "--time", 1, output=name)
        self.assert_same_varied_picture("gpu.png", "cpu.png")

    def test_the_order_is_from_far_to_near(self):
        self.assert_as_on_the_cpu(cloud())

    def test_instances_behind_the_eye_have_their_place_too(self):
        """They reach past it, so they show."""
        self.assert_as_on_the_cpu({**cloud(opacity=0.1), "position": [3, 4, -30],
                                   "scatter": {"count": CROWD, "size": [30, 30, 8]},
                                   "scale": [0.5, 0.5, 20], "vary": {"tint": ["#f00", "#0ff"]}})

    def test_other_blended_things_are_drawn_in_between(self):
        self.assert_as_on_the_cpu(pane(-5, "#0f0"), cloud(), pane(20, "#00f"), pane(5, "#ff0"))

    def test_a_parent_carries_it(self):
        self.assert_as_on_the_cpu({"rotation": [0, 170, 0], "children": [cloud()]})

    def test_solid_texels_hide_what_is_behind_them(self):
        self.write_image([[[255, 255, 255, 255], [255, 255, 255, 100]]] * 2)
        self.assert_as_on_the_cpu(cloud(opacity=1, alpha_mode="blend", diffuse_map="t.png"))

    def test_of_equal_depths_the_later_is_on_top(self):
        def sheet(color):
            return {"mesh": "quad", "material": unlit(opacity=0.5), "tint": color}
        sheets = [sheet([1, 0, 0])] * CROWD + [sheet([0, 1, 0]), sheet([0, 0, 1])]
        self.assert_color(self.render(dark_room(sheets))[CENTER], srgb([0.25, 0.25, 0.5]))

    def test_another_thing_at_the_same_depth_keeps_its_written_place(self):
        def sheet(color, **material):
            return {"mesh": "quad", "material": unlit(opacity=0.5, **material), "tint": color}
        sheets = [sheet([1, 0, 0])] * CROWD + [sheet([0, 1, 0], shininess=2), sheet([0, 0, 1])]
        self.assert_color(self.render(dark_room(sheets))[CENTER], srgb([0.25, 0.25, 0.5]))

    def test_of_equal_depths_the_later_is_on_top_though_its_material_came_first(self):
        colors = [[0, 0, 1]] + [[1, 0, 0]] * CROWD + [[0, 1, 0], [0, 0, 1]]
        sheets = [{"mesh": "quad",
                   "material": unlit(color, opacity=0.5, shininess=1 + i % (CROWD + 2))}
                  for i, color in enumerate(colors)]
        self.assert_color(self.render(dark_room(sheets))[CENTER], srgb([0.25, 0.25, 0.5]))

    def test_many_materials_make_one_crowd(self):
        colors = [[1, 0, 0], [0, 1, 0]] + [0] * CROWD
        sheets = [{"mesh": "quad", "position": [0, 0, i / 100],
                   "material": unlit(color, opacity=0.5, shininess=1 + i)}
                  for i, color in enumerate(colors)]
        self.assertEqual(self.bench(dark_room(sheets))["draw_calls"], 1)
        self.assert_color(self.render(dark_room(sheets))[CENTER], srgb([0.5, 0.25, 0]))

    def test_those_out_of_view_are_not_drawn(self):
        grid = {"mesh": "cube", "material": {"opacity": 0.5},
                "grid": {"count": [35, 35, 1], "spacing": 2}}
        self.assertEqual(self.bench(dark_room([grid]))["drawn"], 3 * 3)


class TwoSides(DrawingCase):
    def balls(self, count):
        self.write_image([[[200, 60, 220], [60, 128, 240]]])
        material = {"opacity": 0.5, "double_sided": True, "normal_map": "t.png"}
        balls = [{"mesh": "sphere", "scale": 3, "position": [0, 9 * i, 0], "material": material}
                 for i in range(count)]
        return dark_room(balls, [HEAD_ON_SUN, {"type": "directional", "direction": [1, -2, 1]}])

    def test_many_take_one_call(self):
        self.assertEqual(self.bench(self.balls(100))["draw_calls"], 1)

    def test_one_of_many_looks_as_it_does_alone(self):
        self.draw(self.balls(1), output="alone.png")
        self.draw(self.balls(100), output="many.png")
        self.assert_same_varied_picture("alone.png", "many.png")


class Levels(DrawingCase):
    SIDE = 200

    def scene(self, **members):
        balls = {"mesh": {"shape": "sphere", "radius": 1}, "material": unlit(opacity=0.5),
                 "grid": {"count": [11, 1, 101], "spacing": 12}, **members}
        return {**dark_room([balls]), "camera": {"position": [0, 40, -640]}, "render": {"msaa": 1}}

    def test_far_instances_are_simpler(self):
        full = self.bench(self.scene(), "--set=render.lod=false")["triangles"]
        self.assertLess(self.bench(self.scene())["triangles"], full / 10)

    def test_an_outline_keeps_within_half_a_pixel_though_a_parent_enlarges_it(self):
        """Only the middle ball is in view. It is 10 across, and 100 away."""
        scene = self.scene(grid={"count": [33, 33, 1], "spacing": 30}, scale=0.5)
        scene["entities"] = [{"scale": 10, "children": scene["entities"]}]
        scene["camera"] = {"position": [0, 0, -100], "fov": 30}
        radius = self.SIDE / 2 * math.tan(math.asin(5 / 100)) / math.tan(math.radians(15))
        uncovered = self.render(scene, size=(self.SIDE, self.SIDE))[..., 0] == 0
        nearest = numpy.linalg.norm(numpy.argwhere(uncovered) + 0.5 - self.SIDE / 2, axis=1).min()
        self.assert_near(nearest, radius, within=0.5)
