"""Models as they are drawn. render/test_gltf.py has what only glTF can say."""
from support import fbx, gltf, model_files
from support.colors import BLACK, GREEN, RED, linear, srgb
from support.drawing import CENTER, PIXELS_PER_UNIT, DrawingCase, pixel_at
from support.model_files import DEPTH, EVERY_FORMAT, HEIGHT, IN_CENTIMETRES, TRIANGLE, WIDTH
from support.scenes import dark_room, unlit

INSIDE = pixel_at(WIDTH / 4, HEIGHT / 4)
SQUARE_OBJ = ("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 1\n"
              "usemtl paint\nf -4/1 -3/1 -2/2 -1/2\n")


def showing(name, **entity):
    """Under ambient light of 1, a surface shows its diffuse colour."""
    return dark_room([{"mesh": {"file": name}, **entity}], ambient=1)


class Formats(DrawingCase):
    def test_each_format_gives_the_same_outline_in_metres_with_y_up(self):
        for name, content in EVERY_FORMAT.items():
            with self.subTest(name):
                self.write(content, name)
                light = linear(self.render(showing(name, material=unlit()))[..., 0])
                self.assert_extent(light > 0, 0, 0, WIDTH, HEIGHT)
                self.assert_near(light.sum() / PIXELS_PER_UNIT ** 2, WIDTH * HEIGHT / 2, 0.02)

    def test_each_format_has_z_negated_and_faces_the_camera(self):
        for name, content in EVERY_FORMAT.items():
            with self.subTest(name):
                self.write(content, name)
                probe = self.probe(showing(name, material={"double_sided": False}), at=INSIDE)
                self.assert_near(probe["position"][2], -DEPTH)
                self.assert_near(probe["normal"], [0, 0, -1])

    def test_a_materials_color_is_linear(self):
        color = (0.5, 0.25, 0)
        painted = {**gltf.UNLIT, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1]}}
        self.write(f"newmtl paint\nKd {model_files.spaced(color)}\n", "m.mtl")
        files = {"m.obj": model_files.obj(mtl="m.mtl"),
                 "m.dae": model_files.collada(diffuse=color),
                 "m.fbx": fbx.as_binary(fbx.triangle(IN_CENTIMETRES, diffuse=color)),
                 "m.glb": gltf.triangle(TRIANGLE, painted).as_glb()}
        for name, content in files.items():
            with self.subTest(name):
                self.write(content, name)
                self.assert_color(self.render(showing(name))[INSIDE], srgb(color))

    def test_a_ply_files_vertex_colors_are_srgb(self):
        color = (200, 100, 50)
        self.write(model_files.text_ply(color=color), "m.ply")
        self.assert_color(self.render(showing("m.ply"))[INSIDE], color)

    def test_a_glb_shows_the_texture_that_it_holds(self):
        self.write_image([RED, GREEN])
        model = gltf.square(gltf.textured())
        model.add_texture(self.read_bytes("t.png"))
        self.write(model.as_glb(), "m.glb")
        picture = self.render(showing("m.glb"))
        self.assert_color([picture[pixel_at(-1, 0)], picture[pixel_at(1, 0)]], [RED, GREEN])


class Obj(DrawingCase):
    PAINT = (0, 200, 0)

    def write_as_a_windows_exporter_does(self):
        """With byte order marks, CRLF, spaces in names, backslashes and a map's options."""
        self.write_image(self.PAINT, "Green Paint.png")
        obj = "\ufeffmtllib old wall.mtl\n" + SQUARE_OBJ
        mtl = "\ufeffnewmtl paint\nKd 1 1 1\nNs 0\nmap_Kd -s 2 2 1 -clamp on .\\Green Paint.png\n"
        self.write(obj.replace("\n", "\r\n"), "old wall.obj")
        self.write(mtl.replace("\n", "\r\n"), "old wall.mtl")

    def test_a_windows_exporters_file_finds_its_texture(self):
        self.write_as_a_windows_exporter_does()
        self.assert_color(self.render(showing("old wall.obj"))[CENTER], self.PAINT)

    def test_a_scene_changes_one_field_of_a_models_material(self):
        self.write_as_a_windows_exporter_does()
        picture = self.render(showing("old wall.obj"),
                              "--set", "entities.0.materials.paint.diffuse=0.5")
        self.assert_color(picture[CENTER], srgb(0.5 * linear(self.PAINT)))

    def test_a_concave_face_keeps_its_notch(self):
        three_squares = "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n"
        self.write(three_squares, "m.obj")
        picture = self.render(showing("m.obj"), size=(64, 64))
        pixels_per_unit = 16
        self.assertEqual((picture[..., 0] > 99).sum(), 3 * pixels_per_unit ** 2)


class InAScene(DrawingCase):
    def setUp(self):
        super().setUp()
        self.write(EVERY_FORMAT["plain.glb"], "m.glb")

    def test_fit_centers_a_model_and_scales_its_longest_side(self):
        width = 3
        height = width * HEIGHT / WIDTH
        picture = self.render(showing("m.glb"), "--set", f"entities.0.mesh.fit={width}")
        self.assert_extent(picture[..., 0] > 0, -width / 2, -height / 2, width / 2, height / 2)

    def test_a_part_takes_another_material(self):
        scene = showing("m.glb", parts={"part": {"material": unlit("#f00")}})
        self.assert_color(self.render(scene)[INSIDE], RED)

    def test_a_part_can_be_hidden(self):
        scene = showing("m.glb", parts={"part": {"visible": False}})
        self.assert_color(self.render(scene), BLACK)

    def test_a_part_or_a_material_that_the_model_lacks_is_an_error(self):
        for change, suggestion in (({"parts": {"prat": {"visible": False}}}, '"part"?'),
                                   ({"materials": {"pant": {"diffuse": 1}}}, '"paint"?')):
            with self.subTest(change):
                self.assert_refused(showing("m.glb", **change), suggestion)
