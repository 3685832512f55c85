"""Textures with holes: in mipmaps, as opacity maps, and in meshes that hide parts of themselves."""
import numpy

from support import gltf
from support.colors import GREEN, RED, srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.keys import ramp
from support.scenes import dark_room, unlit, wall

LEAF = (60, 200, 40)


def leaves(side=512):
    """Specks that cover about 30%, among clear black texels."""
    is_leaf = numpy.kron(numpy.random.default_rng(1).random((side // 2, side // 2)) < 0.3,
                         numpy.ones((2, 2)))
    return is_leaf[..., None] * [*LEAF, 255]


class Foliage(DrawingCase):
    SIDES = (16, 23, 40, 64, 90, 150, 200)

    def from_afar(self, material, side, *options):
        self.draw(wall(material), "--set=render.transparent=true", *options, size=(side, side))
        return self.alpha() / 255, self.picture()

    def test_a_mask_keeps_its_cover_and_its_color_at_every_size(self):
        self.write_image(leaves())
        for side in self.SIDES:
            with self.subTest(side):
                alpha, colors = self.from_afar(unlit(diffuse_map="t.png", alpha_mode="mask"), side)
                self.assert_near(alpha.mean(), 0.3, 0.1)
                self.assert_color(colors[alpha > 0], LEAF, within=2)

    def test_so_does_one_from_an_opacity_map(self):
        self.write_image(leaves()[..., [3, 3, 3]])
        alpha, _ = self.from_afar(unlit(opacity_map="t.png", alpha_mode="mask"), 40)
        self.assert_near(alpha.mean(), 0.3, 0.1)

    def test_a_dissolve_has_the_cover_of_each_moment(self):
        self.write_image(numpy.random.default_rng(1).integers(0, 256, (512, 512, 1)).repeat(3, 2))
        for keyed in ({"alpha_cutoff": ramp(0.2, 0.8)},
                      {"alpha_cutoff": 0.2, "opacity": ramp(1, 0.25)}):
            for time, cover in ((0, 0.8), (1, 0.2)):
                with self.subTest(keyed, time=time):
                    material = unlit(opacity_map="t.png", alpha_mode="mask", **keyed)
                    alpha, _ = self.from_afar(material, 64, f"--time={time}")
                    self.assert_near(alpha.mean(), cover, 0.05)

    def test_a_blend_is_not_darkened_by_its_clear_texels(self):
        self.write_image(leaves())
        alpha, colors = self.from_afar(unlit(diffuse_map="t.png", alpha_mode="blend"), 16)
        self.assert_near(alpha.mean(), 0.3, 0.02)
        self.assert_color(colors, LEAF, within=2)

    def test_an_opaque_material_still_shows_the_color_of_clear_texels(self):
        self.write_image([[*RED, 0], [*GREEN, 255]])
        scene = wall(unlit(diffuse_map="t.png", filter="point"))
        scene["entities"].append({"mesh": "quad", "position": [1, 1, -1],
                                  "material": unlit(diffuse_map="t.png", alpha_mode="mask")})
        self.assert_color(self.render(scene)[pixel_at(-1, -1)], RED)


class OpacityMap(DrawingCase):
    def test_its_red_multiplies_opacity_and_makes_the_material_blend(self):
        self.write_image([102, 255, 0])
        self.assert_color(self.render(wall(unlit(opacity_map="t.png", opacity=0.5))), srgb(0.2))

    def test_it_makes_holes_in_a_shadow(self):
        sun = {"type": "directional", "direction": [1, 0, 1], "shadows": True}
        for level, reason in ((255, "in shadow"), (0, None)):
            with self.subTest(level):
                self.write_image([level] * 3)
                scene = wall({}, [sun])
                scene["entities"].append({"mesh": "quad", "position": [-1, 0, -1],
                                          "material": {"opacity_map": "t.png"}})
                self.assertEqual(self.probe(scene)["lights"][0]["reason"], reason)


class OneBlendedMesh(DrawingCase):
    def seen(self, *layers):
        """Each is a depth and a colour, of a triangle. They are in the mesh in this order."""
        corners = [(x, y, -z) for z, _ in layers for x, y in ((-1, -1), (1, -1), (0, 1))]
        colors = [color for _, color in layers for _ in range(3)]
        model = gltf.Gltf({"POSITION": corners, "COLOR_0": colors}, range(len(corners)),
                          {**gltf.UNLIT, "alphaMode": "BLEND"})
        self.write(model.as_glb(), "m.glb")
        scene = dark_room([{"mesh": {"file": "m.glb"}}])
        return self.render(scene)[CENTER]

    def test_an_opaque_part_hides_what_comes_later_and_is_behind_it(self):
        for behind in ([1, 0, 0, 1], [1, 0, 0, 0.5]):
            with self.subTest(behind):
                self.assert_color(self.seen((0, [0, 1, 0, 1]), (1, behind)), GREEN)

    def test_a_translucent_part_shows_an_opaque_one_that_comes_later(self):
        self.assert_color(self.seen((0, [0, 1, 0, 0.5]), (1, [1, 0, 0, 1])), srgb([0.5, 0.5, 0]))


class SolidAndBlended(DrawingCase):
    def test_a_label_in_a_solid_cards_plane_is_drawn_whole(self):
        turned = {"mesh": "quad", "rotation": [25, 40, 0]}
        card = {**turned, "scale": 3.7, "material": unlit([1, 0, 0], alpha_mode="blend")}
        for opacity in (0.5, 1):
            with self.subTest(opacity):
                label = {**turned, "scale": 2.3,
                         "material": unlit([0, 1, 0], opacity=opacity, alpha_mode="blend")}
                scene = dark_room([card, label])
                scene["camera"] = {"position": [0, 0, -5]}
                self.assert_color(self.render(scene)[26:39, 26:39], srgb([1 - opacity, opacity, 0]))

    def test_a_texture_of_one_kind_of_texel_is_shaded_once(self):
        for alphas, draws in (([100, 200], 1), ([255, 255], 1), ([100, 255], 3)):
            with self.subTest(alphas):
                self.write_image([[*RED, alpha] for alpha in alphas])
                scene = dark_room([{"mesh": "cube",
                                    "material": unlit(diffuse_map="t.png", alpha_mode="blend")}])
                self.assertEqual(self.bench(scene)["draw_calls"], draws)  # One is depth alone.
