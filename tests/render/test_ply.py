"""What a PLY file keeps for each face, and what it holds that is not shown."""
import struct

from support.colors import BLUE, GREEN, RED
from support.drawing import DrawingCase, pixel_at
from support.model_files import text_ply
from support.scenes import dark_room

CORNERS = [(-2, -2, 0), (2, -2, 0), (2, 2, 0), (-2, 2, 0)]
BELOW_THE_DIAGONAL, ABOVE_IT = pixel_at(1, -1), pixel_at(-1, 1)


def header(encoding, face_properties, comment="comment two faces"):
    lines = ["ply", f"format {encoding} 1.0", comment, "element vertex 4",
             *(f"property float {axis}" for axis in "xyz"), "element face 2",
             "property list uchar int vertex_indices",
             *(f"property {line}" for line in face_properties), "end_header", ""]
    return "\n".join(lines)


class Faces(DrawingCase):
    COLORS = ["uchar red", "uchar green", "uchar blue"]
    VERTICES = "".join("%d %d %d\n" % corner for corner in CORNERS)

    def assert_faces(self, content, expected):
        self.write(content, "m.ply")
        picture = self.render(dark_room([{"mesh": {"file": "m.ply"}}], ambient=1))
        self.assert_color([picture[BELOW_THE_DIAGONAL], picture[ABOVE_IT]], expected)

    def test_each_has_its_own_color_though_they_share_vertices(self):
        faces = "3 0 1 2 200 100 0\n3 0 2 3 0 0 255\n"
        self.assert_faces(header("ascii", self.COLORS) + self.VERTICES + faces,
                          [(200, 100, 0), BLUE])

    def test_so_it_has_in_a_binary_file_of_either_order(self):
        for order, prefix in (("little", "<"), ("big", ">")):
            with self.subTest(order):
                vertices = b"".join(struct.pack(prefix + "3f", *corner) for corner in CORNERS)
                faces = struct.pack(prefix + "B3i3B" * 2, 3, 0, 1, 2, *RED, 3, 0, 2, 3, *BLUE)
                start = header(f"binary_{order}_endian", self.COLORS).encode()
                self.assert_faces(start + vertices + faces, [RED, BLUE])

    def test_each_has_its_own_texture_coordinates(self):
        self.write_image([RED, GREEN])
        faces = "3 0 1 2 6" + " 0.75 0.5" * 3 + "\n3 0 2 3 6" + " 0.25 0.5" * 3 + "\n"
        start = header("ascii", ["list uchar float texcoord"], "comment TextureFile t.png")
        self.assert_faces(start + self.VERTICES + faces, [GREEN, RED])


class NotShown(DrawingCase):
    def assert_file_warns(self, content, warning):
        self.write(content, "m.ply")
        self.assert_warned(dark_room([{"mesh": {"file": "m.ply"}}], ambient=1), warning)

    def test_edges_are_named_in_a_warning(self):
        edges = "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header"
        self.assert_file_warns(text_ply().replace("end_header", edges) + "0 1\n",
                               "things that are not shown: edges")

    def test_so_are_gaussian_splats(self):
        cloud = ("ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\nproperty float y\n"
                 "property float z\nproperty float f_dc_0\nend_header\n0 0 0 1\n1 1 0 1\n")
        self.assert_file_warns(cloud, "Gaussian splats, of which only the centres are shown")
