"""What an OBJ file and its MTL can say, on a square that fills the view."""
import math

import numpy

from support import optics
from support.colors import GREEN, RED, linear, srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, dark_room

SQUARE = ("mtllib m.mtl\nv -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
          "usemtl paint\nf 1/1 2/2 3/3 4/4\n")
LEFT, RIGHT = pixel_at(-1, 0), pixel_at(1, 0)


class ObjCase(DrawingCase):
    def painted(self, statements, lights=(), ambient=1, folder=""):
        self.write(SQUARE, folder + "m.obj")
        self.write(f"newmtl paint\nKd 1 1 1\n{statements}\n", folder + "m.mtl")
        return dark_room([{"mesh": {"file": folder + "m.obj"}}], lights, ambient)


class Maps(ObjCase):
    def test_map_d_multiplies_opacity_by_its_grey_or_else_by_its_alpha(self):
        for texel in ([102, 102, 102], [255, 255, 255, 102]):
            with self.subTest(texel):
                self.write_image(texel)
                self.assert_color(self.render(self.painted("map_d t.png"))[CENTER], srgb(0.4))

    def test_map_d_that_is_the_diffuse_map_cuts_it_out(self):
        self.write_image([[*RED, 0], [*RED, 0], [*GREEN, 255], [*GREEN, 255]])
        picture = self.render(self.painted("map_Kd t.png\nmap_d t.png"))
        self.assert_color([picture[LEFT], picture[RIGHT]], [(0, 0, 0), GREEN])

    def test_map_ka_multiplies_ambient_light(self):
        self.write_image([102, 102, 102])
        self.assert_near(self.probe(self.painted("map_Ka t.png"))["ambient"], 0.4)

    def test_map_ke_glows(self):
        self.write_image([200, 100, 0])
        self.assert_color(self.render(self.painted("map_Ke t.png", ambient=0)), [200, 100, 0])

    def test_map_ks_and_map_ns_multiply_the_highlights_color_and_power(self):
        self.write_image([102, 102, 102])
        sun = {"type": "directional", "direction": [math.sin(0.3), 0, math.cos(0.3)]}
        scene = self.painted("Ks 1 1 1\nNs 50\nmap_Ks t.png\nmap_Ns t.png", [sun])
        self.assert_near(self.probe(scene)["lights"][0]["specular"],
                         linear(102) * math.cos(0.3) ** (50 * 0.4), 0.001)

    def test_a_bump_map_that_holds_normals_is_a_normal_map(self):
        self.write_image([218, 128, 218])
        for keyword in ("map_Bump", "bump", "norm"):
            with self.subTest(keyword):
                self.assert_near(self.probe(self.painted(f"{keyword} t.png"))["normal"],
                                 optics.unit([1, 0, -1]), 0.01)

    def test_a_grey_one_is_heights_whose_white_is_a_hundredth_of_its_width(self):
        self.write_image([[level] * 3 for level in range(256)])
        normal = self.probe(self.painted("bump -bm 30 t.png"))["normal"]
        self.assert_near(normal[0] / normal[2], 30 * 0.01, 0.06)

    def test_a_maps_options_scale_and_move_it(self):
        self.write_image([RED, RED, GREEN, GREEN])
        picture = self.render(self.painted("map_Kd -s 0.25 1 1 -o 0.625 0 0 t.png"))
        self.assert_color(picture, GREEN)

    def test_a_material_with_no_name_keeps_its_map(self):
        self.write_image(GREEN)
        scene = self.painted("map_Kd t.png")
        for name in ("m.obj", "m.mtl"):
            self.write(self.read(name).replace(" paint", ""), name)
        self.assert_color(self.render(scene), GREEN)

    def test_a_layer_that_a_scene_gives_a_phong_material_is_warned_of(self):
        scene = self.painted("")
        scene["entities"][0]["materials"] = {"*": {"transmission": 1}}
        self.assert_warned(scene, 'add "shading": "pbr"')

    def test_roughness_or_metal_makes_it_pbr(self):
        scene = self.painted("Pr 0.5\nPm 1\nPc 0.25", [HEAD_ON_SUN])
        probe = self.probe(scene)
        self.assert_near(probe["lights"][0]["diffuse"], 0)
        self.assertEqual(probe["layers"]["clearcoat"], 0.25)


class TexturesOfAnotherMachine(ObjCase):
    def test_each_is_found_near_the_model_with_no_warning(self):
        rows = (("C:\\Users\\me\\Desktop\\oak.png", "oak.png"),
                ("/home/me/art/maps/ash.png", "maps/ash.png"),
                ("D:/work/elm.png", "textures/elm.png"),
                ("fir.png", "../Textures/fir.png"),
                ("wood\\YEW.PNG", "Wood/yew.png"))
        for written, actual in rows:
            with self.subTest(written):
                scene = self.painted(f"map_Kd {written}", folder="source/")
                self.write_image(GREEN, "source/" + actual)
                self.assertEqual(self.draw(scene), "")
                self.assert_color(self.picture()[CENTER], GREEN)


class Smoothing(DrawingCase):
    def bend_at_the_ridge(self, degrees, first, second):
        """Of two faces that meet at x = 0, in these groups: how far their normals part there."""
        depth = -2 * math.tan(math.radians(degrees / 2))
        self.write(f"v 0 -2 0\nv 0 2 0\nv -2 0 {depth}\nv 2 0 {depth}\n"
                   f"{first}\nf 1 2 3\n{second}\nf 1 4 2\n", "m.obj")
        scene = dark_room([{"mesh": {"file": "m.obj"}}], ambient=1)
        normals = self.render(scene, "--set", "render.view=normal", size=(400, 400))
        left, right = normals[200, 199:201, 0] / 127.5 - 1
        return math.degrees(math.asin(right) - math.asin(left))

    def test_a_group_is_smooth_however_sharply_it_bends(self):
        self.assert_near(self.bend_at_the_ridge(90, "s 1", ""), 0, 1)

    def test_faces_with_smoothing_off_stay_flat(self):
        for off in ("s off", "s 0"):
            with self.subTest(off):
                self.assert_near(self.bend_at_the_ridge(20, off, ""), 20, 1)

    def test_two_groups_have_an_edge_between_them(self):
        self.assert_near(self.bend_at_the_ridge(20, "s 1", "s 2"), 20, 1)

    def test_a_file_that_says_nothing_is_smooth_only_where_it_bends_gently(self):
        bends = [self.bend_at_the_ridge(degrees, "", "") for degrees in (20, 90)]
        self.assert_near(numpy.array(bends), [0, 90], 1)
