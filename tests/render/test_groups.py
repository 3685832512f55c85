"""Many materials and meshes share a few draw calls, and each still looks as it would alone."""
import numpy

from support import gltf
from support.colors import BLUE, GREEN, RED, srgb
from support.drawing import DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, VIEW_HEIGHT, dark_room, surface_shader, unlit

ACROSS = 20
COUNT = ACROSS * ACROSS  # More batches than are left to the CPU.
CELL = VIEW_HEIGHT / ACROSS
SIZE = (5 * ACROSS, 5 * ACROSS)
SHARES = numpy.arange(1, COUNT + 1) / COUNT


def center(index):
    """Of a cell. They go in rows from the top left."""
    row, column = divmod(index, ACROSS)
    return (column + 0.5) * CELL - VIEW_HEIGHT / 2, VIEW_HEIGHT / 2 - (row + 0.5) * CELL


def tiles(make_members):
    """One in each cell. `make_members` is given its index, and its share of the way to the last."""
    return [{"name": f"tile{index}", "mesh": "quad", "scale": CELL, "position": [*center(index), 0],
             **make_members(index, share)} for index, share in enumerate(SHARES)]


class GroupCase(DrawingCase):
    def cell_colors(self, scene):
        return self.render(scene, size=SIZE)[2::5, 2::5].reshape(COUNT, 3)


