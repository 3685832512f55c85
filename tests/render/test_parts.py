"""An entity's changes to the parts and the materials of its model."""
from support import gltf
from support.colors import BLUE, GREEN, linear
from support.drawing import DrawingCase, pixel_at
from support.gltf_samples import CORNERS, QUARTER_TURN_ABOUT_Z
from support.scenes import dark_room, wall


class Parts(DrawingCase):
    """"part" is a triangle at the origin. Its child "flag" is another, 1 below it."""

    def setUp(self):
        super().setUp()
        self.model = gltf.triangle(CORNERS)
        cloth = self.model.add("materials", {"name": "cloth", **gltf.UNLIT})
        mesh = self.model.add("meshes", {"primitives": [{**self.model.primitive,
                                                         "material": cloth}]})
        self.flag = {"name": "flag", "mesh": mesh, "translation": [0, -1, 0]}
        self.model.node["children"] = [self.model.add("nodes", self.flag)]

    def scene(self, **entity):
        self.write(self.model.as_glb(), "m.glb")
        return dark_room([{"mesh": {"file": "m.glb"}, **entity}])

    def covered(self, **parts):
        return linear(self.render(self.scene(parts=parts))[..., 0]) > 0

    def test_a_probe_names_the_part(self):
        names = [self.probe(self.scene(), at=pixel_at(0.2, y))["part"] for y in (0.2, -0.8, 1.5)]
        self.assertEqual(names, ["part", "flag", None])

    def test_so_does_its_text(self):
        self.write(self.scene())
        row, column = pixel_at(0.2, -0.8)
        self.assertIn("part       flag\n",
                      self.call("probe", "s.json", column, row, "--size", "65x65").stdout)

    def test_a_shape_has_no_part(self):
        self.assertIsNone(self.probe(wall({}, ambient=1))["part"])

    def test_position_moves_a_part_with_its_children(self):
        self.assert_extent(self.covered(part={"position": [-1.5, 0.5, 0]}), -1.5, -0.5, -0.5, 1.5)

    def test_rotation_and_scale_are_about_its_own_origin(self):
        covered = self.covered(flag={"rotation": [0, 0, 180], "scale": 0.5})
        self.assert_extent(covered, -0.5, -1.5, 1, 1)

    def test_a_move_comes_before_the_nodes_own_transform(self):
        self.flag["rotation"] = QUARTER_TURN_ABOUT_Z
        self.assert_extent(self.covered(flag={"position": [-0.5, 0, 0]}), -1, -1.5, 1, 1)

    def test_a_part_can_cast_no_shadow(self):
        sun = {"type": "directional", "direction": [-1, 0, 1], "shadows": True}
        scene = self.scene(position=[0, 0, -1], parts={"flag": {"cast_shadows": False}})
        scene["lights"].append(sun)
        scene["entities"] += wall({})["entities"]
        reasons = [self.probe(scene, at=pixel_at(-0.8, y))["lights"][0]["reason"]
                   for y in (0.2, -0.8)]
        self.assertEqual(reasons, ["in shadow", None])

    def test_a_star_changes_each_material_that_has_no_entry(self):
        changes = {"*": {"diffuse": "#00f"}, "cloth": {"diffuse": "#0f0"}}
        picture = self.render(self.scene(materials=changes))
        self.assert_color([picture[pixel_at(0.2, 0.2)], picture[pixel_at(0.2, -0.8)]],
                          [BLUE, GREEN])
