"""Each way in which a glTF file can hold its vertices, and place them."""
import numpy

from support import gltf, gltf_samples, model_files, optics
from support.colors import linear, srgb
from support.drawing import CENTER, PIXELS_PER_UNIT, DrawingCase, pixel_at
from support.gltf_samples import CORNERS
from support.scenes import dark_room

INTEGER_TYPES = ("i1", "u1", "<i2", "<u2")


class GeometryCase(DrawingCase):
    def scene_with(self, model, **entity):
        self.write(model if isinstance(model, bytes) else model.as_glb(), "m.glb")
        return dark_room([{"mesh": {"file": "m.glb"}, **entity}], ambient=1)

    def cover(self, model, **entity):
        """How much of each pixel the white model covers."""
        return linear(self.render(self.scene_with(model, **entity))[..., 0])

    def assert_triangle(self, model, width, height=1, **entity):
        """A right-angled one, with its corner at the origin."""
        cover = self.cover(model, **entity)
        self.assert_extent(cover > 0, 0, 0, width, height)
        self.assert_near(cover.sum() / PIXELS_PER_UNIT ** 2, width * height / 2, 0.02)


class Accessors(GeometryCase):
    def test_positions_may_be_any_type_of_whole_number(self):
        for dtype in INTEGER_TYPES:
            with self.subTest(dtype):
                model = gltf.triangle(CORNERS)
                model.set_attribute("POSITION", [(0, 0, 0), (120, 0, 0), (0, 100, 0)], dtype)
                model.node["scale"] = [0.01] * 3
                self.assert_triangle(model, 1.2)

    def test_normalised_numbers_are_shares_of_the_types_largest(self):
        for dtype in INTEGER_TYPES:
            with self.subTest(dtype):
                largest = numpy.iinfo(dtype).max
                model = gltf.triangle(CORNERS)
                corners = [(0, 0, 0), (largest // 2, 0, 0), (0, largest, 0)]
                model.set_attribute("POSITION", corners, dtype, normalized=True)
                self.assert_triangle(model, 0.5)

    def test_signed_normals_keep_their_signs(self):
        model = gltf.square({})
        model.set_attribute("NORMAL", [(-128, 0, 127)] * 4, "i1", normalized=True)
        self.assert_near(self.probe(self.scene_with(model))["normal"], optics.unit([-1, 0, -1]))

    def test_coordinates_may_be_whole_numbers_that_a_transform_scales(self):
        self.write_image([[0] * 3, [50] * 3, [100] * 3, [150] * 3])
        model = gltf.square(gltf.textured(extensions={"KHR_texture_transform": {
            "scale": [0.001, 0.001]}}))
        model.add_texture("t.png")
        model.set_attribute("TEXCOORD_0", [(600, 0)] * 4, "<u2")
        self.assert_color(self.render(self.scene_with(model))[CENTER], 100)

    def test_that_scale_holds_for_a_map_that_the_scene_supplies(self):
        self.write_image([0, 0, 0])
        self.write_image([[0] * 3, [50] * 3, [100] * 3, [150] * 3], "new.png")
        model = gltf.square(gltf.textured(extensions={"KHR_texture_transform": {
            "scale": [0.001, 0.001]}}))
        model.add_texture("t.png")
        model.set_attribute("TEXCOORD_0", [(625, 0)] * 4, "<u2")
        new = {"shading": "unlit", "diffuse_map": "new.png"}
        for change in ({"material": new}, {"materials": {"*": new}}):
            with self.subTest(change):
                self.assert_color(self.render(self.scene_with(model, **change))[CENTER], 100)

    def test_colors_may_be_bytes_or_shorts_with_alpha(self):
        for dtype in ("u1", "<u2"):
            with self.subTest(dtype):
                fifth = numpy.iinfo(dtype).max // 5
                model = gltf.square({**gltf.UNLIT, "alphaMode": "BLEND"})
                model.set_attribute("COLOR_0", [(5 * fifth, fifth, 0, 2 * fifth)] * 4, dtype,
                                    normalized=True)
                self.assert_color(self.render(self.scene_with(model)), srgb([0.4, 0.08, 0]))

    def test_indices_may_have_any_width_or_be_absent(self):
        for dtype in ("u1", "<u2", "<u4", None):
            with self.subTest(dtype):
                model = gltf.triangle(CORNERS)
                model.primitive["indices"] = dtype and model.add_accessor([1, 2, 0], dtype)
                self.assert_triangle(model, 1)

    def test_a_sparse_accessor_replaces_some_elements(self):
        self.assert_triangle(gltf_samples.sparse(), 1.5)

    def test_an_accessor_with_no_view_is_zeros(self):
        model = gltf.square(gltf.UNLIT)
        model.primitive["attributes"]["COLOR_0"] = model.add("accessors", {
            "componentType": gltf.FLOAT, "count": 4, "type": "VEC3"})
        self.assert_color(self.render(self.scene_with(model)), 0)


class Modes(GeometryCase):
    def square(self, mode, indices):
        model = gltf.Gltf({"POSITION": [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]}, indices,
                          gltf.UNLIT)
        model.primitive["mode"] = mode
        return self.cover(model).sum()

    def test_a_strip_and_a_fan_keep_every_triangle_facing_the_front(self):
        for mode, indices in ((gltf.TRIANGLE_STRIP, [0, 1, 3, 2]),
                              (gltf.TRIANGLE_FAN, [0, 1, 2, 3])):
            with self.subTest(mode):
                self.assert_near(self.square(mode, indices) / PIXELS_PER_UNIT ** 2, 4, 0.1)

    def test_four_corners_make_two_lines_a_strip_of_three_or_a_loop_of_four(self):
        for mode, sides in ((gltf.LINES, 2), (gltf.LINE_STRIP, 3), (gltf.LINE_LOOP, 4)):
            with self.subTest(mode):
                self.assert_near(self.square(mode, [0, 1, 2, 3]) / PIXELS_PER_UNIT, 2 * sides, 0.3)

    def test_points_are_three_pixels_wide(self):
        self.assert_near(self.square(gltf.POINTS, [0, 1, 2, 3]), 4 * 3 ** 2, 0.5)


class RestPose(GeometryCase):
    def test_a_meshs_weights_morph_it(self):
        self.assert_triangle(gltf_samples.morphed(), 1.5)

    def test_a_nodes_weights_take_their_place(self):
        model = gltf_samples.morphed()
        model.node["weights"] = [-0.25]
        self.assert_triangle(model, 0.75)

    def test_joints_place_a_skinned_mesh(self):
        self.assert_triangle(gltf_samples.skinned(), 1.5)

    def test_weights_share_a_vertex_between_joints_of_two_sets(self):
        model = gltf_samples.skinned()
        model.set_attribute("WEIGHTS_0", [(0.5, 0, 0, 0)] * 3)
        model.set_attribute("JOINTS_1", [(0, 0, 0, 0)] * 3, "<u2")
        model.set_attribute("WEIGHTS_1", [(0.5, 0, 0, 0)] * 3)
        self.assert_triangle(model, 1.25)

    def test_a_skinned_mesh_ignores_its_own_nodes_transform(self):
        model = gltf_samples.skinned()
        model.node.update(scale=[0.01] * 3, translation=[-1, 0, 0])
        self.assert_triangle(model, 1.5)

    def test_moving_a_joint_as_a_part_bends_the_mesh(self):
        self.assert_triangle(gltf_samples.skinned(), 0.75,
                             parts={"tip": {"position": [-0.75, 0, 0]}})

    def test_moving_the_skinned_part_itself_is_warned_of(self):
        scene = self.scene_with(gltf_samples.skinned(), parts={"part": {"position": [1, 0, 0]}})
        self.assert_warned(scene, "only its joints can move it")


class Nodes(GeometryCase):
    def test_each_instance_has_its_own_place_turn_and_size(self):
        cover = self.cover(gltf_samples.instanced())
        upper, lower = cover.copy(), cover.copy()
        upper[pixel_at(0, -0.25)[0]:] = 0
        lower -= upper
        self.assert_extent(upper > 0, -1.5, 0, -0.5, 1)
        self.assert_extent(lower > 0, 0.5, -1, 1, -0.5)

    def test_instances_are_inside_their_nodes_transform(self):
        model = gltf_samples.instanced()
        model.node["scale"] = [0.5] * 3
        self.assert_extent(self.cover(model) > 0, -0.75, -0.5, 0.5, 0.5)

    def test_a_matrix_is_given_by_columns(self):
        model = gltf.triangle(CORNERS)
        model.node["matrix"] = [1.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 2, 1]
        self.assert_triangle(model, 1.5)
        probe = self.probe(self.scene_with(model), at=pixel_at(0.2, 0.2))
        self.assert_near(probe["position"][2], -2)

    def test_only_the_chosen_scene_is_shown(self):
        model = gltf.triangle(CORNERS)
        narrow = model.add("nodes", {"mesh": 0, "scale": [0.5, 1, 1]})
        model.document["scene"] = model.add("scenes", {"nodes": [narrow]})
        self.assert_triangle(model, 0.5)


class Tangents(GeometryCase):
    LEANING = optics.unit([204 / 127.5 - 1, 178 / 127.5 - 1, 229 / 127.5 - 1])

    def bent_normal(self, model):
        """In the file's space."""
        self.write_image([204, 178, 229])
        model.add_texture("t.png")
        return numpy.array(self.probe(self.scene_with(model))["normal"]) * [1, 1, -1]

    def square(self, **attributes):
        return gltf.square({"normalTexture": {"index": 0}}, NORMAL=[(0, 0, 1)] * 4, **attributes)

    def test_missing_ones_run_along_u_with_green_up_the_image(self):
        self.assert_near(self.bent_normal(self.square()), self.LEANING, 0.002)

    def test_mirrored_coordinates_mirror_them(self):
        model = self.square()
        model.set_attribute("TEXCOORD_0", [(1, 1), (0, 1), (0, 0), (1, 0)])
        self.assert_near(self.bent_normal(model), self.LEANING * [-1, 1, 1], 0.002)

    def test_given_ones_are_used_with_their_sign(self):
        x, y, z = self.LEANING
        model = self.square(TANGENT=[(0, 1, 0, -1)] * 4)
        self.assert_near(self.bent_normal(model), [y, x, z], 0.002)

    def test_faces_that_meet_weigh_theirs_by_their_angles_as_mikktspace_does(self):
        """At the origin, a corner of 90 degrees has u along X, and one of 45 along (1, 1)."""
        points = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (-3, 3, 0)]
        uvs = [(0, 0), (1, 0), (0, -1), (-3, -6)]
        model = gltf.Gltf({"POSITION": points, "NORMAL": [(0, 0, 1)] * 4, "TEXCOORD_0": uvs},
                          [0, 1, 2, 0, 2, 3], {"normalTexture": {"index": 0}})
        model.node["translation"] = [-0.001, -0.001, 0]
        tangent = optics.unit(90 * numpy.array([1, 0, 0]) + 45 * optics.unit([1, 1, 0]))
        frame = numpy.array([tangent, numpy.cross([0, 0, 1], tangent), [0, 0, 1]])
        self.assert_near(self.bent_normal(model), self.LEANING @ frame, 0.005)


class Compression(GeometryCase):
    def ball(self):
        """Its colours are its normals, so a picture shows every attribute."""
        steps = 12
        polar, turn = numpy.meshgrid(numpy.linspace(0.1, 3, steps), numpy.linspace(0, 6.28, steps))
        out = numpy.sin(polar)
        points = numpy.dstack([out * numpy.cos(turn), numpy.cos(polar), out * numpy.sin(turn)])
        points = points.reshape(-1, 3)
        firsts = [row * steps + column for row in range(steps - 1) for column in range(steps - 1)]
        indices = [first + step for first in firsts
                   for step in (0, steps, 1, 1, steps, steps + 1)]
        return gltf.Gltf({"POSITION": points * 1.7, "NORMAL": points, "COLOR_0": (points + 1) / 2},
                         indices, {"pbrMetallicRoughness": {"metallicFactor": 0}})

    def picture_of(self, model):
        scene = self.scene_with(model)
        scene["lights"] = [{"type": "directional", "direction": [1, -1, 1], "intensity": 0.7}]
        scene["environment"]["ambient"] = 0.2
        self.assert_accepted(scene)
        return self.render(scene)

    def test_what_gltfpack_writes_looks_as_it_did(self):
        plain = self.picture_of(self.ball())
        self.assertGreater(plain.std(), 30)
        for options in ([], ["-c"], ["-cc"], ["-cc", "-noq"]):
            with self.subTest(options):
                self.write(self.ball().as_glb(), "plain.glb")
                self.run_tool("gltfpack", "-i", "plain.glb", "-o", "packed.glb", *options)
                packed = self.picture_of(self.read_bytes("packed.glb"))
                self.assertLess(numpy.abs(packed - plain).mean(), 0.5)

    def test_a_draco_mesh_has_its_positions_and_colors(self):
        color = (200, 100, 50)
        self.write(model_files.text_ply(color=color), "m.ply")
        self.run_tool("draco_encoder", "-i", "m.ply", "-o", "m.drc")
        model = gltf.with_draco(self.read_bytes("m.drc"))
        self.assert_extent(self.cover(model) > 0, 0, 0, model_files.WIDTH, model_files.HEIGHT)
        self.assert_color(self.render(self.scene_with(model))[pixel_at(0.3, 0.3)],
                          srgb(numpy.array(color) / 255))
