"""What a glTF file can say, on a square that fills the view and has four stripes."""
import math

from support import gltf
from support.colors import BLACK, BLUE, GREEN, RED, WHITE, srgb
from support.drawing import MIDDLE, SIDE, DrawingCase
from support.scenes import dark_room

STRIPES = [RED, GREEN, BLUE, WHITE]
TURNED_AWAY = [0, 180, 0]


def striped(material, **sampler):
    model = gltf.square(material)
    model.add_texture("t.png", **sampler)
    return model


def transformed(**transform):
    return gltf.textured(extensions={"KHR_texture_transform": transform})


class GltfCase(DrawingCase):
    def scene_with(self, model, **entity):
        self.write_image(STRIPES)
        self.write(model.buffer, "m.bin")
        self.write(model.as_text("m.bin"), "m.gltf")
        return dark_room([{"mesh": {"file": "m.gltf"}, **entity}])

    def stripes(self, model, *options, **entity):
        """The colour in the middle of each quarter of the picture, from the left."""
        picture = self.render(self.scene_with(model, **entity), *options)
        return picture[MIDDLE, SIDE // 8::SIDE // 4]


class Textures(GltfCase):
    def test_a_texture_uses_the_set_of_coordinates_that_it_names(self):
        for number, expected in ((0, STRIPES), (1, STRIPES[::-1])):
            with self.subTest(texCoord=number):
                self.assert_color(self.stripes(striped(gltf.textured(texCoord=number))), expected)

    def test_a_transform_moves_scales_and_turns_a_texture(self):
        # The quarter turn makes u of v, which is 0.5 all along the middle row.
        rows = (({"offset": [0.5, 0]}, [BLUE, WHITE, RED, GREEN]),
                ({"scale": [0.5, 1]}, [RED, RED, GREEN, GREEN]),
                ({"rotation": math.pi / 2, "offset": [0.125, 0]}, BLUE))
        for transform, expected in rows:
            with self.subTest(transform):
                self.assert_color(self.stripes(striped(transformed(**transform))), expected)

    def test_a_sampler_clamps_or_mirrors(self):
        rows = ((gltf.CLAMP, [BLUE, WHITE, WHITE, WHITE]),
                (gltf.MIRROR, [BLUE, WHITE, WHITE, BLUE]))
        for wrap, expected in rows:
            with self.subTest(wrapS=wrap):
                model = striped(transformed(offset=[0.5, 0]), wrapS=wrap)
                self.assert_color(self.stripes(model), expected)

    def test_a_files_name_may_be_percent_encoded(self):
        self.write_image(GREEN, "my paint.png")
        model = gltf.square(gltf.textured())
        model.add_texture("my%20paint.png")
        self.assert_color(self.stripes(model), GREEN)


class Materials(GltfCase):
    def test_vertex_colors_are_linear(self):
        color = (0.5, 0.25, 0)
        self.assert_color(self.stripes(gltf.square(gltf.UNLIT, COLOR_0=[color] * 4)), srgb(color))

    def test_the_alpha_mode_says_what_an_alpha_of_a_half_does(self):
        white = {**gltf.UNLIT, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}
        rows = (({}, 1), ({"alphaMode": "BLEND"}, 0.5),
                ({"alphaMode": "MASK", "alphaCutoff": 0.4}, 1),
                ({"alphaMode": "MASK", "alphaCutoff": 0.6}, 0))
        for mode, light in rows:
            with self.subTest(mode):
                self.assert_color(self.stripes(gltf.square({**white, **mode})), srgb(light))

    def test_emissive_strength_multiplies_the_emissive_factor(self):
        glow = {"emissiveFactor": [0.1] * 3,
                "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}}}
        self.assert_color(self.stripes(gltf.square(glow)), srgb(0.1 * 3))

    def test_a_material_whose_emissive_texture_is_lost_does_not_glow_all_over(self):
        for texture in ({"source": 0}, {"extensions": {"KHR_texture_basisu": {"source": 0}}}):
            with self.subTest(texture):
                model = gltf.square({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}})
                model.document.update(images=[{"uri": "gone.png"}], textures=[texture])
                self.assert_color(self.stripes(model), BLACK)

    def test_occlusion_strength_is_how_much_of_the_map_counts(self):
        """The map is its red: the first stripe is open, and the third wholly occluded."""
        scene = self.scene_with(striped({"occlusionTexture": {"index": 0, "strength": 0.25}}))
        scene["environment"]["ambient"] = 1
        row = self.render_light(scene)[MIDDLE]
        self.assert_near(row[SIDE * 5 // 8] / row[SIDE // 8], 1 - 0.25, within=0.01)

    def test_a_double_sided_material_shows_from_behind(self):
        model = striped({**gltf.textured(), "doubleSided": True})
        self.assert_color(self.stripes(model, rotation=TURNED_AWAY), STRIPES[::-1])


class Nodes(GltfCase):
    def setUp(self):
        super().setUp()
        self.model = striped(gltf.textured())

    def test_a_mirrored_node_still_shows_its_front_and_not_its_back(self):
        self.model.document["nodes"][0]["scale"] = [-1, 1, 1]
        self.assert_color(self.stripes(self.model), STRIPES[::-1])
        self.assert_color(self.stripes(self.model, rotation=TURNED_AWAY), BLACK)

    def test_a_files_camera_can_be_looked_through(self):
        self.model.add("cameras", {"name": "close", "type": "perspective",
                                   "perspective": {"yfov": 0.1, "znear": 0.1}})
        before_the_blue_stripe = [0.5, 0, 3]
        self.model.add_node(name="close", camera=0, translation=before_the_blue_stripe)
        self.assert_color(self.stripes(self.model, "--camera", "close"), BLUE)

    def test_an_orthographic_camera_shows_twice_its_magnification(self):
        self.model.add("cameras", {"type": "orthographic", "orthographic": {
            "xmag": 1, "ymag": 1, "znear": 0.1, "zfar": 10}})
        self.model.add_node(name="flat", camera=0, translation=[0, 0, 3])
        self.assert_color(self.stripes(self.model, "--camera", "flat"), [GREEN, GREEN, BLUE, BLUE])

    def test_a_mesh_that_two_nodes_share_is_drawn_twice(self):
        self.model.add_node(mesh=0, translation=[1, 0, 1])
        self.assertEqual(self.bench(self.scene_with(self.model))["drawn"], 2)
