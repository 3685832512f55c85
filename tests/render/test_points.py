"""Meshes of points: those that a scene writes out, and models with no faces."""
from support.colors import linear
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import dark_room

CLOUD = ("ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
         "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"
         "end_header\n-1 0 0 200 40 30\n1 1 0 10 20 250\n")


def points(positions, material=None, **mesh):
    return {"name": "dots", "mesh": {"topology": "points", "positions": positions, **mesh},
            "material": material or {}}


class Points(DrawingCase):
    def pixels_covered(self, scene):
        return linear(self.render(scene)[..., 0]).sum()

    def test_each_is_a_square_of_point_size_pixels(self):
        for material, side in (({}, 3), ({"point_size": 7}, 7)):
            with self.subTest(side):
                self.assert_near(self.pixels_covered(dark_room([points([[0, 0, 0]], material)])),
                                 side ** 2, 0.1)

    def test_distance_does_not_change_that(self):
        scene = dark_room([points([[0, 0, 0], [30, 0, 100]])])
        scene["camera"] = {"position": [0, 0, -1]}
        self.assert_near(self.pixels_covered(scene), 2 * 3 ** 2, 0.5)

    def test_one_just_outside_the_picture_still_reaches_into_it(self):
        beyond = 2 + 10 * 4 / 65
        scene = dark_room([points([[beyond, 0, 0]], {"point_size": 31})])
        self.assert_near(self.pixels_covered(scene), 31 * (15.5 - 10), 1)

    def test_they_are_lit_only_if_they_have_normals(self):
        sun = {"type": "directional", "direction": [0, -4, 3]}
        matte = {"diffuse": 1, "specular": 0}
        for normals, light in (({}, 1), ({"normals": [[0, 0, -1]]}, 3 / 5)):
            with self.subTest(normals):
                scene = dark_room([points([[0, 0, 0]], matte, **normals)], [sun])
                self.assert_near(linear(self.render(scene)[CENTER]), light, 0.01)

    def test_a_probe_finds_one(self):
        self.assertEqual(self.probe(dark_room([points([[0, 0, 0]])]))["entity"], "dots")

    def test_a_ply_file_with_no_faces_is_a_cloud_in_its_colors(self):
        self.write(CLOUD, "m.ply")
        picture = self.render(dark_room([{"mesh": {"file": "m.ply"}}]))
        self.assert_color([picture[pixel_at(-1, 0)], picture[pixel_at(1, 1)]],
                          [(200, 40, 30), (10, 20, 250)])

    def test_a_point_that_is_not_a_number_is_left_out_with_a_warning(self):
        self.write(CLOUD.replace("-1 0 0", "nan nan nan"), "m.ply")
        self.assertIn("1 of the points", self.draw(dark_room([{"mesh": {"file": "m.ply"}}])))
        self.assert_color(self.picture()[pixel_at(1, 1)], (10, 20, 250))

    def test_an_obj_file_with_only_vertices_is_a_cloud_too(self):
        self.write("v -1 0 0\nv 1 1 0\nv 0 1 0\nv 1 0 0\n", "m.obj")
        self.assert_near(self.pixels_covered(dark_room([{"mesh": {"file": "m.obj"}}])),
                         4 * 3 ** 2, 1)
