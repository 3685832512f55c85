"""Each built-in shape's size, and meshes that a scene gives as positions."""
import math

from support.colors import linear
from support.drawing import PIXELS_PER_UNIT, DrawingCase
from support.scenes import dark_room, unlit

SEEN_FROM_ABOVE = [-90, 0, 0]


class Outlines(DrawingCase):
    def assert_outline(self, mesh, width, height, area, **entity):
        scene = dark_room([{"mesh": mesh, "material": unlit(), **entity}])
        cover = linear(self.render(scene)[..., 0])
        self.assert_extent(cover > 0, -width / 2, -height / 2, width / 2, height / 2, 1.5)
        self.assert_near(cover.sum() / PIXELS_PER_UNIT ** 2, area, area * 0.02)

    def test_shapes_that_stand_up(self):
        rows = (({"shape": "cube", "size": [3, 2, 1]}, 3, 2, 3 * 2),
                ({"shape": "quad", "size": [3, 2]}, 3, 2, 3 * 2),
                ({"shape": "sphere", "radius": 1.5}, 3, 3, math.pi * 1.5 ** 2),
                ({"shape": "cylinder", "top_radius": 0.5, "bottom_radius": 1.5, "height": 2},
                 3, 2, (1 + 3) / 2 * 2),
                ({"shape": "cone", "bottom_radius": 1.5, "height": 2}, 3, 2, 3 * 2 / 2),
                ({"shape": "capsule", "radius": 1, "height": 3}, 2, 3, math.pi + 2 * (3 - 2)))
        for mesh, width, height, area in rows:
            with self.subTest(mesh["shape"]):
                self.assert_outline(mesh, width, height, area)

    def test_shapes_that_lie_flat(self):
        rows = (({"shape": "plane", "size": [3, 2]}, 3, 2, 3 * 2),
                ({"shape": "torus", "radius": 1, "tube_radius": 0.5},
                 3, 3, math.pi * (1.5 ** 2 - 0.5 ** 2)))
        for mesh, width, height, area in rows:
            with self.subTest(mesh["shape"]):
                self.assert_outline(mesh, width, height, area, rotation=SEEN_FROM_ABOVE)

    def test_the_front_of_a_mesh_of_positions_winds_clockwise(self):
        clockwise = [[-1.5, -1, 0], [0, 1, 0], [1.5, -1, 0]]
        self.assert_outline({"positions": clockwise}, 3, 2, 3 * 2 / 2)
        backward = {"mesh": {"positions": clockwise, "indices": [2, 1, 0]}, "material": unlit()}
        self.assertEqual(self.render(dark_room([backward])).max(), 0)