class Materials(GroupCase):
    def test_they_take_one_call(self):
        report = self.bench(dark_room(tiles(lambda _, share: {"material": {"diffuse": share}})))
        self.assertEqual((report["draw_calls"], report["drawn"]), (1, COUNT))

    def test_each_has_its_own_colors(self):
        def members(_, share):
            return {"material": {"diffuse": [share, 0, 0], "specular": [0, share, 0],
                                 "ambient": [0, 0, share / 2], "emissive": [0, 0, share / 4]}}
        colors = self.cell_colors(dark_room(tiles(members), [HEAD_ON_SUN], ambient=1))
        self.assert_color(colors, srgb(numpy.outer(SHARES, [1, 1, 0.75])))

    def test_each_looks_as_it_does_alone(self):
        rows = {"phong": lambda share: {"shininess": 1 + 9 * share, "specular": 1, "diffuse": 0},
                "pbr": lambda share: {"shading": "pbr", "metallic": 1 - share, "roughness": share},
                "mask": lambda share: {"alpha_mode": "mask", "opacity": share}}
        sun = {"type": "directional", "direction": [0.5, 0, 1]}
        for name, material in rows.items():
            with self.subTest(name):
                entities = tiles(lambda _, share, make=material: {"material": make(share)})
                together = self.cell_colors(dark_room(entities, [sun]))[::10]
                alone = self.cell_colors(dark_room(entities[::10], [sun]))[::10]
                self.assertGreater(together.std(), 10)
                self.assert_color(together, alone, 0)

    def test_each_keeps_its_own_texture(self):
        for name, color in (("0.png", RED), ("1.png", GREEN)):
            self.write_image(color, name)
        scene = dark_room(tiles(lambda index, share: {
            "mesh": "cube", "material": unlit(share, diffuse_map=f"{index % 2}.png")}))
        self.assertEqual(self.bench(scene)["draw_calls"], 2)
        textures = numpy.tile([[1, 0, 0], [0, 1, 0]], (COUNT // 2, 1))
        self.assert_color(self.cell_colors(scene), srgb(textures * SHARES[:, None]))

    def test_each_keeps_the_texture_that_its_model_gave_it(self):
        for name, color in (("0", RED), ("1", GREEN)):
            self.write_image(color)
            model = gltf.square(gltf.textured())
            model.add_texture(self.read_bytes("t.png"))
            self.write(model.as_glb(), f"{name}.glb")
        scene = dark_room(tiles(lambda index, share: {
            "mesh": {"file": f"{index % 2}.glb", "fit": 1},
            "materials": {"paint": {"diffuse": share}}}))
        textures = numpy.tile([[1, 0, 0], [0, 1, 0]], (COUNT // 2, 1))
        self.assert_color(self.cell_colors(scene), srgb(textures * SHARES[:, None]))

    def test_each_keeps_its_own_transform_of_a_texture(self):
        self.write_image([[RED, BLUE]])
        scene = dark_room(tiles(lambda index, share: {"material": unlit(
            share, diffuse_map="t.png", filter="point", uv_scale=0.1,
            uv_offset=[index % 2 / 2, 0])}))
        textures = numpy.tile([[1, 0, 0], [0, 0, 1]], (COUNT // 2, 1))
        self.assert_color(self.cell_colors(scene), srgb(textures * SHARES[:, None]))

    def test_each_keeps_the_params_of_its_shader(self):
        self.write(surface_shader("s.diffuse = level;", "cbuffer Params { float level; };"),
                   "m.hlsl")
        scene = dark_room(tiles(
            lambda _, share: {"material": unlit(shader="m.hlsl", params={"level": share})}))
        self.assert_color(self.cell_colors(scene)[:, 0], srgb(SHARES))

    def test_a_probe_names_each_entity_and_its_own_color(self):
        scene = dark_room(tiles(lambda _, share: {"material": unlit(share)}))
        for index in (0, 137, COUNT - 1):
            with self.subTest(index):
                probe = self.probe(scene, at=pixel_at(*center(index)))
                self.assertEqual(probe["entity"], f"tile{index}")
                self.assert_near(probe["linear"], [SHARES[index]] * 3)

    def test_only_those_that_are_to_cast_shadows_do(self):
        """Each tile fills half of its row, and its shadow the other half."""
        entities = tiles(lambda index, share: {"material": {"diffuse": share},
                                               "cast_shadows": index % 2 == 0})
        casters = [{**tile, "scale": [CELL, CELL / 2, 1]} for tile in entities]
        wall = {"mesh": "quad", "scale": 9, "position": [0, 0, CELL / 2],
                "material": {"diffuse": 1, "specular": 0}}
        sun = {"type": "directional", "direction": [0, -1, 1], "shadows": True}
        between_rows = self.render(dark_room([*casters, wall], [sun]), size=SIZE)[50, 2::5, 0]
        self.assert_color(between_rows, srgb([0, 0.5 ** 0.5] * (ACROSS // 2)))

    def test_of_two_in_one_place_the_later_shows(self):
        entities = tiles(lambda _, share: {"material": unlit([share, 0, 0])})
        entities += tiles(lambda index, share: {"name": f"over{index}",
                                                "material": unlit([0, share, 0])})
        self.assert_color(self.cell_colors(dark_room(entities)),
                          srgb(numpy.outer(SHARES, [0, 1, 0])))

    def test_a_decal_stays_on_top_among_materials_that_take_turns(self):
        entities = tiles(lambda index, share: {
            "mesh": "cube", "material": unlit(share, double_sided=index % 2 == 1)})
        entities += [{"mesh": "quad", "position": [0, 0, -1], "material": material}
                     for material in (unlit([0, 0, 1], double_sided=True), unlit([1, 0, 0]))]
        self.assert_color(self.render(dark_room(entities))[pixel_at(0, 0)], RED)


class Meshes(GroupCase):
    @staticmethod
    def scene():
        """Each has its own colour, and a few specks before the triangle that covers its middle."""
        def members(index, share):
            specks = [[-0.5, 0.4, 0], [-0.5, 0.5, 0], [-0.4, 0.5, 0],
                      [0.5, 0.4, 0], [0.4, 0.5, 0], [0.5, 0.5, 0]]
            corners = specks[:3 * (index % 3)] + [[-0.5, -0.5, 0], [0, 0.5, 0], [0.5, -0.5, 0]]
            return {"material": unlit(),
                    "mesh": {"positions": corners, "colors": [share] * len(corners),
                             "indices": list(range(len(corners)))}}
        return {**dark_room(tiles(members)), "render": {"msaa": 1}}

    def test_they_take_one_call(self):
        self.assertEqual(self.bench(self.scene())["draw_calls"], 1)

    def test_each_has_its_own_vertices(self):
        self.assert_color(self.cell_colors(self.scene())[:, 0], srgb(SHARES))

    def test_a_probe_finds_each_in_the_pool(self):
        probe = self.probe(self.scene(), at=pixel_at(*center(137)))
        self.assert_near(probe["linear"], [SHARES[137]] * 3)

    def test_those_out_of_view_are_not_drawn(self):
        scene = self.scene()
        scene["camera"] = {**scene["camera"], "height": 3.5 * CELL}
        self.assertEqual(self.bench(scene)["drawn"], 4 * 4)
