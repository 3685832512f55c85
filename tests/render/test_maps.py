"""What each of a material's maps changes, other than the diffuse one."""
import numpy

from support.colors import linear, srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, dark_room, unlit, wall

TEXEL = numpy.array([200, 100, 50])


def unit(vector):
    return numpy.array(vector) / numpy.linalg.norm(vector)


class NormalMaps(DrawingCase):
    """The wall faces -Z, so a map's right, up and out are +X, +Y and -Z."""

    LEANING = numpy.array([190, 160, 230])
    RIGHT, UP, OUT = LEANING / 255 * 2 - 1

    def bumpy_wall(self, lights=(), **material):
        self.write_image(self.LEANING)
        return wall({**MATTE, "normal_map": "t.png", **material}, lights)

    def assert_normal(self, scene, direction):
        self.assert_near(self.probe(scene)["normal"], unit(direction), 1e-3)

    def test_red_leans_right_and_green_leans_up(self):
        self.assert_normal(self.bumpy_wall(), [self.RIGHT, self.UP, -self.OUT])

    def test_normal_flip_y_makes_green_lean_down(self):
        self.assert_normal(self.bumpy_wall(normal_flip_y=True), [self.RIGHT, -self.UP, -self.OUT])

    def test_normal_scale_multiplies_the_lean(self):
        for scale in (0, 0.5, 2):
            with self.subTest(scale=scale):
                self.assert_normal(self.bumpy_wall(normal_scale=scale),
                                   [scale * self.RIGHT, scale * self.UP, -self.OUT])

    def test_the_lean_turns_and_mirrors_with_the_entity(self):
        rows = (({"rotation": [0, 0, 90]}, [-self.UP, self.RIGHT, -self.OUT]),
                ({"scale": [-4, 4, 4]}, [-self.RIGHT, self.UP, -self.OUT]))
        for transform, direction in rows:
            with self.subTest(transform):
                scene = self.bumpy_wall()
                scene["entities"][0].update(transform)
                self.assert_normal(scene, direction)

    def test_the_lean_mirrors_with_the_texture_coordinates(self):
        self.assert_normal(self.bumpy_wall(uv_scale=[-1, 1]), [-self.RIGHT, self.UP, -self.OUT])

    def test_light_falls_on_the_bent_normal(self):
        to_light = unit([1, 2, -2])
        sun = {"type": "directional", "direction": (-to_light).tolist()}
        normal = unit([self.RIGHT, self.UP, -self.OUT])
        self.assert_color(self.render(self.bumpy_wall([sun]))[CENTER],
                          srgb(MATTE_DIFFUSE * normal @ to_light))


class HeightMaps(DrawingCase):
    def test_red_moves_a_vertex_along_its_normal_by_height_scale(self):
        self.write_image(TEXEL)
        for material, scale in (({}, 0.1), ({"height_scale": 2}, 2), ({"height_scale": -1}, -1)):
            with self.subTest(material):
                probe = self.probe(wall({"height_map": "t.png", **material}), "--set",
                                   "entities.wall.scale=1")
                self.assert_near(probe["position"], [0, 0, -scale * TEXEL[0] / 255], 1e-3)

    def test_each_vertex_has_its_own_height(self):
        self.write_image([(0, 0, 0), (255, 0, 0)])
        material = {"height_map": "t.png", "height_scale": 1, "filter": "point", "wrap": "clamp"}
        sheet = {"mesh": {"shape": "quad", "size": 4, "segments": 8}, "material": material}
        for x, height in ((-1.2, 0), (1.2, 1)):
            with self.subTest(x=x):
                probe = self.probe(dark_room([sheet]), at=pixel_at(x, 0))
                self.assert_near(probe["position"][2], -height, 1e-3)

    def test_a_raised_sphere_has_a_larger_outline(self):
        self.write_image((255, 0, 0))
        ball = {"mesh": "sphere", "material": unlit(height_map="t.png", height_scale=1)}
        radius = 0.5 + 1
        picture = self.render(dark_room([ball]))
        self.assert_extent(picture[..., 0] > 127, -radius, -radius, radius, radius)

    def test_a_surface_that_is_raised_into_view_is_not_culled(self):
        self.write_image((255, 0, 0))
        floor = {"mesh": "plane", "position": [0, -5, 0], "rotation": [-10, 0, 0],
                 "material": unlit(height_map="t.png", height_scale=5)}
        self.assertGreater(self.render(dark_room([floor])).max(), 127)


class OtherMaps(DrawingCase):
    def setUp(self):
        super().setUp()
        self.write_image(TEXEL)

    def test_an_emissive_map_is_srgb(self):
        self.assert_color(self.render(wall({"emissive_map": "t.png"}))[CENTER], TEXEL)

    def test_a_specular_map_is_srgb_and_multiplies_specular(self):
        scene = wall({"diffuse": 0, "specular": 0.5, "specular_map": "t.png"}, [HEAD_ON_SUN])
        self.assert_color(self.render(scene)[CENTER], srgb(0.5 * linear(TEXEL)))

    def test_an_ao_maps_red_dims_ambient_light_and_no_other(self):
        sun = {**HEAD_ON_SUN, "intensity": 0.2}
        scene = wall({**MATTE, "ao_map": "t.png"}, [sun], ambient=1)
        self.assert_color(self.render(scene)[CENTER], srgb(MATTE_DIFFUSE * (TEXEL[0] / 255 + 0.2)))

    def test_blue_is_metallic_and_green_is_roughness(self):
        _, roughness, metallic = TEXEL / 255
        sun = {"type": "directional", "direction": [0.3, 0, 1]}
        mapped = {"shading": "pbr", "metallic_map": "t.png", "roughness_map": "t.png"}
        stated = {"shading": "pbr", "metallic": metallic, "roughness": roughness}
        self.assert_near(self.probe(wall(mapped, [sun]))["linear"],
                         self.probe(wall(stated, [sun]))["linear"], 1e-3)
