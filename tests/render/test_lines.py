"""Guides, meshes of lines and wireframe are one pixel wide, and the same on every driver."""
import math

from support.colors import BLUE, RED
from support.drawing import CENTER, MIDDLE, PIXELS_PER_UNIT, SIDE, DrawingCase, pixel_at
from support.scenes import FRONT, HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, dark_room, unlit
from support.vulkan import newer_driver_env

ONE_SAMPLE = "--set=render.msaa=1"


def line(start, end, material=None, **mesh):
    return {"name": "line", "material": material or unlit(),
            "mesh": {"topology": "lines", "positions": [start, end], **mesh}}


def slanted_line(degrees, length=3):
    x = math.cos(math.radians(degrees)) * length / 2
    y = math.sin(math.radians(degrees)) * length / 2
    return line([-x, -y, 0], [x, y, 0])


class Width(DrawingCase):
    def test_a_line_covers_its_length_times_one_pixel_at_any_slant(self):
        for degrees in (0, 20, 50, 90, 200):
            with self.subTest(degrees):
                light = self.render_light(dark_room([slanted_line(degrees)]))
                self.assert_near(light[..., 0].sum(), 3 * PIXELS_PER_UNIT, within=1.5)

    def test_with_one_sample_a_shallow_line_has_one_pixel_in_each_column(self):
        lit = self.render(dark_room([slanted_line(35, length=10)]), ONE_SAMPLE)[..., 0] > 0
        self.assertEqual(list(lit.sum(axis=0)), [1] * SIDE)

    def test_a_line_is_as_wide_far_away_as_near(self):
        scene = dark_room([line([-1, 0, -8], [50, 0, 90])])
        scene["camera"] = {"position": FRONT["position"], "fov": 45}
        self.assert_near(self.render_light(scene)[..., 0].sum(axis=0), 1, within=0.01)

    def test_an_axis_is_one_pixel_wide(self):
        picture = self.render({**dark_room([]), "guides": {"axes": True}})
        column = picture[:, MIDDLE + 10]
        self.assert_color(column[MIDDLE], RED)
        self.assertEqual(column.sum(), 255)


class Ends(DrawingCase):
    def test_a_line_that_passes_behind_the_eye_runs_to_the_edge_of_the_picture(self):
        """It lies under the eye, and its far end is 1 in 10 below the middle."""
        scene = dark_room([line([0, -1, -50], [0, -1, 0])])
        scene["camera"] = {"position": FRONT["position"], "fov": 90}
        lit = self.render(scene, ONE_SAMPLE)[..., 0] > 0
        first_row = round(SIDE / 2 * (1 + 1 / 10))
        self.assertEqual(list(zip(*lit.nonzero())),
                         [(row, MIDDLE) for row in range(first_row, SIDE)])

    def test_a_line_that_is_seen_end_on_draws_nothing(self):
        self.assertEqual(self.render(dark_room([line([0, 0, 0], [0, 0, 1])])).max(), 0)

    def test_colours_run_between_the_ends_of_a_line_that_leaves_the_picture(self):
        scene = dark_room([line([-10, 0, 0], [30, 0, 0], colors=["#f00", "#00f"])])
        self.assert_near(self.render_light(scene)[CENTER], [0.75, 0, 0.25], within=0.01)


class Wireframe(DrawingCase):
    def square(self, material, **entity):
        side = 32 / PIXELS_PER_UNIT  # Its edges then lie on the centres of pixels.
        return {"mesh": "quad", "scale": side, "material": {**material, "wireframe": True},
                **entity}

    def test_the_edges_are_drawn_and_the_inside_is_not(self):
        picture = self.render(dark_room([self.square(unlit("#00f"))]))
        for row, column in ((-16, 5), (16, 5), (5, -16), (5, 16)):
            self.assert_color(picture[MIDDLE + row, MIDDLE + column], BLUE)
        self.assert_color(picture[pixel_at(0.5, 0)], 0)

    def test_an_edge_is_lit_on_the_side_that_is_seen(self):
        rows = {"front": {}, "back": {"rotation": [0, 180, 0]},
                "mirrored": {"scale": [-32 / PIXELS_PER_UNIT, 2, 1]}}
        for name, entity in rows.items():
            with self.subTest(name):
                light = self.render_light(dark_room([self.square(MATTE, **entity)], [HEAD_ON_SUN]))
                self.assert_near(light[MIDDLE + 5, MIDDLE + 16], MATTE_DIFFUSE, within=0.01)

    def test_a_line_can_be_probed(self):
        self.assertEqual(self.probe(dark_room([slanted_line(0)]))["entity"], "line")


class Drivers(DrawingCase):
    def test_two_versions_of_lavapipe_draw_the_same_lines(self):
        """On Debian 12, where tools/test unpacks a second. Their own lines differ where clipped."""
        scene = {"camera": {"position": [3, 1, -4]}, "guides": {"grid": True, "axes": True},
                 "entities": [{"mesh": "sphere", "scale": 9, "material": {"wireframe": True}}]}
        self.draw(scene, size=(160, 90), output="system.png")
        self.env.update(newer_driver_env())
        self.draw(scene, size=(160, 90), output="newer.png")
        self.assertGreater(self.picture("system.png").std(), 10)
        self.assert_color(self.picture("newer.png"), self.picture("system.png"))
